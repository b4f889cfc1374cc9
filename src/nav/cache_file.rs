//! One file for all of a level's modes. Modes that leave out different movers each have a section, which holds a saved
//! navigation. On most levels all the modes share one.

use std::collections::BTreeMap;

use super::cache::{self, CacheError};
use super::navigation::Navigation;
use super::profile::Profile;
use crate::level::Level;
use crate::math::Rng;

pub(crate) struct CacheFile<'a> {
    level: &'a Level,
    key: u64,
    /// By [`Navigation::cache_key`], so that the order in which they were built does not show.
    sections: BTreeMap<u64, &'a [u8]>,
}

impl<'a> CacheFile<'a> {
    /// How every such file starts, whichever version wrote it.
    pub const MAGIC: &'static [u8; 8] = cache::MAGIC;

    /// An empty one, for this player in any mode.
    pub fn new(level: &'a Level, profile: &Profile) -> Self {
        let any_mode = Profile { absent: Vec::new(), ..profile.clone() };
        // Mixed again, so that a lone saved navigation is never taken for a file of sections.
        let key = Rng::new(Navigation::cache_key(level, &any_mode), 1).bits();
        Self { level, key, sections: BTreeMap::new() }
    }

    pub fn from_bytes(level: &'a Level, profile: &Profile, bytes: &'a [u8]) -> Result<Self, CacheError> {
        let mut file = Self::new(level, profile);
        let mut rest = cache::unseal(file.key, bytes)?;
        while !rest.is_empty() {
            let (section, after) = postcard::take_from_bytes::<(u64, &[u8])>(rest).map_err(|_| CacheError::Damaged)?;
            file.sections.extend([section]);
            rest = after;
        }
        Ok(file)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        cache::seal(self.key, |mut bytes| {
            for (key, saved) in &self.sections {
                // As postcard lays out `(u64, &[u8])`, but copied in one go.
                bytes = postcard::to_extend(&(key, saved.len()), bytes).expect("a vector always has room");
                bytes.extend_from_slice(saved);
            }
            bytes
        })
    }

    /// Equal for two files exactly when they are for the same level and player.
    pub fn key(&self) -> u64 {
        self.key
    }

    /// What [`Navigation::to_bytes`] gave for this profile.
    pub fn get(&self, profile: &Profile) -> Option<&'a [u8]> {
        self.sections.get(&Navigation::cache_key(self.level, profile)).copied()
    }

    pub fn insert(&mut self, profile: &Profile, saved: &'a [u8]) {
        self.sections.insert(Navigation::cache_key(self.level, profile), saved);
    }
}
