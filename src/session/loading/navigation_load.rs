//! The work of a loader, in slices, so that whoever runs it can stop or change the rules between any two.

use super::cached_level::{CacheNote, CachedLevel};
use super::folder::CacheFolder;
use crate::jobs::{Jobs, SingleThread};
use crate::nav::{BuildError, NavBuilder, Profile};
use crate::rules::Rules;
use crate::session::shared_level::SharedLevel;

/// The work in a slice of a build: a few milliseconds.
const SLICE: u64 = 4000;

/// Gives a level the navigation that a session needs, and then completes the cache's file with the level's other modes.
pub(crate) struct NavigationLoad {
    level: SharedLevel,
    cache: Option<CachedLevel>,
    /// One for each different way of moving that the rules have.
    wanted: Vec<Profile>,
    /// What is left to do: some of `wanted`, and then those in other modes.
    queue: Vec<Profile>,
    /// For the first in the queue.
    builder: Option<NavBuilder>,
}

impl NavigationLoad {
    /// `name` starts the names of the level's files in the cache.
    pub fn new(level: SharedLevel, cache: Option<CacheFolder>, name: &str) -> Self {
        let cache = cache.map(|folder| CachedLevel::new(folder, name));
        Self { level, cache, wanted: Vec::new(), queue: Vec::new(), builder: None }
    }

    /// A build that is under way goes on if it is still the first thing to do.
    pub fn set_rules(&mut self, rules: &Rules) {
        let classes = (0..=rules.classes.len() as u8).map(|class| rules.class(class).movement);
        let wanted = distinct(classes.map(|movement| self.level.profile(&Rules { movement, ..rules.clone() })));
        if wanted == self.wanted && !self.is_finished() {
            return;
        }
        let level = self.level.world().level();
        let missing = wanted.iter().filter(|profile| self.level.navigation_for(profile).is_none()).cloned();
        let other_modes = level
            .known_modes()
            .flat_map(|mode| wanted.iter().map(move |profile| profile.in_mode(level, &mode)))
            .filter(|profile| self.cache.is_some() && !wanted.contains(profile));
        let queue = distinct(missing.chain(other_modes));
        if queue.first() != self.queue.first() {
            self.builder = None;
        }
        self.wanted = wanted;
        self.queue = queue;
    }

    /// Whether a session with these rules would start at once.
    pub fn is_ready(&self) -> bool {
        self.queue.first().is_none_or(|next| !self.wanted.contains(next))
    }

    pub fn is_finished(&self) -> bool {
        self.queue.is_empty()
    }

    /// From 0 to 1, which it is once it is ready.
    pub fn progress(&self) -> f32 {
        if self.is_ready() {
            return 1.0;
        }
        let left = self.queue.iter().filter(|profile| self.wanted.contains(profile)).count() as f32;
        let begun = self.builder.as_ref().map_or(0.0, NavBuilder::progress);
        (1.0 - (left - begun) / self.wanted.len() as f32).min(1.0f32.next_down())
    }

    pub fn take_notes(&mut self) -> Vec<CacheNote> {
        self.cache.as_mut().map(|cache| std::mem::take(&mut cache.notes)).unwrap_or_default()
    }

    /// Does one slice. After an error there is nothing left to do.
    pub fn advance(&mut self, jobs: &dyn Jobs) -> Result<(), BuildError> {
        let is_wanted = !self.is_ready();
        let Some(builder) = &mut self.builder else {
            self.begin_next();
            return Ok(());
        };
        let Some(built) = builder.advance(jobs, SLICE).transpose() else { return Ok(()) };
        self.builder = None;
        self.queue.remove(0);
        match built {
            Ok(navigation) => {
                if self.cache.as_mut().is_some_and(|cache| !cache.store(self.level.world().level(), &navigation)) {
                    self.queue.retain(|profile| self.wanted.contains(profile));
                }
                if is_wanted {
                    self.level.adopt(navigation);
                }
            }
            Err(fault) if is_wanted => {
                self.queue.clear();
                return Err(fault);
            }
            // Whoever plays that mode will be told.
            Err(_) => {}
        }
        Ok(())
    }

    /// Takes the first in the queue from the cache, or else starts to build it.
    fn begin_next(&mut self) {
        let Some(profile) = self.queue.first() else { return };
        let level = self.level.world().level();
        let needs_build = if self.wanted.contains(profile) {
            let loaded = self.cache.as_mut().and_then(|cache| cache.load(level, profile));
            loaded.map(|navigation| self.level.adopt(navigation)).is_none()
        } else {
            self.cache.as_ref().is_some_and(|cache| cache.lacks_mode(level, profile))
        };
        if needs_build {
            self.builder = Some(NavBuilder::new(self.level.world(), profile));
        } else {
            self.queue.remove(0);
        }
    }
}

fn distinct(profiles: impl Iterator<Item = Profile>) -> Vec<Profile> {
    let mut kept = Vec::new();
    for profile in profiles {
        if !kept.contains(&profile) {
            kept.push(profile);
        }
    }
    kept
}

/// Gives the level its navigation for these rules, and leaves that in the cache for all of the level's modes, as a
/// host's loader does. `name` starts the file's name.
pub fn prepare(
    level: &SharedLevel,
    rules: &Rules,
    cache: &CacheFolder,
    name: &str,
) -> Result<Vec<CacheNote>, BuildError> {
    let mut load = NavigationLoad::new(level.clone(), Some(cache.clone()), name);
    load.set_rules(rules);
    while !load.is_finished() {
        load.advance(&SingleThread)?;
    }
    Ok(load.take_notes())
}
