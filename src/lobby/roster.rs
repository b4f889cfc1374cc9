//! A roster file: names, models and personalities for bots, in TOML.

use serde::Deserialize;
use toml::Spanned;

use crate::brain::Personality;
use crate::chat::Lexicon;
use crate::rules::{ItemEffect, Rules};
use crate::text::Document;

const BUILT_IN: &str = include_str!("roster.toml");
const LARGEST_ROSTER: usize = 1 << 20;
/// In bytes.
const LONGEST_NAME: usize = 31;
const LONGEST_MODEL: usize = 63;

/// Why a roster was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RosterError(String);

/// One bot of a roster.
#[derive(Clone, Debug, PartialEq)]
pub struct Character {
    pub name: String,
    /// Empty for the host's usual one.
    pub model: String,
    pub personality: Personality,
    /// Added to the skill that the host asks for.
    pub skill_offset: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RosterFile {
    #[serde(default)]
    bot: Vec<RosterEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RosterEntry {
    name: Spanned<String>,
    model: Option<Spanned<String>>,
    aggression: Option<Spanned<f32>>,
    reaction: Option<Spanned<f32>>,
    hand: Option<Spanned<f32>>,
    skill_offset: Option<Spanned<f32>>,
    #[serde(default)]
    favourite_weapons: Vec<Spanned<String>>,
}

/// A fault, and the byte at which it is.
type RosterFault = (usize, String);

fn number(key: &str, value: &Option<Spanned<f32>>, most: f32) -> Result<f32, RosterFault> {
    match value {
        Some(value) if !(-most..=most).contains(value.get_ref()) => {
            Err((value.span().start, format!("{key} must be from -{most} to {most}")))
        }
        _ => Ok(value.as_ref().map_or(0.0, |value| *value.get_ref())),
    }
}

/// Games put names into commands and key lists, so nothing may be in one that could end it.
fn word(key: &str, value: &Spanned<String>, longest: usize) -> Result<String, RosterFault> {
    let text = value.get_ref().trim();
    let fault = match () {
        () if text.is_empty() || text.len() > longest => format!("{key} must have 1 to {longest} bytes"),
        () if text.contains(|letter: char| letter.is_control() || "\\\";".contains(letter)) => {
            format!("{key} cannot hold a backslash, a quotation mark, a semicolon or a line break")
        }
        () => return Ok(text.into()),
    };
    Err((value.span().start, fault))
}

impl RosterEntry {
    fn character(&self, rules: &Rules, lexicon: &Lexicon) -> Result<Character, RosterFault> {
        let mut favourite_weapons = 0;
        for name in &self.favourite_weapons {
            let kinds = rules
                .item_named(name.get_ref())
                .map_or_else(|| lexicon.items_called(name.get_ref()), |kind| vec![kind]);
            let weapon = kinds.iter().find_map(|kind| match rules.item(*kind)?.effect {
                ItemEffect::Weapon { weapon, .. } => Some(weapon),
                _ => None,
            });
            favourite_weapons |= 1
                << weapon.ok_or_else(|| {
                    (name.span().start, format!("favourite_weapons: there is no weapon called {:?}", name.get_ref()))
                })?;
        }
        let aggression = number("aggression", &self.aggression, 1.0)?;
        let reaction = number("reaction", &self.reaction, 1.0)?;
        Ok(Character {
            name: word("name", &self.name, LONGEST_NAME)?,
            model: self.model.as_ref().map_or(Ok(String::new()), |model| word("model", model, LONGEST_MODEL))?,
            personality: Personality {
                aggression,
                reaction,
                hand: number("hand", &self.hand, 1.0)?,
                favourite_weapons,
            },
            skill_offset: number("skill_offset", &self.skill_offset, 4.0)?,
        })
    }
}

fn parse(text: &Document, rules: &Rules) -> Result<Vec<Character>, RosterFault> {
    let file: RosterFile = toml::from_str(&text.0).map_err(|error| text.fault(&error))?;
    let lexicon = Lexicon::new(rules, std::iter::empty());
    let mut names = std::collections::BTreeSet::new();
    let characters = file.bot.iter().map(|entry| match entry.character(rules, &lexicon)? {
        character if names.insert(character.name.to_lowercase()) => Ok(character),
        character => Err((entry.name.span().start, format!("there is already a bot called {}", character.name))),
    });
    let characters: Vec<Character> = characters.collect::<Result<_, _>>()?;
    if characters.is_empty() { Err((0, "it has no [[bot]]".into())) } else { Ok(characters) }
}

/// An error names the line.
pub fn read_roster(bytes: &[u8], rules: &Rules) -> Result<Vec<Character>, RosterError> {
    if bytes.len() > LARGEST_ROSTER {
        return Err(RosterError(format!("the roster has {} bytes, and may have {LARGEST_ROSTER}", bytes.len())));
    }
    let text = Document::new(bytes);
    parse(&text, rules)
        .map_err(|(at, fault)| RosterError(format!("the roster, line {}: {fault:.900}", text.line_at(at))))
}

/// Its favourites are Quake 3's weapons, by number.
pub fn built_in_roster() -> Vec<Character> {
    parse(&Document::new(BUILT_IN.as_bytes()), &Rules::quake3()).expect("a test reads the built-in roster")
}
