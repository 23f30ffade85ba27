//! What a path really names: links, streams, and several names for one file.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

/// Whether two paths name one regular file, by any kind of link, or would once it is created.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    match (fs::metadata(one), fs::metadata(other)) {
        // Only regular files are opened to be compared, since opening a pipe could block.
        (Ok(a), Ok(b)) if a.is_file() && b.is_file() && a.len() == b.len() => {
            same_file::is_same_file(one, other)
                .unwrap_or_else(|_| canonical(one) == canonical(other))
        }
        (Err(_), Err(_)) => canonical(one) == canonical(other),
        _ => false,
    }
}

/// The absolute path without symbolic links, even if the file or its folders do not exist yet.
pub(crate) fn canonical(path: &Path) -> PathBuf {
    let path = std::path::absolute(followed(path)).unwrap_or_else(|_| path.to_owned());
    let resolve =
        |above: &Path| Some(above.canonicalize().ok()?.join(path.strip_prefix(above).ok()?));
    path.ancestors().skip(1).find_map(resolve).unwrap_or_else(|| path.clone())
}

/// The target of a chain of symbolic links, even if that file does not exist yet.
pub(super) fn followed(path: &Path) -> PathBuf {
    links(path).last().unwrap_or_default()
}

/// Whether a file's name ends in a dot and `extension`, in any letter case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case(extension))
}

/// The folder that holds `path`.
pub(super) fn folder(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether `path` is a device, a pipe or an open descriptor, which can only be appended to.
///
/// `/dev/stdout` is a stream even when the shell has redirected it to a regular file.
pub fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
        || descriptor(path).is_some()
}

/// Opens a [stream](is_stream) for appending.
pub(crate) fn open_stream(path: &Path) -> io::Result<File> {
    // Opened again, a redirected output would have a second position, and overwrite itself.
    #[cfg(unix)]
    match descriptor(path) {
        Some(1) => return Ok(rustix::io::fcntl_dupfd_cloexec(io::stdout(), 3)?.into()),
        Some(2) => return Ok(rustix::io::fcntl_dupfd_cloexec(io::stderr(), 3)?.into()),
        _ => {}
    }
    OpenOptions::new().write(true).append(cfg!(unix)).open(path)
}

/// The number of the file descriptor that `path` leads to, as `/dev/stdout` leads to `/dev/fd/1`.
fn descriptor(path: &Path) -> Option<u32> {
    let descriptors = fs::canonicalize("/dev/fd").ok()?;
    links(path).find_map(|link| {
        let number = link.file_name()?.to_str()?.parse().ok()?;
        (folder(&link).canonicalize().ok()? == descriptors).then_some(number)
    })
}

/// `path`, and then each target in its chain of symbolic links, which may be a loop.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let next = |link: &PathBuf| Some(folder(link).join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(40)
}
