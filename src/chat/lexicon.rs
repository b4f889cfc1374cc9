//! The names that mean something in one game: its players' and its items'.

use super::words::{longest, starts_with, words};
use crate::frame::PlayerId;
use crate::rules::{ItemKind, Rules, nicknames};

/// A name may be cut short, down to this many letters.
const SHORTEST_NAME: usize = 3;

pub struct Lexicon {
    players: Vec<(String, PlayerId)>,
    items: Vec<(String, ItemKind)>,
}

impl Lexicon {
    pub fn new<'a>(rules: &Rules, names: impl Iterator<Item = (PlayerId, &'a str)>) -> Self {
        let mut players = Vec::new();
        for (id, name) in names {
            let parts = words(name);
            players.extend([parts.join(" "), parts.concat()].map(|name| (name, id)));
            // A clan's tag is seldom typed.
            players.extend(parts.get(1..).map(|rest| (rest.join(" "), id)));
            players.extend(parts.into_iter().max_by_key(String::len).map(|longest| (longest, id)));
        }
        players.retain(|(name, _)| !name.is_empty());
        let kinds = (0..rules.items.len() as ItemKind)
            .flat_map(|kind| Self::names_of(rules, kind).into_iter().map(move |name| (name, kind)));
        Self { players, items: kinds.collect() }
    }

    /// The first is the one that bots use.
    pub fn names_of(rules: &Rules, kind: ItemKind) -> Vec<String> {
        let class = rules.item(kind).map_or("", |item| &item.class);
        let mut parts = words(class);
        if parts.len() > 1 && ["item", "weapon", "ammo", "holdable"].contains(&parts[0].as_str()) {
            parts.remove(0);
        }
        let known: Vec<String> = nicknames(class).iter().map(|name| String::from(*name)).collect();
        if known.is_empty() { vec![parts.join(" ")] } else { known }
    }

    /// The player whose name, or the start of whose name alone, `typed` starts with; and the words after it.
    pub fn player<'a>(&self, typed: &'a [String]) -> Option<(PlayerId, &'a [String])> {
        longest(typed, self.players.iter().map(|(name, id)| (name.as_str(), *id))).or_else(|| {
            let (start, rest) = typed.split_first().filter(|(start, _)| start.len() >= SHORTEST_NAME)?;
            let mut fitting =
                self.players.iter().filter(|(name, _)| name.starts_with(start.as_str())).map(|(_, id)| *id);
            let id = fitting.next()?;
            fitting.all(|other| other == id).then_some((id, rest))
        })
    }

    pub fn items_called(&self, name: &str) -> Vec<ItemKind> {
        self.items(&words(name))
    }

    /// The kinds of item that all of `typed` best names.
    pub fn items(&self, typed: &[String]) -> Vec<ItemKind> {
        let slips =
            |name: &str| starts_with(typed, name).filter(|(length, _)| *length == typed.len()).map(|(_, slips)| slips);
        let fewest = self.items.iter().filter_map(|(name, _)| slips(name)).min();
        let mut kinds: Vec<ItemKind> = self
            .items
            .iter()
            .filter(|(name, _)| fewest.is_some() && slips(name) == fewest)
            .map(|(_, kind)| *kind)
            .collect();
        kinds.dedup();
        kinds
    }
}
