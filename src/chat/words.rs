//! Typed text as words, and matching them in spite of small slips.

/// Anything beyond this many words is a speech and not an order.
const MOST_WORDS: usize = 40;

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

/// In lower case, split at all punctuation but apostrophes and decimal points.
pub fn words(text: &str) -> Vec<String> {
    let letters: Vec<char> =
        plain(text).filter(|letter| !matches!(letter, '\'' | '’')).flat_map(char::to_lowercase).collect();
    let is_digit = |at: Option<usize>| at.and_then(|at| letters.get(at)).is_some_and(char::is_ascii_digit);
    let kept = letters.iter().enumerate().map(|(at, letter)| {
        let decimal_point = *letter == '.' && is_digit(at.checked_sub(1)) && is_digit(Some(at + 1));
        if letter.is_alphanumeric() || decimal_point { *letter } else { ' ' }
    });
    kept.collect::<String>().split_whitespace().take(MOST_WORDS).map(String::from).collect()
}

/// How many slips turn what was typed into `meant`, if few enough for its length. Short words are too near each other
/// to allow a wrong letter, but two may be swapped or one doubled.
fn slips(typed: &str, meant: &str) -> Option<usize> {
    let length = meant.chars().count();
    let count = if typed.len().abs_diff(meant.len()) <= 2 { strsim::osa_distance(typed, meant) } else { usize::MAX };
    let same_letters =
        || typed.chars().all(|letter| meant.contains(letter)) && meant.chars().all(|letter| typed.contains(letter));
    let allowed = match length {
        0..=2 => 0,
        3..=4 => usize::from(same_letters()),
        5..=8 => usize::from(typed.chars().next() == meant.chars().next()),
        _ => 2,
    };
    (count <= allowed).then_some(count)
}

/// The length in words of the phrase with which `typed` starts, and the slips in it.
pub fn starts_with(typed: &[String], phrase: &str) -> Option<(usize, usize)> {
    phrase
        .split(' ')
        .try_fold((0, 0), |(length, total), meant| Some((length + 1, total + slips(typed.get(length)?, meant)?)))
}

/// Of the phrases with which `typed` starts, the longest, and then the best spelt: its meaning, and the words after it.
pub fn longest<'a, 'b, T>(
    typed: &'a [String],
    phrases: impl IntoIterator<Item = (&'b str, T)>,
) -> Option<(T, &'a [String])> {
    let matches = phrases.into_iter().filter_map(|(phrase, meaning)| Some((starts_with(typed, phrase)?, meaning)));
    let ((length, _), meaning) = matches.min_by_key(|((length, slips), _)| (std::cmp::Reverse(*length), *slips))?;
    Some((meaning, &typed[length..]))
}

/// A table of meanings, each with its phrases between bars.
pub fn look_up<'a, T: Copy>(typed: &'a [String], table: &[(&str, T)]) -> Option<(T, &'a [String])> {
    longest(typed, table.iter().flat_map(|(phrases, meaning)| phrases.split('|').map(|phrase| (phrase, *meaning))))
}

/// Without any of these phrases at its start.
pub fn skip<'a>(mut typed: &'a [String], phrases: &str) -> &'a [String] {
    while let Some(((), rest)) = look_up(typed, &[(phrases, ())]) {
        typed = rest;
    }
    typed
}

/// Without any of these phrases at its end.
pub fn trim<'a>(mut typed: &'a [String], phrases: &str) -> &'a [String] {
    let ends = |typed: &[String], at: &usize| {
        look_up(&typed[*at..], &[(phrases, ())]).is_some_and(|((), rest)| rest.is_empty())
    };
    while let Some(at) = (typed.len().saturating_sub(4)..typed.len()).find(|at| ends(typed, at)) {
        typed = &typed[..at];
    }
    typed
}
