//! A loader's thread, and what passes between it and the host's.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
// Not parking_lot's, which keep data for each thread: see `os_thread`.
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::guard::catch_panic;
use super::os_thread::OsThread;
use crate::ffi::status::*;
use crate::jobs::Jobs;
use crate::level::{Level, Rounding};
use crate::rules::Rules;
use crate::session::{CacheFolder, NavigationLoad, SharedLevel};

pub(crate) enum LevelSource {
    Loaded(SharedLevel),
    Bsp { bytes: Vec<u8>, rounding: Rounding, shader_scripts: Vec<u8> },
}

pub(crate) struct LoadOrder {
    pub source: LevelSource,
    pub rules: Rules,
    pub cache: Option<CacheFolder>,
    pub name: String,
    pub jobs: Box<dyn Jobs>,
}

/// How far it has come with the latest rules.
#[derive(Clone, Copy, Default)]
pub(crate) struct LoadProgress {
    pub share: f32,
    pub is_ready: bool,
    pub is_finished: bool,
}

#[derive(Default)]
struct LoadState {
    /// Rules that the thread has yet to take up.
    new_rules: Option<Rules>,
    level: Option<SharedLevel>,
    progress: LoadProgress,
    /// Why there is no navigation for the latest rules.
    build_failure: Option<Failure>,
    /// Why the thread has ended.
    final_failure: Option<Failure>,
    notes: VecDeque<String>,
}

#[derive(Default)]
struct LoadShared {
    state: Mutex<LoadState>,
    changed: Condvar,
    cancelled: AtomicBool,
}

/// Any thread may use it. Dropping it stops the thread, and waits for that.
pub(crate) struct BackgroundLoad {
    shared: Arc<LoadShared>,
    thread: Mutex<Option<OsThread>>,
}

impl LoadState {
    fn outcome(&self) -> CallResult<LoadProgress> {
        self.final_failure.as_ref().or(self.build_failure.as_ref()).cloned().map_or(Ok(self.progress), Err)
    }
}

impl LoadShared {
    fn lock(&self) -> MutexGuard<'_, LoadState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn lock_when(&self, is_due: impl Fn(&LoadState) -> bool) -> MutexGuard<'_, LoadState> {
        self.changed.wait_while(self.lock(), |state| !is_due(state)).unwrap_or_else(PoisonError::into_inner)
    }

    fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    /// The thread's whole life. It ends only with a failure, of which being cancelled is one.
    fn work(&self, source: LevelSource, cache: Option<CacheFolder>, name: &str, jobs: &dyn Jobs) -> Failure {
        let level = match source {
            LevelSource::Loaded(level) => level,
            LevelSource::Bsp { bytes, rounding, shader_scripts } => {
                match Level::from_bsp_cancellable(&bytes, rounding, &|| self.is_cancelled()) {
                    Ok(_) if self.is_cancelled() => return cancelled(),
                    Ok(mut level) => {
                        level.read_shader_scripts(&shader_scripts);
                        SharedLevel::new(level)
                    }
                    Err(fault) => return Failure::new(RINGER_STATUS_BAD_LEVEL, fault),
                }
            }
        };
        self.lock().level = Some(level.clone());
        let mut load = NavigationLoad::new(level, cache, name);
        loop {
            let has_work = |state: &LoadState| state.new_rules.is_some() || !load.is_finished();
            let new_rules = self.lock_when(|state| has_work(state) || self.is_cancelled()).new_rules.take();
            let result = match new_rules {
                _ if self.is_cancelled() => return cancelled(),
                Some(rules) => {
                    load.set_rules(&rules);
                    Ok(())
                }
                None => load.advance(jobs),
            };
            self.publish(&mut load, result.err().map(|fault| Failure::new(RINGER_STATUS_BAD_LEVEL, fault)));
        }
    }

    fn publish(&self, load: &mut NavigationLoad, build_failure: Option<Failure>) {
        let mut state = self.lock();
        state.notes.extend(load.take_notes().iter().map(ToString::to_string));
        // Otherwise this is news of rules that the host has given up.
        if state.new_rules.is_none() {
            state.progress =
                LoadProgress { share: load.progress(), is_ready: load.is_ready(), is_finished: load.is_finished() };
            state.build_failure = build_failure;
        }
        if state.progress.is_finished {
            self.changed.notify_all();
        }
    }
}

fn cancelled() -> Failure {
    Failure::invalid("the loader is being destroyed")
}

impl BackgroundLoad {
    pub fn start(order: LoadOrder) -> CallResult<Self> {
        let LoadOrder { source, rules, cache, name, jobs } = order;
        let shared = Arc::new(LoadShared::default());
        shared.lock().new_rules = Some(rules);
        if let LevelSource::Loaded(level) = &source {
            shared.lock().level = Some(level.clone());
        }
        let theirs = shared.clone();
        let thread = OsThread::start(move || {
            let (Ok(failure) | Err(failure)) = catch_panic(|| theirs.work(source, cache, &name, &*jobs));
            theirs.lock().final_failure = Some(failure);
            theirs.changed.notify_all();
        });
        let thread =
            thread.map_err(|fault| Failure::invalid(format!("the system would not start a thread: {fault}")))?;
        Ok(Self { shared, thread: Mutex::new(Some(thread)) })
    }

    pub fn set_rules(&self, rules: Rules) {
        let mut state = self.shared.lock();
        state.new_rules = Some(rules);
        state.progress = LoadProgress::default();
        state.build_failure = None;
        self.shared.changed.notify_all();
    }

    pub fn poll(&self) -> CallResult<LoadProgress> {
        self.shared.lock().outcome()
    }

    pub fn wait(&self) -> CallResult {
        self.shared.lock_when(|state| state.progress.is_finished || state.final_failure.is_some()).outcome().map(drop)
    }

    pub fn level(&self) -> Option<SharedLevel> {
        self.shared.lock().level.clone()
    }

    pub fn take_note(&self) -> Option<String> {
        self.shared.lock().notes.pop_front()
    }

    /// Returns once the thread has ended.
    pub fn stop(&self) {
        self.shared.cancelled.store(true, Ordering::Relaxed);
        // With the lock held, so that the thread is not between looking at that flag and going to sleep.
        let state = self.shared.lock();
        self.shared.changed.notify_all();
        drop(state);
        drop(self.thread.lock().unwrap_or_else(PoisonError::into_inner).take());
    }
}

impl Drop for BackgroundLoad {
    fn drop(&mut self) {
        self.stop();
    }
}
