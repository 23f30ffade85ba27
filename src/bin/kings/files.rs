//! The files that commands write: checks before the work, and writing that loses nothing.

use std::path::Path;

use digit_kings::Result;
use digit_kings::text::{self, Outputs};

use crate::failure::bad_argument;
use crate::messages::{note, warn};

/// Whether a browser would open the file as a page.
pub fn is_page(file: &Path) -> bool {
    text::has_extension(file, "html") || text::has_extension(file, "htm")
}

/// Checks the page that `flag` names, if any, and the command's other `outputs`.
pub fn check_page(flag: &'static str, page: Option<&Path>, outputs: Outputs) -> Result<()> {
    outputs.files(flag, page).check()?;
    if let Some(page) = page.filter(|page| !is_page(page)) {
        let cause = format!("{flag} writes a page, whose name must end in .html");
        return Err(bad_argument(cause).in_file(page));
    }
    page.map_or(Ok(()), text::check_writable)
}

/// Warns if an output that has to be JSON, so that it can be read back, is named as CSV.
pub fn warn_if_named_csv(flag: &str, path: &Path) {
    if text::has_extension(path, "csv") {
        let file = path.display();
        warn(format_args!("{file}: {flag} writes JSON; for CSV, use --format csv > FILE"));
    }
}

/// Writes an output that cost work, and says where the file that was there has gone.
pub fn write_keeping(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    text::write_keeping(path, contents).map(|kept| kept.iter().for_each(|to| note_kept(path, to)))
}

pub fn note_kept(path: &Path, kept: &Path) {
    note(format_args!("the earlier {} is kept as {}", path.display(), kept.display()));
}
