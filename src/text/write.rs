//! Writing files so that nothing is lost: atomically, and never over an input of the same run.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::read::inputs_so_far;
use crate::error::{Error, Result, error};

/// Replaces a file atomically and durably: whatever happens, it holds the old contents or the new.
///
/// A symbolic link is followed, and an existing file keeps its permissions. A device, a pipe or
/// an open descriptor such as `/dev/stdout` is appended to.
///
/// # Errors
/// `Write`, which names the file.
pub fn write(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<()> {
    replace(path.as_ref(), contents.as_ref(), false).map(drop)
}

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
    replace(path, contents, !is_same)
}

/// Has `keep` move or copy a file that holds anything to a free name, as [`write_keeping`] does,
/// and returns that name.
pub(crate) fn set_aside(
    path: &Path,
    keep: impl Fn(&Path, &Path) -> io::Result<()>,
) -> Result<Option<PathBuf>> {
    if file_length(path) == 0 {
        return Ok(None);
    }
    check_writable(path)?;
    let file = followed(path);
    let numbered = |number: u64| {
        let extension = file.extension().map(|end| format!(".{}", end.display()));
        file.with_extension(format!("{number}{}", extension.unwrap_or_default()))
    };
    let free = (1..).map(numbered).find(|name| name.symlink_metadata().is_err());
    free.iter().try_for_each(|free| keep(&file, free)).map_err(|e| write_failure(path, e))?;
    Ok(free)
}

/// Gives a new file the permissions of the one that was set aside, if its file system has any.
pub(crate) fn inherit_permissions(path: &Path, earlier: &Path) {
    let _ = fs::metadata(earlier).and_then(|found| fs::set_permissions(path, found.permissions()));
}

/// The length of a regular file, and 0 for anything else.
fn file_length(path: &Path) -> u64 {
    let file = fs::metadata(path).ok().filter(|found| found.is_file() && !is_stream(path));
    file.map_or(0, |found| found.len())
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
    write_temporary(&followed(path), b"\n").map(drop).map_err(|cause| write_failure(path, cause))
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
pub(crate) fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
            Err(error!(Write, source = cause, "cannot be removed: {}", cause.kind()).in_file(path))
        }
        _ => Ok(()),
    }
}

/// The error for a file that cannot be written.
pub(crate) fn write_failure(path: &Path, cause: io::Error) -> Error {
    match cause.kind() {
        io::ErrorKind::NotFound => error!(Write, "cannot be written: its folder does not exist"),
        // The full message would name the temporary file, which the user has never heard of.
        kind => error!(Write, "cannot be written: {kind}"),
    }
    .with_source(cause)
    .in_file(path)
}

/// The earlier file is set aside only once the new contents are on the disk, so that a failure
/// leaves it under its name.
fn replace(path: &Path, contents: &[u8], keeps_earlier: bool) -> Result<Option<PathBuf>> {
    let fail = |cause| write_failure(path, cause);
    if is_stream(path) {
        open_stream(path).and_then(|mut stream| stream.write_all(contents)).map_err(fail)?;
        return Ok(None);
    }
    let file = followed(path);
    let temporary = write_temporary(&file, contents).map_err(fail)?;
    sync(temporary.as_file()).map_err(fail)?;
    let kept = if keeps_earlier { set_aside(path, |from, to| fs::rename(from, to))? } else { None };
    temporary.persist(&file).map_err(|failure| fail(failure.error))?;
    // The new name is durable only once the folder is. Some systems cannot sync a folder.
    let _ = File::open(folder(&file)).and_then(|folder| folder.sync_all());
    Ok(kept)
}

/// A hidden file beside `path` that holds `contents`, and is deleted when dropped.
fn write_temporary(path: &Path, contents: &[u8]) -> io::Result<NamedTempFile> {
    let existing = fs::metadata(path).ok();
    if existing.is_some() {
        // A rename would replace even a read-only file, so check the permission first.
        OpenOptions::new().write(true).open(path)?;
    } else if path.as_os_str().is_empty() || path.to_string_lossy().ends_with('/') {
        return Err(io::ErrorKind::InvalidFilename.into());
    }
    let mut temporary = tempfile::Builder::new()
        .prefix(".kings-")
        .make_in(folder(path), |path| File::create_new(path))?;
    if let Some(existing) = existing {
        // A file system without permissions, such as FAT, refuses this.
        let _ = temporary.as_file().set_permissions(existing.permissions());
    }
    temporary.write_all(contents)?;
    Ok(temporary)
}

/// Waits until a file's contents are on the disk, unless its file system cannot promise that.
pub(crate) fn sync(file: &File) -> io::Result<()> {
    file.sync_all().or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
}

fn is_unsupported(error: &io::Error) -> bool {
    #[cfg(unix)]
    let codes = [rustix::io::Errno::NOTSUP, rustix::io::Errno::NOTTY].map(|e| e.raw_os_error());
    // ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED.
    #[cfg(not(unix))]
    let codes = [1, 50];
    matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
        || error.raw_os_error().is_some_and(|code| codes.contains(&code))
}

/// The files that a run will write or delete, each with the option that names it.
#[derive(Debug, Default)]
#[must_use]
pub struct Outputs {
    files: Vec<Output>,
}

#[derive(Debug)]
struct Output {
    option: &'static str,
    path: PathBuf,
    /// The input that this output is meant to bring up to date.
    updates: Option<PathBuf>,
}

impl Outputs {
    /// Adds the files of an option. An `Option` will do for `paths`.
    pub fn files(self, option: &'static str, paths: impl IntoIterator<Item: AsRef<Path>>) -> Self {
        self.updating(option, paths, None)
    }

    /// As [`Self::files`], but they may replace `input`, as a game is saved over its own record.
    pub fn updating(
        mut self,
        option: &'static str,
        paths: impl IntoIterator<Item: AsRef<Path>>,
        input: Option<&Path>,
    ) -> Self {
        for path in paths {
            let (path, updates) = (path.as_ref().to_owned(), input.map(Path::to_owned));
            self.files.push(Output { option, path, updates });
        }
        self
    }

    /// Checks the outputs against the inputs that were [noted](super::note_input) so far, and
    /// against each other. Links are seen through. Call it once all input has been read.
    ///
    /// # Errors
    /// `Setting` if an output would replace an input or the output of another option.
    pub fn check(&self) -> Result<()> {
        let inputs = inputs_so_far();
        for (index, Output { option, path, updates }) in self.files.iter().enumerate() {
            let refusal = |what: &str, other: &Path| {
                let alias =
                    if other == path { String::new() } else { format!(" {}", other.display()) };
                Err(error!(Setting, "{option} would replace {what}{alias}; choose another name")
                    .in_file(path))
            };
            for (what, input) in inputs.iter().filter(|(_, input)| Some(input) != updates.as_ref())
            {
                if is_same_file(path, input) {
                    return refusal(what, input);
                }
            }
            for other in self.files[..index].iter().filter(|other| other.option != *option) {
                // Streams are appended to, so outputs can share one.
                if is_same_file(path, &other.path) && !(is_stream(path) && is_stream(&other.path)) {
                    return refusal(&format!("the file of {}", other.option), &other.path);
                }
            }
        }
        Ok(())
    }
}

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
fn followed(path: &Path) -> PathBuf {
    links(path).last().unwrap_or_default()
}

/// The folder that holds `path`.
fn folder(path: &Path) -> &Path {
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
    fn every_different_version_is_kept_under_a_number() {
        let folder = tempfile::tempdir().unwrap();
        let [path, first, second] =
            ["net.json", "net.1.json", "net.2.json"].map(|name| folder.path().join(name));
        let kept = ["a", "a", "b", "c"].map(|contents| write_keeping(&path, contents).unwrap());
        assert_eq!(kept, [None, None, Some(first.clone()), Some(second.clone())]);
        let contents = [first, second, path].map(|file| fs::read_to_string(file).unwrap());
        assert_eq!(contents, ["a", "b", "c"]);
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
        assert_eq!(write_keeping(&link, "third").unwrap(), Some(folder.path().join("file.1")));
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&file).unwrap(), "third");
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
    }

    #[cfg(unix)]
    #[test]
    fn an_unsupported_sync_is_told_from_a_failed_one() {
        use rustix::io::Errno;
        let errors = [Errno::NOTSUP, Errno::NOTTY, Errno::INVAL, Errno::IO, Errno::NOSPC];
        let unsupported = errors.map(|errno| is_unsupported(&errno.into()));
        assert_eq!(unsupported, [true, true, true, false, false]);
    }
}
