//! Building navigation
//!
//! `ringer_session_create` builds the navmesh that it needs in one go. To keep a loading screen alive, first run a
//! survey, which is the same build done in slices; to skip the work next time, save the result and load it. Either way
//! the level then holds it, and sessions with the same player size, physics and mode start at once. In each of these
//! calls `rules` may be null, for Quake 3's. A loader, in the next section, does all of this for you on a thread.

use crate::ffi::boundary::guard::{self, Guarded, GuardedObject};
use crate::ffi::boundary::marshal::{self, Out, growable};
use crate::ffi::level::RingerLevel;
use crate::ffi::rules::{RingerRules, copy_rules};
use crate::ffi::status::*;
use crate::jobs::Jobs;
use crate::nav::{NavBuilder, Navigation};
use crate::session::SharedLevel;
use libc::{c_void, size_t};

/// A navmesh build that is under way. One caller at a time, which may be a thread of its own.
pub struct RingerSurvey(Guarded<HostSurvey>);

/// What a survey is made with.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RingerSurveySettings {
    pub size: u32,
    /// The threads that share the work, yours included: 1 to 64. The others work only during your calls, and end with
    /// the survey. They make no difference to the result. Default: 1.
    pub workers: u32,
}
growable!(RingerSurveySettings);

impl Default for RingerSurveySettings {
    fn default() -> Self {
        Self { size: 0, workers: 1 }
    }
}

pub(crate) struct HostSurvey {
    jobs: Box<dyn Jobs>,
    level: SharedLevel,
    /// `None` once the level has the navigation.
    builder: Option<NavBuilder>,
}

impl GuardedObject for RingerSurvey {
    type Value = HostSurvey;
    const NAME: &str = "survey";
    fn guarded(&self) -> &Guarded<HostSurvey> {
        &self.0
    }
}

impl HostSurvey {
    fn advance(&mut self, budget: u32) -> CallResult<f32> {
        let Some(builder) = &mut self.builder else { return Ok(1.0) };
        let built = builder
            .advance(&*self.jobs, budget.into())
            .map_err(|fault| Failure::new(RINGER_STATUS_BAD_LEVEL, fault))?;
        let Some(navigation) = built else { return Ok(builder.progress().min(1.0f32.next_down())) };
        self.level.adopt(navigation);
        self.builder = None;
        Ok(1.0)
    }
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_survey_settings_init(settings: *mut RingerSurveySettings, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { marshal::init(settings, size) }
}

/// Starts a build. If the level already has this navigation, there is nothing left to do. `settings` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_survey_create(
    level: *const RingerLevel,
    rules: *const RingerRules,
    settings: *const RingerSurveySettings,
    survey: *mut *mut RingerSurvey,
    error: *mut RingerError,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::create("survey", survey, error, || {
            let level = RingerLevel::at(level)?.shared.clone();
            let rules = copy_rules(rules)?;
            let jobs = crate::ffi::boundary::thread_pool::start(marshal::read_optional(settings)?.workers)?;
            let builder = level.built_navigation(&rules).is_none().then(|| level.begin_build(&rules));
            Ok(RingerSurvey(Guarded::new(HostSurvey { jobs, level, builder })))
        })
    }
}

/// Does about `budget` units of work, each roughly one sweep; 10,000 take some milliseconds. `progress` is told how
/// far it has come: from 0, never falling, to exactly 1 when the level has its navigation. How the work is sliced makes
/// no difference to the result.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_survey_advance(
    survey: *mut RingerSurvey,
    budget: u32,
    progress: *mut f32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(survey, |host| {
            Out::new("progress", progress)?.put(host.advance(budget)?);
            Ok(())
        })
    }
}

/// Frees the survey. If it is not finished, its work is lost.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_survey_destroy(survey: *mut RingerSurvey) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { guard::destroy(survey) }
}

/// Fetches the latest failure of a call on this survey.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_survey_get_error(survey: *const RingerSurvey, error: *mut RingerError) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe { guard::last_error(survey, error) }
}

/// Gives a number to name a cache by. It changes with the level, the rules that navigation depends on, and the version.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_cache_get_key(
    level: *const RingerLevel,
    rules: *const RingerRules,
    key: *mut u64,
    error: *mut RingerError,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call_without_object(error, || {
            let level = &RingerLevel::at(level)?.shared;
            let rules = copy_rules(rules)?;
            Out::new("key", key)?.put(Navigation::cache_key(level.world().level(), &level.profile(&rules)));
            Ok(())
        })
    }
}

/// Writes the level's navigation for these rules as bytes, as an output array: ask for the length first. Gives
/// `RINGER_STATUS_NOT_FOUND` if it has not been built. A session's own changes are no part of it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_cache_save(
    level: *const RingerLevel,
    rules: *const RingerRules,
    bytes: *mut c_void,
    capacity: u32,
    length: *mut u32,
    error: *mut RingerError,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call_without_object(error, || {
            let level = &RingerLevel::at(level)?.shared;
            let rules = copy_rules(rules)?;
            let built = level
                .built_navigation(&rules)
                .ok_or(Failure::not_found("the level has no navigation for these rules yet"))?;
            marshal::write_bytes((bytes, capacity), length, &built.to_bytes(level.world().level()))
        })
    }
}

/// Gives the level navigation that was saved. Bytes that are stale or damaged give `RINGER_STATUS_BAD_CACHE`: carry on,
/// and it is built afresh. Bots play the same with a loaded one as with a built one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_cache_load(
    level: *const RingerLevel,
    rules: *const RingerRules,
    bytes: *const c_void,
    length: size_t,
    error: *mut RingerError,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call_without_object(error, || {
            let loaded = RingerLevel::at(level)?
                .shared
                .load_navigation(&copy_rules(rules)?, marshal::read_bytes(bytes, length)?);
            loaded.map(drop).map_err(|fault| Failure::new(RINGER_STATUS_BAD_CACHE, fault))
        })
    }
}
