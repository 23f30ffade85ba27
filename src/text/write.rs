//! Writing a file so that a crash or a full disk leaves the earlier one whole.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use super::durable::{retry_while_busy, sync};
use super::paths::{folder, followed, is_stream, open_stream};
use crate::error::{Error, Result, error};

/// Replaces a file atomically and durably: whatever happens, it holds the old contents or the new.
///
/// A symbolic link is followed, and an existing file keeps its permissions. A device, a pipe or
/// an open descriptor such as `/dev/stdout` is appended to.
///
/// # Errors
/// `Write`, which names the file.
pub fn write(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<()> {
    let path = path.as_ref();
    replace(path, contents.as_ref()).map_err(|cause| failure(path, cause))
}

/// Checks, before long work, that [`write()`] will be allowed. It changes nothing.
///
/// # Errors
/// As [`write()`].
pub fn check_writable(path: impl AsRef<Path>) -> Result<()> {
    let path = path.as_ref();
    if is_stream(path) {
        return Ok(());
    }
    // Writing one byte allocates a block, which detects a disk that is already full.
    write_temporary(&followed(path), b"\n").map(drop).map_err(|cause| failure(path, cause))
}

/// Makes a folder for output, with any folders above it, unless it is there.
///
/// # Errors
/// `Write`, which names the folder.
pub fn make_folder(path: impl AsRef<Path>) -> Result<()> {
    fs::create_dir_all(&path).map_err(|cause| {
        error!(Write, source = cause, "this folder cannot be made: {}", cause.kind()).in_file(path)
    })
}

/// Removes an outdated output, if it is there.
#[cfg(feature = "report")]
pub(crate) fn remove(path: &Path) -> Result<()> {
    match retry_while_busy(|| fs::remove_file(path)) {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
            Err(error!(Write, source = cause, "cannot be removed: {}", cause.kind()).in_file(path))
        }
        _ => Ok(()),
    }
}

/// The error for a file that cannot be written.
pub(crate) fn failure(path: &Path, cause: io::Error) -> Error {
    match cause.kind() {
        io::ErrorKind::NotFound => error!(Write, "cannot be written: its folder does not exist"),
        // The full message would name the temporary file, which the user has never heard of.
        kind => error!(Write, "cannot be written: {kind}"),
    }
    .with_source(cause)
    .in_file(path)
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    if is_stream(path) {
        return open_stream(path)?.write_all(contents);
    }
    let path = followed(path);
    let temporary = write_temporary(&path, contents)?;
    sync(temporary.as_file())?;
    let mut temporary = temporary.into_temp_path();
    retry_while_busy(|| fs::rename(&temporary, &path))?;
    temporary.disable_cleanup(true);
    // The new name is durable only once the folder is. Some systems cannot sync a folder.
    let _ = File::open(folder(&path)).and_then(|folder| folder.sync_all());
    Ok(())
}

/// A hidden file beside `path` that holds `contents`, and is deleted when dropped.
fn write_temporary(path: &Path, contents: &[u8]) -> io::Result<NamedTempFile> {
    let existing = fs::metadata(path).ok();
    if existing.is_some() {
        // A rename would replace even a read-only file, so check the permission first.
        retry_while_busy(|| OpenOptions::new().write(true).open(path))?;
    } else if path.as_os_str().is_empty() || path.to_string_lossy().ends_with('/') {
        return Err(io::ErrorKind::InvalidFilename.into());
    }
    let mut temporary = tempfile::Builder::new()
        .prefix(".kings-")
        .make_in(folder(path), |path| File::create_new(path))?;
    if let Some(existing) = existing {
        temporary.as_file().set_permissions(existing.permissions())?;
    }
    temporary.write_all(contents)?;
    Ok(temporary)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_replaced_and_nothing_else_is_left() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.json");
        check_writable(&path).unwrap();
        assert!(!path.exists());
        write(&path, "a long first version").unwrap();
        write(&path, "second").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "second");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_path_that_cannot_be_written_is_found_beforehand() {
        let folder = tempfile::tempdir().unwrap();
        let missing = check_writable(folder.path().join("no/game.json")).unwrap_err();
        assert!(
            missing
                .to_string()
                .ends_with("game.json: cannot be written: its folder does not exist")
        );
        assert!(check_writable(folder.path()).is_err());
        assert!(check_writable("").is_err());
    }

    #[cfg(unix)]
    #[test]
    fn links_and_permissions_survive() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let (file, link) = (folder.path().join("file"), folder.path().join("link"));
        symlink("file", &link).unwrap();
        write(&link, "first").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        write(&link, "second").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&file).unwrap(), "second");
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
    }
}
