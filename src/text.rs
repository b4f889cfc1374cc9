//! Text as people really save and type it.

use std::borrow::Cow;

/// UTF-8 or, by its byte-order mark, UTF-16; anything else is read as Latin-1. A mark is dropped.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let wide = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().map(|pair| unit(*pair)).collect::<Vec<_>>()).into()
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => wide(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => wide(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => std::str::from_utf8(rest)
            .map_or_else(|_| rest.iter().map(|byte| char::from(*byte)).collect(), Cow::Borrowed),
    }
}

/// A settings file's text, whose faults are told by line.
pub struct Document(pub String);

impl Document {
    pub fn new(bytes: &[u8]) -> Self {
        Self(decode(bytes).replace("\r\n", "\n").replace('\r', "\n"))
    }

    /// Counted from 1.
    pub fn line_at(&self, byte: usize) -> usize {
        1 + self.0.bytes().take(byte).filter(|byte| *byte == b'\n').count()
    }

    /// Where the TOML reader stopped, and why, with the start of that line: it may hold letters that do not show.
    pub fn fault(&self, error: &toml::de::Error) -> (usize, String) {
        let byte = error.span().map_or(0, |span| span.start);
        let line = self.0.lines().nth(self.line_at(byte) - 1).unwrap_or_default().trim();
        let cause = error.message().replace("expected f32", "expected a number");
        (byte, format!("{cause:.400}, in {:?}", &line[..line.floor_char_boundary(60)]))
    }
}
