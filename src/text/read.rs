//! Reading a text file, and keeping track of the files that a run reads.
//!
//! Files name other files: a study names rules, which name a strength table. So rather than have
//! each command list its inputs for the check that no output replaces one, every read is noted.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::words::position;
use crate::error::{Result, bail, error};
use crate::limits;

/// Decodes UTF-8, or with the feature `files` UTF-16 after a byte-order mark.
///
/// A byte that cannot be decoded becomes U+FFFD. So a file in an old code page still reads if only
/// its titles and comments are outside ASCII, and anywhere else its parser refuses the character.
///
/// # Errors
/// `Syntax` for a zero byte, which workbooks, archives and UTF-16 without a mark have.
pub fn decode(bytes: &[u8]) -> Result<String> {
    #[cfg(feature = "files")]
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    #[cfg(not(feature = "files"))]
    let text = String::from_utf8_lossy(bytes);
    if let Some(offset) = text.find('\0') {
        let error = error!(Syntax, "this is not UTF-8 text; save it as UTF-8, and a sheet as CSV");
        return Err(error.at_offset(&text, offset));
    }
    Ok(text.into_owned())
}

/// Reads a text file of up to `limit` bytes and [decodes](decode) it. Errors name the file.
pub(crate) fn read_up_to(path: &Path, limit: usize) -> Result<String> {
    read("the input", path, limit)
}

/// As [`read_up_to`]. `what` describes the file, should an output threaten to replace it.
pub(crate) fn read(what: &'static str, path: &Path, limit: usize) -> Result<String> {
    note_input(what, path);
    read_bytes(path, limit).and_then(|bytes| decode(&bytes)).map_err(|error| error.in_file(path))
}

/// Whether a file's name ends in a dot and `extension`, in any letter case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case(extension))
}

/// Whether `path` is one word that names no file, so that a built-in name was probably meant.
pub(crate) fn is_only_a_name(path: &Path) -> bool {
    !path.exists() && path.extension().is_none() && path.components().count() <= 1
}

/// Passes a built-in file's name and text to `parse`, or else those of a file of settings with its
/// folder. `what` is, say, "the rules file".
pub(crate) fn load<T>(
    what: &'static str,
    path: &Path,
    built_in: &[(&str, &str)],
    parse: impl FnOnce(&str, &str, Option<&Path>) -> Result<T>,
) -> Result<T> {
    let (name, names) = (path.to_string_lossy(), Vec::from_iter(built_in.iter().map(|it| it.0)));
    match position(&format!("{} or name", what.trim_start_matches("the ")), &name, &names) {
        Ok(index) => parse(names[index], built_in[index].1, None),
        Err(unknown) if is_only_a_name(path) => Err(unknown),
        Err(_) => {
            let text = read(what, path, limits::RULES_BYTES)?;
            parse(&name, &text, path.parent()).map_err(|error| error.in_file(path))
        }
    }
}

/// The files of a folder of `data`, as pairs of a name and a text.
macro_rules! data_files {
    ($folder:literal, $extension:literal: $($name:literal)*) => {
        &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/", $folder, $name, $extension)))),*]
    };
}

pub(crate) use data_files;

/// A file that another file names: in that one's folder, or failing that in the working folder.
pub(crate) fn beside(folder: &Path, name: &str) -> PathBuf {
    let (beside, here) = (folder.join(name), Path::new(name));
    if !beside.exists() && here.exists() { here.to_owned() } else { beside }
}

fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let unreadable = |cause: io::Error| error!(Read, source = cause, "cannot be read: {cause}");
    let (file, mut bytes) = (File::open(path).map_err(unreadable)?, Vec::new());
    let is_too_long = file.metadata().is_ok_and(|found| found.len() > limit as u64);
    // A pipe or a device does not know its length, so the reading itself is bounded too.
    if is_too_long
        || file.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)? > limit
    {
        bail!(Limit, "the file is larger than the limit of {} MiB", limit >> 20);
    }
    Ok(bytes)
}

/// A file that was read, and what it was read as, such as "the layout".
pub type Input = (&'static str, PathBuf);

thread_local! {
    static INPUTS: RefCell<Option<Vec<Input>>> = const { RefCell::new(None) };
}

/// Calls `work`, and returns its result with the files that it read on this thread.
pub fn track_inputs<T>(work: impl FnOnce() -> T) -> (T, Vec<Input>) {
    let outer = INPUTS.replace(Some(Vec::new()));
    let result = work();
    (result, INPUTS.replace(outer).unwrap_or_default())
}

/// Notes an input, if inputs are being tracked. The first description of a path is kept.
///
/// Reading a text file calls this. Call it yourself for a file that is read in any other way.
pub fn note_input(what: &'static str, path: &Path) {
    INPUTS.with_borrow_mut(|inputs| {
        if let Some(inputs) = inputs
            && inputs.iter().all(|(_, known)| known != path)
        {
            inputs.push((what, path.to_owned()));
        }
    });
}

/// The inputs that have been noted so far.
pub(super) fn inputs_so_far() -> Vec<Input> {
    INPUTS.with_borrow(Clone::clone).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_byte_order_mark_is_honoured_and_nothing_is_guessed() {
        let (text, marked) = ("Раскладка\n1..2", "\u{FEFF}Раскладка\n1..2");
        assert_eq!(decode(marked.as_bytes()).unwrap(), text);
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = marked.encode_utf16().flat_map(order).collect();
            assert_eq!(decode(&bytes).unwrap(), text);
            assert!(decode(&bytes[2..]).unwrap_err().to_string().contains("save it as UTF-8"));
        }
        assert_eq!(decode(b"\xC4\xD6 1").unwrap(), "\u{FFFD}\u{FFFD} 1");
        assert!(decode(b"PK\x03\x04\x14\0").unwrap_err().to_string().contains("CSV"));
    }

    #[test]
    fn a_file_may_reach_its_limit_but_not_pass_it() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "1..2").unwrap();
        assert_eq!(read_up_to(file.path(), 4).unwrap(), "1..2");
        assert_eq!(read_up_to(file.path(), 3).unwrap_err().kind(), crate::ErrorKind::Limit);
        #[cfg(unix)]
        assert_eq!(
            read_up_to("/dev/zero".as_ref(), 3).unwrap_err().kind(),
            crate::ErrorKind::Limit
        );
    }
}
