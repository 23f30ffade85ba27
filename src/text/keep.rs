//! Writing an output that cost work, without destroying the one that was there.

use std::fs;
use std::path::{Path, PathBuf};

use super::write::followed;
use super::{check_writable, write, write_failure};
use crate::error::Result;

/// As [`write()`], but a file with other contents is first renamed: `net.json` to `net.1.json`, or
/// the next number that is free. That name is returned.
///
/// # Errors
/// `Write`, which names the file.
pub fn write_keeping(
    path: impl AsRef<Path>,
    contents: impl AsRef<[u8]>,
) -> Result<Option<PathBuf>> {
    let (path, contents) = (path.as_ref(), contents.as_ref());
    let is_same = file_length(path) == contents.len() as u64
        && fs::read(path).is_ok_and(|earlier| earlier == contents);
    let kept = if is_same { None } else { set_aside(path)? };
    write(path, contents)?;
    if let Some(kept) = &kept {
        inherit_permissions(path, kept);
    }
    Ok(kept)
}

/// Renames a file that holds anything, as [`write_keeping`] does, and returns its new name.
pub(crate) fn set_aside(path: &Path) -> Result<Option<PathBuf>> {
    if file_length(path) == 0 {
        return Ok(None);
    }
    check_writable(path)?;
    let file = followed(path);
    let numbered = |number: u64| {
        let mut name = file.file_stem().unwrap_or_default().to_owned();
        name.push(format!(".{number}"));
        if let Some(extension) = file.extension() {
            name.push(".");
            name.push(extension);
        }
        file.with_file_name(name)
    };
    let free = (1..).map(numbered).find(|name| name.symlink_metadata().is_err());
    free.iter().try_for_each(|free| fs::rename(&file, free)).map_err(|e| write_failure(path, e))?;
    Ok(free)
}

/// Gives a new file the permissions of the one that was set aside, if its file system has any.
pub(crate) fn inherit_permissions(path: &Path, earlier: &Path) {
    let _ = fs::metadata(earlier).and_then(|found| fs::set_permissions(path, found.permissions()));
}

/// The length of a regular file, and 0 for anything else.
fn file_length(path: &Path) -> u64 {
    let file = fs::metadata(path).ok().filter(|found| found.is_file() && !super::is_stream(path));
    file.map_or(0, |found| found.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_different_version_is_kept_under_a_number() {
        let folder = tempfile::tempdir().unwrap();
        let [path, first, second] =
            ["net.json", "net.1.json", "net.2.json"].map(|name| folder.path().join(name));
        let kept = ["a", "a", "b", "c"].map(|contents| write_keeping(&path, contents).unwrap());
        assert_eq!(kept, [None, None, Some(first.clone()), Some(second.clone())]);
        let contents = [first, second, path].map(|file| fs::read_to_string(file).unwrap());
        assert_eq!(contents, ["a", "b", "c"]);
    }
}
