//! A typed line as words, and the clauses that its punctuation makes of them.

use std::ops::Range;

use crate::chat::phrasebook::{Phrasebook, WordClass, WordId};
use crate::chat::words::{is_decimal_point, plain, slips};

/// A line with more is a speech and not an order.
const MOST_WORDS: usize = 40;

struct TypedClause {
    words: Range<usize>,
    is_question: bool,
}

pub struct TypedLine {
    pub words: Vec<String>,
    /// For each word, those of the phrasebook that it may be, and with how many slips.
    pub readings: Vec<Vec<(WordId, usize)>>,
    clauses: Vec<TypedClause>,
}

/// ":D" and "o/" would otherwise be read as defence and offence.
fn is_emoticon(chunk: &str) -> bool {
    let mut letters = chunk.chars().filter(|letter| letter.is_alphanumeric()).map(|letter| letter.to_ascii_lowercase());
    let face = letters.next().filter(|face| "dpo".contains(*face));
    face.is_some_and(|face| letters.all(|other| other == face)) && chunk.contains([':', ';', '=', '/', '\\', '_'])
}

impl TypedLine {
    /// `None` if it is too long.
    pub fn new(book: &Phrasebook, text: &str) -> Option<Self> {
        let text: String = plain(text).collect();
        let chunks = text.split_whitespace().map(|chunk| if chunk == "-" || is_emoticon(chunk) { "," } else { chunk });
        let letters: Vec<char> = chunks.flat_map(|chunk| chunk.chars().chain([' '])).chain(['.']).collect();
        let mut line = Self { words: Vec::new(), readings: Vec::new(), clauses: Vec::new() };
        let mut start = 0;
        for end in (0..letters.len()).filter(|at| ",;:.!?".contains(letters[*at]) && !is_decimal_point(&letters, *at)) {
            let first = line.words.len();
            let words = book.words(&letters[start..end].iter().collect::<String>());
            line.words.extend(words.into_iter().filter(|word| !book.is_of_class(word, WordClass::Ignored)));
            if line.words.len() > first {
                line.clauses.push(TypedClause { words: first..line.words.len(), is_question: false });
            }
            line.clauses.last_mut().into_iter().for_each(|clause| clause.is_question |= letters[end] == '?');
            start = end + 1;
        }
        if line.words.len() > MOST_WORDS {
            return None;
        }
        let vocabulary = &book.patterns.vocabulary;
        // A word that the phrasebook has is no slip for another.
        let readings = line.words.iter().map(|typed| match book.knows(typed) {
            true => {
                let meant = [typed].into_iter().chain(book.short_forms.get(typed).into_iter().flatten());
                meant.filter_map(|word| Some((*vocabulary.get(word)?, 0))).collect()
            }
            false => vocabulary.iter().filter_map(|(word, id)| Some((*id, slips(typed, word)?))).collect(),
        });
        line.readings = readings.collect();
        Some(line)
    }

    fn clause(&self, word: usize) -> &TypedClause {
        &self.clauses[self.clauses.partition_point(|clause| clause.words.end <= word)]
    }

    /// The words of the clause that a word is in.
    pub fn clause_of(&self, word: usize) -> Range<usize> {
        self.clause(word).words.clone()
    }

    pub fn is_in_question(&self, word: usize) -> bool {
        self.clause(word).is_question
    }
}
