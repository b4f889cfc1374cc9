//! The names that mean something in one game: its players', its items' and its locations'.

use super::locations::LocationNames;
use super::phrasebook::Phrasebook;
use super::words::{starts_with, words};
use crate::frame::PlayerId;
use crate::level::NamedLocation;
use crate::rules::{ItemKind, Rules, nicknames};

/// A name may be cut short, down to this many letters.
const SHORTEST_NAME: usize = 3;

pub struct Lexicon {
    players: Vec<(String, PlayerId)>,
    items: Vec<(String, ItemKind)>,
    pub(super) locations: LocationNames,
    /// The other people on the speaker's team, for whom a line may be meant.
    pub(super) people: Vec<PlayerId>,
    /// The speaker's team, if it is known. Any other player may be an enemy.
    pub(super) mates: Vec<PlayerId>,
    /// The capital letters of the game's points.
    pub(super) points: Vec<u8>,
}

/// A name with which some typed words start.
pub(super) struct NameMatch<T> {
    pub named: T,
    /// In words.
    pub length: usize,
    pub slips: usize,
}

/// The words of an item's class, without the one that only tells its family.
pub(super) fn class_words(class: &str) -> &str {
    ["item_", "weapon_", "ammo_", "holdable_"].iter().find_map(|family| class.strip_prefix(family)).unwrap_or(class)
}

fn matches<'a, T: Copy>(names: &'a [(String, T)], typed: &'a [String]) -> impl Iterator<Item = NameMatch<T>> {
    names.iter().filter_map(|(name, named)| {
        starts_with(typed, name).map(|(length, slips)| NameMatch { named: *named, length, slips })
    })
}

impl Lexicon {
    pub fn new<'a>(rules: &Rules, names: impl Iterator<Item = (PlayerId, &'a str)>) -> Self {
        Self::split_by(words, rules, names)
    }

    /// With a phrasebook's spelling and its names for items, and with a level's locations.
    pub(super) fn of_game<'a>(
        book: &Phrasebook,
        rules: &Rules,
        names: impl Iterator<Item = (PlayerId, &'a str)>,
        locations: &[NamedLocation],
    ) -> Self {
        let mut lexicon = Self::split_by(|text| book.words(text), rules, names);
        for (kind, item) in (0..).zip(&rules.items) {
            lexicon
                .items
                .extend(book.own_item_names(&item.class).iter().map(|name| (book.words(name).join(" "), kind)));
        }
        Self { locations: LocationNames::new(book, locations), ..lexicon }
    }

    fn split_by<'a>(
        split: impl Fn(&str) -> Vec<String>,
        rules: &Rules,
        names: impl Iterator<Item = (PlayerId, &'a str)>,
    ) -> Self {
        let mut players = Vec::new();
        for (id, name) in names {
            let parts = split(name);
            players.extend([parts.join(" "), parts.concat()].map(|name| (name, id)));
            // A clan's tag is seldom typed.
            players.extend(parts.get(1..).map(|rest| (rest.join(" "), id)));
            players.extend(parts.into_iter().max_by_key(String::len).map(|longest| (longest, id)));
        }
        players.retain(|(name, _)| !name.is_empty());
        let kinds = (0..rules.items.len() as ItemKind)
            .flat_map(|kind| Self::names_of(rules, kind).into_iter().map(move |name| (name, kind)));
        Self {
            players,
            items: kinds.collect(),
            locations: LocationNames::default(),
            people: Vec::new(),
            mates: Vec::new(),
            points: b"ABC".into(),
        }
    }

    /// The first is the one that bots use, unless their phrasebook has another.
    pub fn names_of(rules: &Rules, kind: ItemKind) -> Vec<String> {
        let class = rules.item(kind).map_or("", |item| &item.class);
        let known: Vec<String> = nicknames(class).iter().map(|name| String::from(*name)).collect();
        if known.is_empty() { vec![words(class_words(class)).join(" ")] } else { known }
    }

    /// The start of a name counts as a slip, and only if it is the start of no other.
    pub(super) fn players_at<'a>(&'a self, typed: &'a [String]) -> impl Iterator<Item = NameMatch<PlayerId>> {
        let shortened = typed.first().filter(|start| start.chars().count() >= SHORTEST_NAME).and_then(|start| {
            let mut fitting =
                self.players.iter().filter(|(name, _)| name.starts_with(start.as_str())).map(|(_, id)| *id);
            let id = fitting.next()?;
            fitting.all(|other| other == id).then_some(NameMatch { named: id, length: 1, slips: 1 })
        });
        matches(&self.players, typed).chain(shortened)
    }

    /// The player whose name, or the start of whose name alone, `typed` starts with; and the words after it.
    pub fn player<'a>(&self, typed: &'a [String]) -> Option<(PlayerId, &'a [String])> {
        let best = self.players_at(typed).min_by_key(|found| (std::cmp::Reverse(found.length), found.slips))?;
        Some((best.named, &typed[best.length..]))
    }

    /// For each number of words that names any, the kinds of item that they best name.
    pub(super) fn items_at(&self, typed: &[String]) -> Vec<NameMatch<Vec<ItemKind>>> {
        let mut all: Vec<_> = matches(&self.items, typed).collect();
        all.sort_by_key(|found| (found.length, found.slips, found.named));
        let of_a_length = all.chunk_by(|a, b| a.length == b.length).map(|found| {
            let NameMatch { length, slips, .. } = found[0];
            let mut kinds: Vec<ItemKind> = found.iter().filter(|it| it.slips == slips).map(|it| it.named).collect();
            kinds.dedup();
            NameMatch { named: kinds, length, slips }
        });
        of_a_length.collect()
    }

    pub fn items_called(&self, name: &str) -> Vec<ItemKind> {
        self.items(&words(name))
    }

    /// The kinds of item that all of `typed` best names.
    pub fn items(&self, typed: &[String]) -> Vec<ItemKind> {
        self.items_at(typed).pop().filter(|found| found.length == typed.len()).map_or(Vec::new(), |found| found.named)
    }
}
