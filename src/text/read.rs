//! Reading a text file, up to a limit on its size.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::inputs::note_input;
use super::lenient::decode;
use crate::error::{Result, bail, error};
use crate::limits;

/// Reads a text file of up to 64 MiB and [decodes](decode) it. Errors name the file.
pub(crate) fn read(path: impl AsRef<Path>) -> Result<String> {
    read_up_to(path.as_ref(), limits::FILE_BYTES)
}

/// As [`read`], with another limit on the size.
pub(crate) fn read_up_to(path: &Path, limit: usize) -> Result<String> {
    note_input("the input", path);
    read_bytes(path, limit).and_then(|bytes| decode(&bytes)).map_err(|error| error.in_file(path))
}

/// Whether `path` is one word that names no file, so that a built-in name was probably meant.
pub(crate) fn is_only_a_name(path: &Path) -> bool {
    !path.exists() && path.extension().is_none() && path.components().count() <= 1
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

#[cfg(test)]
mod tests {
    use super::*;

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
