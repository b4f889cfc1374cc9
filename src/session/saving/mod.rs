//! Saved games. A save has a durable part, which every later release reads, and the exact state as a cache that only the
//! same build uses. `docs/saved-games.md` is the manual.

mod durable;
mod envelope;
mod error;
mod exact;
mod identity;
mod rebuild;

use std::borrow::Cow;

use self::durable::DurableSave;
use super::log::Input;
use super::{Session, SessionError, Settings};
use crate::jobs::SingleThread;
use crate::math::Millis;
use crate::replay::BUILD;
use crate::rules::Rules;

pub use error::SaveError;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct LoadOptions {
    /// Passes over the exact state. That is trusted once its checksum holds, so set this for a stranger's save.
    pub durable_only: bool,
    /// Takes a save that was made under other rules, as after a patch to the game.
    pub other_rules: bool,
}

/// How a session goes on from a save. All but the first mean from the durable part: the bots start with fresh minds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resumption {
    /// It gives the commands that the saved session would have given.
    Exact,
    /// The save has no exact state, or the options said to pass over it.
    DurableOnly,
    OtherBuild,
    /// The session's rules, limits, budgets or navigation are not those of the saved one.
    OtherSetup,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LoadReport {
    pub resumption: Resumption,
    /// Of the last snapshot before the save.
    pub time: Millis,
    /// Sections that had only baked navigation, which the durable part leaves out. The host removes and loads them again.
    pub empty_sections: usize,
}

impl Session {
    /// The session as bytes, for [`Self::load`].
    pub fn save(&self) -> Vec<u8> {
        envelope::seal(&DurableSave::of(self).to_json(), &exact::write(self))
    }

    /// Without the exact state, and so far smaller.
    pub fn save_durable(&self) -> Vec<u8> {
        envelope::seal(&DurableSave::of(self).to_json(), &[])
    }

    /// Replaces all that is in the session, and its seed, with a save of one on the same level. Handles are valid or stale
    /// as they were then. It empties the rewind window, and ends a recording that has any frames. After an error nothing
    /// has changed.
    pub fn load(&mut self, bytes: &[u8], options: LoadOptions) -> Result<LoadReport, SessionError> {
        let (json, exact) = envelope::unseal(bytes)?;
        let save = DurableSave::from_json(json)?;
        let rules = self.given_rules();
        let is_same_build = save.build == BUILD;
        save.level.check(self.world.level(), is_same_build)?;
        let has_same_rules = match identity::check_rules(&save.rules, &rules) {
            Err(error) if !options.other_rules => return Err(error.into()),
            outcome => outcome.is_ok(),
        };
        let settings = Settings { seed: save.seed, ..self.settings };
        let generations = save.generations;
        let mut report = LoadReport { resumption: Resumption::OtherSetup, time: save.time_ms, empty_sections: 0 };
        let mut resumed = None;
        if exact.is_empty() || options.durable_only {
            report.resumption = Resumption::DurableOnly;
        } else if !is_same_build {
            report.resumption = Resumption::OtherBuild;
        } else if has_same_rules {
            resumed = exact::read(self, settings, &save, exact)?;
        }
        (self.world, self.state) = match resumed {
            Some(resumed) => {
                report.resumption = Resumption::Exact;
                resumed
            }
            None => {
                let mut fresh = Self::create(&self.level, rules, settings, Box::new(SingleThread), self.is_early)?;
                report.empty_sections = fresh.rebuild(save).map_err(SaveError::from_refusal)?;
                (fresh.world, fresh.state)
            }
        };
        self.settings = settings;
        self.follow_state();
        self.window.forget();
        // Any other session keeps its own count, so that two which load one save do not go on to make the same handles.
        if self.has_repeatable_handles {
            self.generations.skip_to(generations);
        }
        // A movie's time cannot jump.
        self.recorder.iter_mut().filter(|it| it.is_running() && it.has_frames()).for_each(|recorder| recorder.stop());
        self.log(Input::Load(Cow::Borrowed(bytes), options));
        self.log(Input::Generations(self.generations.0));
        Ok(report)
    }

    /// Without any weapons that have been learned.
    fn given_rules(&self) -> Rules {
        Rules { weapons: *self.given_weapons, ..self.rules().clone() }
    }
}
