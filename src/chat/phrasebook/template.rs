//! A line for a bot to say, with gaps for values. A value is copied in as it is, and never read for gaps of its own.

use std::fmt::{self, Display, Write};

use arrayvec::ArrayString;

/// A line of chat, or a piece of one. It is made without allocating.
pub type Said = ArrayString<127>;

#[derive(Clone, Debug)]
enum TemplatePiece {
    Text(String),
    Field(&'static str),
}

#[derive(Clone, Debug)]
pub struct Template(Vec<TemplatePiece>);

/// Keeps as much as fits.
struct Shortener(Said);

impl Write for Shortener {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().try_for_each(|letter| self.0.try_push(letter)).map_err(|_| fmt::Error)
    }
}

impl Template {
    /// `fields` are the names that may stand in braces.
    pub fn parse(text: &str, fields: &[&'static str]) -> Result<Self, String> {
        let room = Said::new().capacity();
        if text.len() > room {
            return Err(format!("a line has {} bytes, and may have {room}", text.len()));
        }
        let mut pieces = Vec::new();
        let mut rest = text;
        while let Some((before, after)) = rest.split_once('{') {
            let (name, after) = after.split_once('}').ok_or("a { is not closed")?;
            let field = fields.iter().find(|field| field.eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
                let known: Vec<String> = fields.iter().map(|field| format!("{{{field}}}")).collect();
                let known = if known.is_empty() { "none".into() } else { known.join(" ") };
                format!("{{{}}} is not one of its values, which are: {known}", name.escape_debug())
            })?;
            pieces.extend([TemplatePiece::Text(before.into()), TemplatePiece::Field(field)]);
            rest = after;
        }
        pieces.push(TemplatePiece::Text(rest.into()));
        Ok(Self(pieces))
    }

    pub fn respell(&mut self, spell: impl Fn(&str) -> String) {
        for piece in &mut self.0 {
            if let TemplatePiece::Text(text) = piece {
                *text = spell(text);
            }
        }
    }

    pub fn fill(&self, values: &[(&str, &dyn Display)]) -> Said {
        let mut line = Shortener(Said::new());
        let _cut_short = self.0.iter().try_for_each(|piece| match piece {
            TemplatePiece::Text(text) => line.write_str(text),
            TemplatePiece::Field(field) => {
                let value = values.iter().find(|(name, _)| name == field);
                debug_assert!(value.is_some(), "no value is given for {field}");
                value.map_or(Ok(()), |(_, value)| write!(line, "{value}"))
            }
        });
        // A value may be empty.
        Said::from(line.0.trim_matches([' ', ','])).unwrap_or_default()
    }
}
