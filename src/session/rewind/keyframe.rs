//! A session's whole state in a rewind window. It is kept as bytes, which unlike a clone can go into memory that is
//! already there, and as references to what seldom changes.

use std::sync::Arc;

use serde::Serialize;

use super::journal::{JournalOffset, encode};
use crate::brain::Tuning;
use crate::chat::Phrasebook;
use crate::collision::World;
use crate::nav::{Navigation, Overlay};
use crate::replay::RecorderMark;
use crate::session::{Handle, Session, State};

/// The parts of the state that are shared and not copied.
pub struct SharedState {
    world: Arc<World>,
    /// By class.
    navigations: Vec<Arc<Navigation>>,
    tunings: Vec<(Handle, Arc<Tuning>)>,
    phrasebook: Arc<Phrasebook>,
}

pub struct Keyframe {
    /// Of its record in the journal.
    pub offset: JournalOffset,
    shared: Arc<SharedState>,
    /// The size of the navmeshes that it alone keeps, now that the session has gone on to change a copy.
    pub navigation_bytes: usize,
    /// The count of handles.
    pub generations: u64,
    pub recording: Option<RecorderMark>,
}

macro_rules! fields_besides_overlays {
    ($($field:ident),+) => {
        impl State {
            fn without_overlays(&self) -> impl Serialize {
                let Self { overlay: _, class_overlays: _, $($field),+ } = self;
                ($($field),+)
            }

            fn read(bytes: &[u8], overlay: Overlay, class_overlays: Vec<Overlay>) -> postcard::Result<(Self, &[u8])> {
                let (($($field),+), rest) = postcard::take_from_bytes(bytes)?;
                Ok((Self { overlay, class_overlays, $($field),+ }, rest))
            }
        }
    };
}

#[rustfmt::skip]
fields_besides_overlays!(
    snapshot, submitted, thought_at, scoreboard, radio, chat, bots, seats, commands, paths, changes, pool, captions,
    weapon_learner, movement_check, calibrator
);

impl State {
    fn tunings(&self) -> impl Iterator<Item = (Handle, &Arc<Tuning>)> {
        self.bots.iter().filter_map(|(handle, bot)| Some((handle, bot.shared_tuning()?)))
    }

    fn navigations(&self) -> impl Iterator<Item = &Arc<Navigation>> {
        self.all_overlays().map(Overlay::navigation)
    }
}

impl SharedState {
    fn of(Session { world, state, .. }: &Session) -> Self {
        Self {
            world: world.clone(),
            navigations: state.navigations().cloned().collect(),
            tunings: state.tunings().map(|(bot, tuning)| (bot, tuning.clone())).collect(),
            phrasebook: state.chat.shared_phrasebook().clone(),
        }
    }

    fn is_current(&self, Session { world, state, .. }: &Session) -> bool {
        let tunings = self.tunings.iter().map(|(bot, tuning)| (*bot, Arc::as_ptr(tuning)));
        Arc::ptr_eq(&self.world, world)
            && Arc::ptr_eq(&self.phrasebook, state.chat.shared_phrasebook())
            && self.navigations.iter().map(Arc::as_ptr).eq(state.navigations().map(Arc::as_ptr))
            && tunings.eq(state.tunings().map(|(bot, tuning)| (bot, Arc::as_ptr(tuning))))
    }
}

impl Keyframe {
    /// Appends the session's bytes to `out`.
    pub fn write(session: &mut Session, offset: JournalOffset, previous: Option<&Self>, out: &mut Vec<u8>) -> Self {
        session.state.all_overlays().for_each(|overlay| encode(&overlay.without_navigation(), out));
        encode(&session.state.without_overlays(), out);
        let recorder = session.recorder.as_mut().filter(|recorder| recorder.is_running());
        let recording = recorder.map(|recorder| recorder.write_state(out));
        let unchanged = previous.map(|it| &it.shared).filter(|shared| shared.is_current(session));
        let shared = unchanged.cloned().unwrap_or_else(|| Arc::new(SharedState::of(session)));
        Self { offset, shared, navigation_bytes: 0, generations: session.generations.0, recording }
    }

    /// Notes which of its navmeshes the next keyframe no longer has.
    pub fn count_navigation(&mut self, next: &Self) {
        let pairs = self.shared.navigations.iter().zip(&next.shared.navigations);
        self.navigation_bytes = pairs.filter(|(own, next)| !Arc::ptr_eq(own, next)).map(|(own, _)| own.bytes()).sum();
    }

    /// The world and the state, and the rest of the bytes, which are the recorder's.
    pub fn read<'a>(&self, mut bytes: &'a [u8]) -> postcard::Result<(Arc<World>, State, &'a [u8])> {
        let SharedState { world, navigations, tunings, phrasebook } = &*self.shared;
        let mut overlays = Vec::new();
        for navigation in navigations {
            let overlay;
            (overlay, bytes) = Overlay::read_with(navigation.clone(), bytes)?;
            overlays.push(overlay);
        }
        let (mut state, rest) = State::read(bytes, overlays.remove(0), overlays)?;
        for (bot, tuning) in tunings {
            state.bots.get_mut(*bot).into_iter().for_each(|bot| bot.reattach_tuning(tuning.clone()));
        }
        state.chat.reattach_phrasebook(phrasebook.clone());
        Ok((world.clone(), state, rest))
    }
}
