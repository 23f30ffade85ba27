//! Decoding bytes, whichever encoding they were saved in.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1251, WINDOWS_1252};

use super::cleanup::tidy;
use crate::error::{Result, bail, error};

/// Decodes UTF-8, UTF-16, Windows-1251 or Windows-1252, with or without a byte-order mark.
///
/// Lines of the result end in `\n`, whatever they ended in before.
///
/// # Errors
/// `Syntax` if the bytes are not text, with the place of the first bad one.
pub fn decode(bytes: &[u8]) -> Result<String> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        bail!(Syntax, "this is a workbook or an archive, not text; save the sheet as CSV");
    }
    let (encoding, bom_length) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
    let (text, damaged) = encoding.decode_without_bom_handling(&bytes[bom_length..]);
    let text = tidy(&text).into_owned();
    let is_bad = |c| c == '\0' || (damaged && c == char::REPLACEMENT_CHARACTER);
    if let Some(offset) = text.find(is_bad) {
        let name = encoding.name();
        return Err(
            error!(Syntax, "this is not {name} text; save it as UTF-8").at_offset(&text, offset)
        );
    }
    Ok(text)
}

/// Which of the supported encodings a file without a byte-order mark is in.
fn guess(bytes: &[u8]) -> &'static Encoding {
    // The detector does not know UTF-16, in which mostly ASCII text has every other byte zero.
    let zeros = |first| bytes.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    if even.abs_diff(odd) > bytes.len() / 8 {
        return if odd > even { UTF_16LE } else { UTF_16BE };
    }
    let Err(invalid) = str::from_utf8(bytes) else { return UTF_8 };
    let sample = &bytes[..bytes.len().min(invalid.valid_up_to() + (1 << 16))];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    // It also takes a lone Cyrillic word, such as the file name `поле.txt`, for accented letters.
    let mut words = sample.split(|byte| !byte.is_ascii_alphabetic() && *byte < 0xC0);
    let is_cyrillic = words.any(|word| word.len() > 1 && !word.iter().any(u8::is_ascii));
    // A French domain name makes it prefer Western to Central European encodings.
    let is_western = detector.guess(Some(b"fr"), Utf8Detection::Deny) == WINDOWS_1252;
    if is_western && !is_cyrillic { WINDOWS_1252 } else { WINDOWS_1251 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let russian = "Раскладка\n1..2\n4..3\n";
        for text in [russian, "layouts = 'поле.txt'", "name = 'ход'"] {
            assert_eq!(decode(&WINDOWS_1251.encode(text).0).unwrap(), text);
        }
        for text in ["Donne à côté, 8×8\n1..2\n", "conquest = «whole»", "name = 'Größe'"] {
            assert_eq!(decode(&WINDOWS_1252.encode(text).0).unwrap(), text);
        }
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
    fn what_is_not_text_is_refused_with_its_place() {
        let damaged = decode(b"\xEF\xBB\xBF1..2\n4.\xFF3").unwrap_err();
        assert_eq!((damaged.line(), damaged.column()), (Some(2), Some(3)));
        assert!(decode(b"PK\x03\x04....").unwrap_err().to_string().contains("CSV"));
        assert!(decode(&[0; 64]).is_err());
    }
}
