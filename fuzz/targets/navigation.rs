//! Navigation caches. The input is a cache without its checksum, which is put back on.

use ringer::rules::Rules;

use super::{accepted, court, play};

pub fn cache(input: &[u8]) -> bool {
    let level = court::bare();
    let rules = Rules::quake3();
    let sealed = [input, &crc32fast::hash(input).to_le_bytes()].concat();
    accepted(level.load_navigation(&rules, &sealed)).map(|_| play::Match::new(&level, rules).tour()).is_some()
}

pub fn cache_seeds() -> Vec<Vec<u8>> {
    vec![court::cache().split_last_chunk::<4>().unwrap().0.into()]
}
