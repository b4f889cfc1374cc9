//! How a language writes its letters where only ASCII can be typed or shown.

use std::collections::BTreeMap;

/// By the letter in lower case.
#[derive(Clone, Debug, Default)]
pub struct Letters(pub BTreeMap<char, String>);

impl Letters {
    /// With each of these letters in its other spelling. A capital stays one.
    pub fn respell(&self, text: &str) -> String {
        let mut spelt = String::with_capacity(text.len());
        for letter in text.chars() {
            let small = letter.to_lowercase().next().unwrap_or(letter);
            match self.0.get(&small) {
                None => spelt.push(letter),
                Some(other) if small == letter => spelt.push_str(other),
                Some(other) => {
                    let mut letters = other.chars();
                    spelt.extend(letters.next().into_iter().flat_map(char::to_uppercase).chain(letters));
                }
            }
        }
        spelt
    }
}
