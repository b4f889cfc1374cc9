//! One game's bots and paths. A session owns all that changes, and runs the frame.

mod bots;
mod calibration;
mod changes;
mod chat;
mod control;
mod crowd;

mod error;

mod factions;
mod handles;
mod learning;
mod log;
mod orders;
mod paths;
mod places;
mod recording;
mod rewind;
mod validate;

mod loading;
mod saving;
mod sections;
mod shared_level;
mod think;
mod upkeep;
mod verify;
#[cfg(test)]
mod version_1_tests;

use std::borrow::Cow;
use std::sync::Arc;

use self::handles::{Generations, Slots};
use self::log::Input;
use self::paths::HostPaths;
use self::think::ClassContext;
use crate::brain::{Bot, Knowledge, Radio, Scoreboard, SnapshotIndex};
use crate::chat::Chat;
use crate::collision::{Scene, World};
use crate::frame::{Command, PlayerId, Snapshot};
use crate::jobs::{Jobs, SingleThread};
use crate::learning::{Calibrator, MovementCheck, WeaponLearner, Weapons};
use crate::math::{Millis, Rng};
use crate::nav::{Overlay, PositionPool};
use crate::replay::{MatchLabels, Recorder, RecorderCheckpoint};
use crate::rules::Rules;

pub(crate) use crate::brain::WalkerState;
pub use crate::brain::{BotSettings, Personality};
pub use crate::chat::ChatScope;
pub use crate::learning::{Calibration, MeasuredRule, Measurement};
pub use calibration::calibrate;
pub use changes::MAX_SHAPE_POINTS;
pub(crate) use crowd::{CrowdAgent, CrowdBatch, CrowdMove};
pub use error::SessionError;
pub use handles::Handle;
pub use learning::Learning;
pub(crate) use loading::NavigationLoad;
pub use loading::{CacheFolder, CacheNote, prepare};
pub(crate) use places::{FoundPlace, MAX_PLACE_POINTS, PlaceRequest};
pub use recording::RecordingSettings;
pub use rewind::{RewindSettings, Rewound};
pub use saving::{LoadOptions, LoadReport, Resumption, SaveError};
pub use sections::NavigationStatus;
pub use shared_level::SharedLevel;
pub use verify::{Difference, Verdict, verify};

pub const MAX_PLAYERS: usize = 4096;
pub const MAX_PATHS: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Settings {
    pub seed: u64,
    /// Players' ids are below this.
    pub max_players: usize,
    /// The most paths that the host can hold at once.
    pub max_paths: usize,
    /// Work for the host's paths in each step. An ordinary path takes about 50; a unit is roughly 20 ns.
    pub path_budget: u32,
    /// Work for building and changing navigation, in each step. A unit is roughly one sweep.
    pub rebuild_budget: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self { seed: 1, max_players: 64, max_paths: 256, path_budget: 50_000, rebuild_budget: 5000 }
    }
}

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct BotCommand {
    pub bot: Handle,
    pub player: PlayerId,
    pub command: Command,
}

/// Two sessions that are given the same calls make equal commands, although their handles differ.
impl PartialEq for BotCommand {
    fn eq(&self, other: &Self) -> bool {
        (self.bot.index(), self.player, self.command) == (other.bot.index(), other.player, other.command)
    }
}

/// Everything that changes, as plain data.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
struct State {
    /// The latest, in a fixed order, with every event that the bots have not yet been shown.
    snapshot: Snapshot,
    submitted: bool,
    /// The time of the last snapshot that the bots thought about.
    thought_at: Option<Millis>,
    scoreboard: Scoreboard,
    radio: Radio,
    chat: Chat,
    bots: Slots<Bot>,
    /// By player: its bot, or null.
    seats: Vec<Handle>,
    commands: Vec<BotCommand>,
    /// For class 0, which the host's own paths use too, and for the others.
    overlay: Overlay,
    class_overlays: Vec<Overlay>,
    paths: HostPaths,
    changes: Slots<changes::WorldChange>,
    pool: PositionPool,
    captions: MatchLabels,
    weapon_learner: Option<Box<WeaponLearner>>,
    movement_check: Option<Box<MovementCheck>>,
    calibrator: Option<Box<Calibrator>>,
}

/// A session's state at one moment.
#[derive(Clone)]
pub struct Checkpoint {
    /// Tells the session that it came from.
    owner: Arc<Weapons>,
    world: Arc<World>,
    state: State,
    /// Loading a saved game changes it.
    seed: u64,
    /// How far the recording had got.
    mark: Option<RecorderCheckpoint>,
}

pub struct Session {
    /// As the session began, which is where loading a saved game starts from.
    level: SharedLevel,
    /// The level, with the solids of the sections that are loaded.
    world: Arc<World>,
    /// Its weapons are those of the state, which may have been learned.
    knowledge: Arc<Knowledge>,
    given_weapons: Arc<Weapons>,
    settings: Settings,
    state: State,
    generations: Generations,
    has_repeatable_handles: bool,
    /// Nothing has been done with it yet, so an exact log can still start.
    pristine: bool,
    /// It began with no navigation, and builds that as it plays.
    is_early: bool,
    recorder: Option<Recorder>,
    window: rewind::RewindWindow,
    // What follows changes only speed.
    jobs: Box<dyn Jobs>,
    /// By class.
    classes: Vec<ClassContext>,
    index: SnapshotIndex,
    validator: validate::Validator,
}

impl Session {
    /// Builds the level's navigation first, if it has none for these rules.
    pub fn new(level: &SharedLevel, rules: Rules, settings: Settings) -> Result<Self, SessionError> {
        Self::with_jobs(level, rules, settings, Box::new(SingleThread))
    }

    /// `jobs` shares out that build, and each frame's bots.
    pub fn with_jobs(
        level: &SharedLevel,
        rules: Rules,
        settings: Settings,
        jobs: Box<dyn Jobs>,
    ) -> Result<Self, SessionError> {
        Self::create(level, rules, settings, jobs, false)
    }

    /// Does not wait for navigation that the level lacks. The session builds its own, within each step's
    /// `rebuild_budget`, and the tiles round the players first.
    pub fn starting_early(
        level: &SharedLevel,
        rules: Rules,
        settings: Settings,
        jobs: Box<dyn Jobs>,
    ) -> Result<Self, SessionError> {
        let is_early = level.built_navigation(&rules).is_none();
        Self::create(level, rules, settings, jobs, is_early)
    }

    fn create(
        level: &SharedLevel,
        rules: Rules,
        settings: Settings,
        jobs: Box<dyn Jobs>,
        is_early: bool,
    ) -> Result<Self, SessionError> {
        validate::check_settings(&settings)?;
        let classes = (0..=rules.classes.len() as u8)
            .map(|class| ClassContext::new(level, &rules, class, settings.max_players, (&*jobs, is_early)));
        let (classes, mut overlays): (Vec<ClassContext>, Vec<_>) = classes.collect::<Result<_, _>>()?;
        let mut scoreboard = Scoreboard::new(settings.max_players);
        scoreboard.factions = rules.factions.clone();
        let state = State {
            snapshot: Snapshot::with_room_for(settings.max_players),
            submitted: false,
            thought_at: None,
            scoreboard,
            radio: Radio::new(settings.max_players),
            chat: Chat::new(settings.max_players, Rng::new(settings.seed, u64::MAX - 1)),
            bots: Slots::new(settings.max_players),
            seats: vec![Handle::default(); settings.max_players],
            commands: Vec::with_capacity(settings.max_players),
            overlay: overlays.remove(0),
            class_overlays: overlays,
            paths: HostPaths::new(&settings, classes.len()),
            changes: Slots::new(changes::MAX_CHANGES),
            pool: PositionPool::new(Rng::new(settings.seed, u64::MAX)),
            captions: MatchLabels::default(),
            weapon_learner: None,
            movement_check: None,
            calibrator: None,
        };
        Ok(Self {
            level: level.clone(),
            world: level.world().clone(),
            knowledge: classes[0].knowledge.clone(),
            given_weapons: Arc::new(rules.weapons),
            settings,
            state,
            generations: Generations::unique(),
            has_repeatable_handles: false,
            pristine: true,
            is_early,
            recorder: None,
            window: rewind::RewindWindow::default(),
            jobs,
            classes,
            index: SnapshotIndex::new(level.world().level(), settings.max_players),
            validator: validate::Validator::default(),
        })
    }

    /// Has the same calls give the same handles, for a game that compares them between machines. A handle from another
    /// such session may then be taken for one of this session's. It must come before any other call.
    pub fn use_repeatable_handles(&mut self) -> Result<(), SessionError> {
        if !self.pristine || self.recorder.is_some() {
            return Err(SessionError::Invalid("repeatable handles must be asked for before any other call".into()));
        }
        self.generations = Generations::default();
        self.has_repeatable_handles = true;
        Ok(())
    }

    /// With any weapons that have been learned.
    pub fn rules(&self) -> &Rules {
        &self.knowledge.rules
    }

    /// Of the latest snapshot.
    pub fn time(&self) -> Millis {
        self.state.snapshot.time
    }

    pub fn world(&self) -> &Arc<World> {
        &self.world
    }

    /// The fixed level and its sections, less what has been destroyed in this session.
    pub fn scene(&self) -> Scene<'_> {
        Scene { removed: self.state.overlay.removed_solids(), ..self.world.scene() }
    }

    pub fn overlay(&self) -> &Overlay {
        &self.state.overlay
    }

    /// Takes the game's state for the next step. A snapshot that is refused changes nothing.
    pub fn submit(&mut self, snapshot: &Snapshot) -> Result<(), SessionError> {
        let checked = self.check(snapshot);
        // A rewind goes back to before the snapshot was logged.
        if checked.is_ok() {
            self.keep_rewind_point(snapshot.time);
        }
        self.log(Input::Submit(Cow::Borrowed(snapshot)));
        checked?;
        self.keep_events(snapshot);
        validate::copy_in_order(snapshot, &mut self.state.snapshot);
        self.state.submitted = true;
        self.record_frame(snapshot.events.len());
        Ok(())
    }

    fn check(&mut self, snapshot: &Snapshot) -> Result<(), SessionError> {
        let held = &self.state.snapshot;
        if self.state.submitted && snapshot.time < held.time {
            return Err(SessionError::TimeRanBackwards { from: held.time, to: snapshot.time });
        }
        self.validator.check(snapshot, &self.settings, &self.knowledge.rules, self.world.level())
    }

    /// Serves paths and, if time has moved on since the last step, has the bots think.
    pub fn step(&mut self) {
        self.log(Input::Step);
        self.upkeep();
        let State { snapshot, submitted, thought_at, .. } = &self.state;
        if *submitted && *thought_at != Some(snapshot.time) {
            self.think();
            self.log_commands();
        }
    }

    /// One for each bot whose player was in the last snapshot that was thought about, by player.
    pub fn commands(&self) -> &[BotCommand] {
        &self.state.commands
    }

    pub fn checkpoint(&mut self) -> Checkpoint {
        let mark = self.recorder.as_mut().filter(|recorder| recorder.is_running()).map(Recorder::checkpoint);
        let owner = self.given_weapons.clone();
        Checkpoint { owner, world: self.world.clone(), state: self.state.clone(), seed: self.settings.seed, mark }
    }

    /// Puts the state back, drops what has been recorded since, and empties the rewind window. Handles made since the
    /// checkpoint are stale from now on.
    pub fn restore(&mut self, checkpoint: &Checkpoint) -> Result<(), SessionError> {
        if !Arc::ptr_eq(&checkpoint.owner, &self.given_weapons) {
            return Err(SessionError::Invalid("the checkpoint was taken from another session".into()));
        }
        self.window.forget();
        self.world = checkpoint.world.clone();
        self.state.clone_from(&checkpoint.state);
        self.settings.seed = checkpoint.seed;
        self.follow_state();
        if let Some(recorder) = &mut self.recorder {
            recorder.rewind_to(checkpoint.mark.as_ref());
        }
        self.log(Input::Generations(self.generations.0));
        Ok(())
    }

    /// Brings all that derives from the state into line with one that has replaced it.
    fn follow_state(&mut self) {
        self.share_weapons();
        self.classes.iter_mut().for_each(ClassContext::forget_forecasts);
    }
}

#[deprecated(since = "1.1.0", note = "renamed to `MAX_PLAYERS`")]
pub const MOST_PLAYERS: usize = MAX_PLAYERS;
#[deprecated(since = "1.1.0", note = "renamed to `MAX_PATHS`")]
pub const MOST_PATHS: usize = MAX_PATHS;
#[deprecated(since = "1.1.0", note = "renamed to `ChatScope`")]
pub use ChatScope as Reach;

#[deprecated(since = "1.1.0", note = "moved to `ringer::lobby`")]
#[doc(hidden)]
pub mod filling {
    pub use crate::lobby::{Advice, Client as Seat, FillChange as Change, Filling, Occupant};
}

#[deprecated(since = "1.1.0", note = "moved to `ringer::lobby`")]
#[doc(hidden)]
pub mod roster {
    pub use crate::lobby::{Character, built_in_roster};

    pub fn read_roster(bytes: &[u8], rules: &crate::rules::Rules) -> Result<Vec<Character>, super::SessionError> {
        Ok(crate::lobby::read_roster(bytes, rules)?)
    }
}

impl Session {
    #[deprecated(since = "1.1.0", note = "renamed to `with_jobs`")]
    pub fn with_crew(
        level: &SharedLevel,
        rules: Rules,
        settings: Settings,
        crew: Box<dyn Jobs>,
    ) -> Result<Self, SessionError> {
        Self::with_jobs(level, rules, settings, crew)
    }
}
