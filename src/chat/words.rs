//! Typed text as words, and matching them in spite of small slips.

/// Without colour codes (`^1`) or control characters.
pub fn plain(text: &str) -> impl Iterator<Item = char> {
    let mut letters = text.chars().peekable();
    std::iter::from_fn(move || {
        loop {
            match letters.next()? {
                '^' if letters.next_if(char::is_ascii_alphanumeric).is_some() => {}
                letter if letter.is_control() => return Some(' '),
                letter => return Some(letter),
            }
        }
    })
}

pub fn is_decimal_point(letters: &[char], at: usize) -> bool {
    let is_digit = |at: Option<usize>| at.and_then(|at| letters.get(at)).is_some_and(char::is_ascii_digit);
    letters[at] == '.' && is_digit(at.checked_sub(1)) && is_digit(Some(at + 1))
}

/// In lower case, split at all punctuation but apostrophes and decimal points, and after the number in "30s".
pub fn words(text: &str) -> Vec<String> {
    let letters: Vec<char> =
        plain(text).filter(|letter| !matches!(letter, '\'' | '’' | '`' | '´')).flat_map(char::to_lowercase).collect();
    let kept = letters
        .iter()
        .enumerate()
        .map(|(at, letter)| if letter.is_alphanumeric() || is_decimal_point(&letters, at) { *letter } else { ' ' });
    let kept: String = kept.collect();
    let parts = kept.split_whitespace().flat_map(|word| {
        let (number, rest) = word.split_at(word.find(char::is_alphabetic).unwrap_or(word.len()));
        [number, rest]
    });
    parts.filter(|part| !part.is_empty()).map(String::from).collect()
}

/// Whether it is `meant` with a key held down, as in "heeelp".
fn is_drawn_out(typed: &str, meant: &str) -> bool {
    let squeezed = |word: &str| {
        let mut letters: Vec<char> = word.chars().collect();
        letters.dedup();
        letters
    };
    typed.len() >= meant.len() + 2 && typed.chars().next() == meant.chars().next() && squeezed(typed) == squeezed(meant)
}

/// How many slips turn what was typed into `meant`, if few enough for its length. Short words are too near each other
/// to allow a wrong letter. Nor is another ending a slip, since it makes "he guards" or "he chased" of an order.
pub fn slips(typed: &str, meant: &str) -> Option<usize> {
    if typed == meant {
        return Some(0);
    }
    if is_drawn_out(typed, meant) {
        return Some(1);
    }
    if typed.len().abs_diff(meant.len()) > 2 {
        return None;
    }
    let same_start = typed.chars().next() == meant.chars().next();
    let same_end = typed.chars().last() == meant.chars().last();
    let same_letters =
        || typed.chars().all(|letter| meant.contains(letter)) && meant.chars().all(|letter| typed.contains(letter));
    let allowed = match meant.chars().count() {
        0..=2 => 0,
        4 if typed.chars().count() == 3 && same_start && same_end => 1,
        3..=4 => usize::from(same_letters()),
        9.. if same_end => 2,
        _ => usize::from(same_start),
    };
    let stem = |word: &'_ str| word.len() - word.chars().last().map_or(0, char::len_utf8);
    let typed_stem = &typed[..stem(typed)];
    let is_inflected = !same_end && (typed_stem == meant || typed_stem == &meant[..stem(meant)]);
    (allowed > 0 && !is_inflected).then(|| strsim::osa_distance(typed, meant)).filter(|count| *count <= allowed)
}

/// The length in words of the phrase with which `typed` starts, and the slips in it.
pub fn starts_with(typed: &[String], phrase: &str) -> Option<(usize, usize)> {
    phrase
        .split(' ')
        .try_fold((0, 0), |(length, total), meant| Some((length + 1, total + slips(typed.get(length)?, meant)?)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slips_are_forgiven_but_other_endings_are_not() {
        for (typed, meant) in [("gaurd", "guard"), ("hlp", "help"), ("heeelp", "help"), ("follo", "follow")] {
            assert_eq!(slips(typed, meant), Some(1), "{typed}");
        }
        for (typed, meant) in [("escorts", "escort"), ("chased", "chase"), ("attacked", "attacker"), ("got", "get")] {
            assert_eq!(slips(typed, meant), None, "{typed}");
        }
    }
}
