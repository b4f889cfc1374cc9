//! Finds a level's location names in typed words. People type any part of a name, in any order: "upper bridge" or just
//! "bridge" for "Bridges (Upper)".

use std::ops::Range;

use super::phrasebook::{Phrasebook, WordClass};
use super::words::slips;
use crate::level::NamedLocation;

/// The start or the end of a word stands for it, down to this many letters: "court" or "yard".
const SHORTEST_PART: usize = 4;
/// The most words in which people name a location.
const LONGEST_MENTION: usize = 6;
const COLOURS: [(WordClass, u32); 2] = [(WordClass::Red, 1), (WordClass::Blue, 2)];

struct LocationName {
    words: Vec<String>,
    /// The team whose colour is in it.
    team: Option<u32>,
    /// How many of its words are neither colours nor small.
    weight: usize,
}

/// In the order of the level's locations.
#[derive(Default)]
pub struct LocationNames(Vec<LocationName>);

/// The locations that a run of typed words could mean.
pub struct LocationMatch {
    pub span: Range<usize>,
    pub candidates: Vec<usize>,
    pub slips: usize,
}

fn team_of(book: &Phrasebook, word: &str) -> Option<u32> {
    COLOURS.iter().find(|(colour, _)| book.is_of_class(word, *colour)).map(|(_, team)| *team)
}

fn tells_nothing(book: &Phrasebook, word: &str) -> bool {
    team_of(book, word).is_some() || book.is_of_class(word, WordClass::Small)
}

/// Splits the colour off a word such as "blueflag".
fn without_joined_colour(book: &Phrasebook, word: String) -> Vec<String> {
    let mut cuts = word
        .char_indices()
        .map(|(at, _)| at)
        .filter(|at| (3..=word.len() - SHORTEST_PART.min(word.len())).contains(at));
    match cuts.find(|at| team_of(book, &word[..*at]).is_some()) {
        Some(at) => vec![word[..at].into(), word[at..].into()],
        None => vec![word],
    }
}

/// The slips with which a typed word stands for a word of a name.
fn stands_for(book: &Phrasebook, typed: &String, word: &str) -> Option<usize> {
    let is_part =
        |part: &str, whole: &str| part.len() >= SHORTEST_PART && (whole.starts_with(part) || whole.ends_with(part));
    let is_plural = typed.len() == word.len() + 1 && is_part(word, typed);
    match () {
        () if typed == word => Some(0),
        () if book.synonyms_of(typed).any(|other| other == word) => Some(1),
        () if book.knows(typed) => None,
        () if is_part(typed, word) || is_plural => Some(1),
        () => slips(typed, word),
    }
}

impl LocationNames {
    pub fn new(book: &Phrasebook, locations: &[NamedLocation]) -> Self {
        let name = |location: &NamedLocation| {
            let words: Vec<String> =
                book.words(&location.name).into_iter().flat_map(|word| without_joined_colour(book, word)).collect();
            let team = words.iter().find_map(|word| team_of(book, word));
            LocationName { team, weight: words.iter().filter(|word| !tells_nothing(book, word)).count(), words }
        };
        Self(locations.iter().map(name).collect())
    }

    /// Every run of words that are all in one name, but for small words within it.
    pub fn find(&self, book: &Phrasebook, typed: &[String]) -> Vec<LocationMatch> {
        let pieces: Vec<Vec<String>> = typed.iter().map(|word| without_joined_colour(book, word.clone())).collect();
        let is_small: Vec<bool> = typed.iter().map(|word| book.is_of_class(word, WordClass::Small)).collect();
        let tells: Vec<bool> = typed.iter().map(|word| !tells_nothing(book, word)).collect();
        let mut found: Vec<LocationMatch> = Vec::new();
        for (index, name) in self.0.iter().enumerate() {
            let best = |piece: &String| name.words.iter().filter_map(|word| stands_for(book, piece, word)).min();
            let costs: Vec<Option<usize>> = pieces.iter().map(|pieces| pieces.iter().map(best).sum()).collect();
            for start in (0..typed.len()).filter(|start| costs[*start].is_some()) {
                let run =
                    (start..typed.len()).take(LONGEST_MENTION).take_while(|at| costs[*at].is_some() || is_small[*at]);
                for last in run.filter(|last| costs[*last].is_some() && tells[start..=*last].contains(&true)) {
                    let span = start..last + 1;
                    let slips = costs[span.clone()].iter().flatten().sum();
                    match found.iter_mut().find(|other| other.span == span) {
                        Some(other) if other.slips == slips => other.candidates.push(index),
                        Some(other) if other.slips < slips => {}
                        Some(other) => *other = LocationMatch { span, candidates: vec![index], slips },
                        None => found.push(LocationMatch { span, candidates: vec![index], slips }),
                    }
                }
            }
        }
        found
    }

    /// Those that do not have the wrong team's colour, and of them the ones with the least else in their names.
    pub fn narrow(&self, candidates: &[usize], team: Option<u32>) -> Vec<usize> {
        let fits = |index: &&usize| team.zip(self.0[**index].team).is_none_or(|(wanted, own)| wanted == own);
        let least = candidates.iter().filter(fits).map(|index| self.0[*index].weight).min();
        candidates.iter().filter(fits).filter(|index| Some(self.0[**index].weight) == least).copied().collect()
    }
}
