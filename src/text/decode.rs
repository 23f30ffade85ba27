//! Bytes become text, whichever encoding they were saved in.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1251, WINDOWS_1252};

use crate::error::{Result, bail, error};
use crate::limits;

/// Reads a text file of up to 64 MiB and [decodes](decode) it. Errors name the file.
pub(crate) fn read(path: impl AsRef<Path>) -> Result<String> {
    read_up_to(path.as_ref(), limits::FILE_BYTES)
}

/// As [`read`], with another limit on the size.
pub(crate) fn read_up_to(path: &Path, limit: usize) -> Result<String> {
    read_bytes(path, limit).and_then(|bytes| decode(&bytes)).map_err(|error| error.in_file(path))
}

/// Whether `path` names no file and no folder either, so that a built-in name may have been meant.
pub(crate) fn is_only_a_name(path: &Path) -> bool {
    !path.exists() && path.extension().is_none() && path.components().count() <= 1
}

fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let unreadable =
        |cause: std::io::Error| error!(Read, source = cause, "cannot be read: {cause}");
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

/// Decodes UTF-8, UTF-16, Windows-1251 or Windows-1252, with or without a byte-order mark.
///
/// Lines of the result end in `\n`, whatever they ended in before.
pub fn decode(bytes: &[u8]) -> Result<String> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        bail!(Syntax, "this is a workbook or an archive, not text; save the sheet as CSV");
    }
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
    let (text, damaged) = encoding.decode_without_bom_handling(&bytes[mark..]);
    let text = tidy(&text).into_owned();
    let is_bad = |c| c == '\0' || (damaged && c == char::REPLACEMENT_CHARACTER);
    if let Some(offset) = text.find(is_bad) {
        let (line, column) = position(&text, offset);
        let name = encoding.name();
        return Err(error!(Syntax, "this is not {name} text; save it as UTF-8").at(line, column));
    }
    Ok(text)
}

/// The text without a byte-order mark or a DOS end-of-file mark, and with `\n` for line ends. The
/// fences that come along when it is copied from Markdown become blank lines.
pub(crate) fn tidy(text: &str) -> Cow<'_, str> {
    let mut text = Cow::from(text.trim_start_matches('\u{FEFF}').trim_end_matches('\u{1A}'));
    if text.contains('\r') {
        // A CSV writer on Windows that translates its own CRLF once more ends lines in CR CR LF.
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into();
    }
    if text.contains("```") {
        let is_fence = |line: &str| {
            line.trim()
                .strip_prefix("```")
                .is_some_and(|rest| rest.chars().all(char::is_alphabetic))
        };
        let lines = text.split_inclusive('\n').map(|line| if is_fence(line) { "\n" } else { line });
        text = lines.collect::<String>().into();
    }
    text
}

/// The line and column, from 1, of the character that starts at byte `offset`.
pub(crate) fn position(text: &str, offset: usize) -> (usize, usize) {
    let before = text.get(..offset).unwrap_or(text);
    let last_line = before.rsplit('\n').next().unwrap_or_default();
    (before.matches('\n').count() + 1, last_line.chars().count() + 1)
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    // All our formats are mostly ASCII, which in UTF-16 leaves every other byte zero.
    let zeros = |first| bytes.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    if even.abs_diff(odd) > bytes.len() / 8 {
        return if odd > even { UTF_16LE } else { UTF_16BE };
    }
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    // Cyrillic words are runs of high bytes; Western accents stand alone among ASCII letters.
    let is_letter = |&byte: &u8| byte >= 0xC0;
    let letters = bytes.iter().filter(|byte| is_letter(byte)).count();
    let pairs = bytes.windows(2).filter(|pair| pair.iter().all(is_letter)).count();
    if 3 * pairs > letters { WINDOWS_1251 } else { WINDOWS_1252 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let russian = "Раскладка\n1..2\n4..3\n";
        let french = "Donne à côté, 8×8\n1..2\n";
        assert_eq!(decode(&WINDOWS_1251.encode(russian).0).unwrap(), russian);
        assert_eq!(decode(&WINDOWS_1252.encode(french).0).unwrap(), french);
        for mark in ["", "\u{FEFF}"] {
            let saved = format!("{mark}{}", russian.replace('\n', "\r\n"));
            assert_eq!(decode(saved.as_bytes()).unwrap(), russian);
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                let bytes: Vec<u8> = saved.encode_utf16().flat_map(order).collect();
                assert_eq!(decode(&bytes).unwrap(), russian);
            }
        }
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

    #[test]
    fn what_is_not_text_is_refused_with_its_place() {
        let damaged = decode(b"\xEF\xBB\xBF1..2\n4.\xFF3").unwrap_err();
        assert_eq!((damaged.line(), damaged.column()), (Some(2), Some(3)));
        assert!(decode(b"PK\x03\x04....").unwrap_err().to_string().contains("CSV"));
        assert!(decode(&[0; 64]).is_err());
    }
}
