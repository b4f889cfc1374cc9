//! The session's recorder, and what a host tells it besides snapshots.

use std::borrow::Cow;
use std::path::PathBuf;

use super::changes::{self, WorldChange};
use super::log::Input;
use super::rewind::JournalRecord;
use super::{ChatScope, Session, SessionError, validate};
use crate::brain::{Bot, Knowledge};
use crate::frame::{Belief, Explanation, PlayerId};
use crate::math::Vec3;
use crate::replay::{
    About, FrameInput, LevelGeometry, Phase, RecordedBot, RecordedObstacle, Recorder, ReplayEvent, ReplayEventKind,
    Sink,
};

#[derive(Clone, Debug, PartialEq)]
pub struct RecordingSettings {
    /// Without one, the bytes wait to be drained.
    pub path: Option<PathBuf>,
    /// The recording ends if more than this are left waiting.
    pub most_waiting: usize,
    pub exact_log: bool,
    pub map: String,
    /// In milliseconds since 1970, or 0.
    pub started_at: i64,
    /// See [`About::host_axes`].
    pub host_axes: [Vec3; 3],
}

impl Default for RecordingSettings {
    fn default() -> Self {
        let host_axes = Vec3::AXES;
        Self { path: None, most_waiting: 64 << 20, exact_log: false, map: String::new(), started_at: 0, host_axes }
    }
}

/// Without Quake's colour codes, such as `^1`.
fn uncoloured(text: &str) -> Cow<'_, str> {
    let Some((plain, rest)) = text.split_once('^') else { return text.into() };
    let parts = rest.split('^').flat_map(|part| match part.strip_prefix(|code: char| code.is_ascii_alphanumeric()) {
        Some(after) => ["", after],
        None => ["^", part],
    });
    [plain].into_iter().chain(parts).collect()
}

impl RecordedBot for (&Bot, &Knowledge) {
    fn player(&self) -> PlayerId {
        self.0.player()
    }

    fn explanation(&self) -> Explanation {
        self.0.explain(self.1)
    }

    fn path(&self) -> impl Iterator<Item = Vec3> {
        self.0.way_ahead()
    }

    fn beliefs(&self) -> impl Iterator<Item = Belief> {
        self.0.beliefs(self.1)
    }
}

impl Session {
    /// Every snapshot from now on is a frame of the movie.
    pub fn start_recording(&mut self, settings: RecordingSettings) -> Result<(), SessionError> {
        let RecordingSettings { path, most_waiting, exact_log, map, started_at, host_axes } = settings;
        let refuse = |why: &str| Err(SessionError::Invalid(why.into()));
        match &self.recorder {
            Some(recorder) if recorder.is_running() => return refuse("the session is recording already"),
            Some(recorder) if recorder.waiting() > 0 => return refuse("the last recording has yet to be drained"),
            _ if exact_log && !self.pristine => {
                return refuse("an exact log must start before the session's first bot, path, snapshot or step");
            }
            _ => {}
        }
        validate::check_text("the map's name", map.as_bytes())?;
        let fog = self.world.level().smoke().into();
        let about = About { map, started_at, host_axes, fog, ..About::of(self.rules()) };
        let sink = path.map_or_else(|| Ok(Sink::polled(most_waiting)), |path| Sink::file(&path))?;
        let shape = LevelGeometry::of(&self.world);
        let log_start = exact_log.then(|| self.log_start());
        let recorder = Recorder::start(sink, &about, &shape, self.settings.max_players, log_start.as_deref())?;
        self.recorder.insert(recorder).log(&Input::Generations(self.generations.0));
        Ok(())
    }

    /// The latest, which stays after it has stopped: to pause, stop, drain or question.
    pub fn recorder(&mut self) -> Option<&mut Recorder> {
        self.recorder.as_mut()
    }

    /// For every recording, those that start later too.
    pub(super) fn record_name(&mut self, player: PlayerId, name: &str) {
        self.state.captions.set_name(player, &uncoloured(name));
    }

    pub fn record_phase(&mut self, phase: Phase) {
        self.window.keep_change(&JournalRecord::Phase(phase));
        self.state.captions.phase = phase;
    }

    /// What is said to one player is private, and is left out. So is a line for which there is no room.
    pub(super) fn record_chat(&mut self, speaker: PlayerId, scope: ChatScope, text: &str) {
        let kind = match scope {
            ChatScope::All => ReplayEventKind::CHAT,
            ChatScope::Team => ReplayEventKind::TEAM_CHAT,
            ChatScope::Player(_) => return,
        };
        let position = self.state.snapshot.player_in_game(speaker).map_or(Vec3::ZERO, |player| player.body.origin);
        let _ = self.note(&ReplayEvent {
            kind,
            player: Some(speaker),
            position,
            text: uncoloured(text),
            ..ReplayEvent::default()
        });
    }

    /// An event of the host's own, whose `text` is its name. It belongs to the next frame, whatever its time and kind.
    pub fn record_event(&mut self, event: ReplayEvent) -> Result<(), SessionError> {
        validate::check_point("the event's position", event.position)?;
        validate::check_point("the event's rotation", event.rotation)?;
        self.note(&ReplayEvent { kind: ReplayEventKind::HOST, ..event })
    }

    fn note(&mut self, event: &ReplayEvent) -> Result<(), SessionError> {
        event.player.map_or(Ok(()), |id| validate::check_player_id("the player", id, &self.settings))?;
        validate::check_text("the event's name", event.text.as_bytes())?;
        validate::check_text("the event's payload", &event.payload)?;
        let fits =
            self.window.has_room() && self.recorder.as_mut().is_none_or(|recorder| recorder.queue_repeatable(event));
        fits.then(|| self.window.note(event)).ok_or(SessionError::Full("events before the next snapshot"))
    }

    /// Of the snapshot that has just been taken in, whose last so many events are new.
    pub(super) fn record_frame(&mut self, fresh_events: usize) {
        let Some(recorder) = &mut self.recorder else { return };
        let snapshot = &self.state.snapshot;
        let captions = &self.state.captions;
        let shot =
            FrameInput { snapshot, fresh_events: &snapshot.events[snapshot.events.len() - fresh_events..], captions };
        let obstacles = self.state.changes.iter().filter_map(|(handle, change)| match change {
            WorldChange::BoxObstacle(bounds) => Some((changes::key(handle), RecordedObstacle::Box(*bounds))),
            WorldChange::ShapedObstacle(points) => Some((changes::key(handle), RecordedObstacle::Points(points))),
            _ => None,
        });
        recorder.set_scenery(obstacles, self.state.overlay.removed_solids());
        recorder.frame(&shot, self.state.bots.iter().map(|(_, bot)| (bot, &*self.knowledge)));
    }
}
