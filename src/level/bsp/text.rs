//! Parses the entity lump: `{ "key" "value" ... }`, over and over.

use crate::level::LevelError;
use crate::level::builder::within_limit;
use crate::math::{Angles, Vec3};

/// Sixteen times what the engine can hold at once.
const MAX_ENTITIES: usize = 16_384;
/// This limit and the next two are also several times the engine's.
const MAX_TEXT: usize = 4 << 20;
const MAX_KEYS: usize = 256;
const MAX_VALUE: usize = 8192;

/// One entity's key-value pairs. The keys and the class name are in lower case.
#[derive(Default)]
pub(super) struct EntityKeys(Vec<(String, String)>);

impl EntityKeys {
    /// Empty for a missing key.
    pub fn text(&self, key: &str) -> &str {
        self.0.iter().rfind(|(name, _)| name == key).map_or("", |(_, value)| value)
    }

    pub fn class(&self) -> &str {
        self.text("classname")
    }

    pub fn number(&self, key: &str) -> Option<f32> {
        self.text(key).split_whitespace().next().map(leading_number)
    }

    /// For the keys where the game takes zero to mean its default.
    pub fn nonzero(&self, key: &str) -> Option<f32> {
        self.number(key).filter(|number| *number != 0.0)
    }

    pub fn vector(&self, key: &str) -> Vec3 {
        let mut numbers = self.text(key).split_whitespace().map(leading_number);
        Vec3::from([(); 3].map(|()| numbers.next().unwrap_or(0.0)))
    }

    pub fn origin(&self) -> Vec3 {
        self.vector("origin")
    }

    pub fn flag(&self, bit: i32) -> bool {
        self.number("spawnflags").unwrap_or(0.0) as i32 & bit != 0
    }

    pub fn angles(&self) -> Angles {
        match self.0.iter().rfind(|(name, _)| name == "angle" || name == "angles") {
            Some((name, _)) if name == "angle" => Angles::new(0.0, self.vector("angle").x),
            _ => Angles::new(self.vector("angles").x, self.vector("angles").y),
        }
    }

    /// Editors write a yaw of -1 for up and -2 for down.
    pub fn direction(&self) -> Vec3 {
        match self.angles() {
            Angles { pitch: 0.0, yaw: -1.0 } => Vec3::Z,
            Angles { pitch: 0.0, yaw: -2.0 } => Vec3::NEG_Z,
            angles => angles.forward(),
        }
    }
}

/// As the game reads numbers: whatever follows one is ignored, and no number at all is zero.
fn leading_number(word: &str) -> f32 {
    const MAX_LENGTH: usize = 64;
    let parsed = (1..=word.len().min(MAX_LENGTH)).rev().find_map(|length| word.get(..length)?.parse::<f32>().ok());
    parsed.filter(|number| number.is_finite()).unwrap_or(0.0)
}

enum Token<'a> {
    Open,
    Close,
    Word(&'a str),
}

fn next_token<'a>(text: &mut &'a str) -> Option<Token<'a>> {
    let split = |text: &'a str, end: &str| text.split_once(end).unwrap_or((text, ""));
    loop {
        let start = text.trim_start_matches(|letter| letter <= ' ' || letter == '\u{feff}');
        if let Some(comment) = start.strip_prefix("//") {
            *text = split(comment, "\n").1;
        } else if let Some(comment) = start.strip_prefix("/*") {
            *text = split(comment, "*/").1;
        } else if let Some(quoted) = start.strip_prefix('"') {
            let (word, rest) = split(quoted, "\"");
            *text = rest;
            return Some(Token::Word(word));
        } else {
            let (word, rest) = start.split_at(start.find(|letter| letter <= ' ').unwrap_or(start.len()));
            *text = rest;
            return match word {
                "" => None,
                "{" => Some(Token::Open),
                "}" => Some(Token::Close),
                _ => Some(Token::Word(word)),
            };
        }
    }
}

pub(super) fn parse(bytes: &[u8]) -> Result<Vec<EntityKeys>, LevelError> {
    let bytes = bytes.split(|byte| *byte == 0).next().unwrap_or_default();
    within_limit(bytes.len(), MAX_TEXT, "bytes of text for its entities")?;
    let text = String::from_utf8_lossy(bytes);
    let mut rest = &*text;
    let mut entities = Vec::new();
    while let Some(token) = next_token(&mut rest) {
        let corrupt = |fault| Err(LevelError::Corrupt(format!("entity {} {fault}", entities.len())));
        if !matches!(token, Token::Open) {
            return corrupt("does not start with a brace");
        }
        let mut keys = EntityKeys::default();
        loop {
            let key = match next_token(&mut rest) {
                Some(Token::Close) => break,
                Some(Token::Word(key)) => key.to_ascii_lowercase(),
                _ => return corrupt("has no closing brace"),
            };
            let Some(Token::Word(value)) = next_token(&mut rest) else { return corrupt("has a key without a value") };
            within_limit(value.len(), MAX_VALUE, "bytes in one value of an entity")?;
            within_limit(keys.0.len() + 1, MAX_KEYS, "keys in one entity")?;
            let value = if key == "classname" { value.to_ascii_lowercase() } else { value.into() };
            keys.0.push((key, value));
        }
        entities.push(keys);
        within_limit(entities.len(), MAX_ENTITIES, "entities")?;
    }
    Ok(entities)
}
