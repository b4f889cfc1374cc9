//! Decodes text files in the encodings that people really save them in.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, mem::decode_latin1};

/// UTF-8 or, by its byte-order mark, UTF-16. The mark is dropped. A byte that is not UTF-8 is the Latin-1 letter with
/// that number, so a Latin-1 file reads whole, and one bad byte spoils no other letter.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    if encoding != UTF_8 {
        // An odd byte at the end is a line break or a zero that some other tool has added.
        return encoding.decode_without_bom_handling(&bytes[mark..bytes.len() & !1]).0;
    }
    bytes[mark..]
        .utf8_chunks()
        .fold(Cow::default(), |text, chunk| text + chunk.valid() + decode_latin1(chunk.invalid()))
}

/// A settings file's text with its line endings normalised, so that errors can name a line.
pub struct Document(pub String);

impl Document {
    pub fn new(bytes: &[u8]) -> Self {
        Self(decode(bytes).replace("\r\n", "\n").replace('\r', "\n"))
    }

    /// The line that holds a byte offset, counted from 1.
    pub fn line_at(&self, byte: usize) -> usize {
        1 + self.0.bytes().take(byte).filter(|byte| *byte == b'\n').count()
    }

    /// The byte offset and message of a TOML error. The message quotes the line, which may hold invisible characters.
    pub fn fault(&self, error: &toml::de::Error) -> (usize, String) {
        let byte = error.span().map_or(0, |span| span.start);
        let line = self.0.lines().nth(self.line_at(byte) - 1).unwrap_or_default().trim();
        let cause = error.message().replace("expected f32", "expected a number");
        (byte, format!("{cause:.400}, in {:?}", &line[..line.floor_char_boundary(60)]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unicode_is_read_with_or_without_its_mark() {
        let text = "Zoë 李 𝄞\n";
        let marked = format!("\u{feff}{text}");
        let utf16 = |unit: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(unit).collect::<Vec<u8>>();
        let with_odd_byte = [utf16(u16::to_le_bytes), vec![b'\n']].concat();
        for bytes in
            [text.as_bytes(), marked.as_bytes(), &utf16(u16::to_le_bytes), &utf16(u16::to_be_bytes), &with_odd_byte]
        {
            assert_eq!(decode(bytes), text);
        }
    }

    #[test]
    fn every_latin_1_letter_is_read() {
        for byte in 0x80..=0xff {
            assert_eq!(decode(&[b'Z', byte, b'o', byte]), format!("Z{0}o{0}", char::from(byte)));
        }
        assert_eq!(decode(b"\xef\xbb\xbfZo\xeb"), "Zoë");
    }

    #[test]
    fn one_bad_byte_leaves_the_other_letters_alone() {
        assert_eq!(decode(&["Zoë ".as_bytes(), b"\xff", " 李".as_bytes()].concat()), "Zoë ÿ 李");
    }

    #[test]
    fn plain_utf_8_is_not_copied() {
        assert!(matches!(decode("Zoë".as_bytes()), Cow::Borrowed("Zoë")));
    }
}
