//! One game's bots and paths. A session owns all that changes, and runs the frame.

mod changes;
mod error;
mod handles;
mod intake;
mod paths;
mod shared_level;

use std::sync::Arc;

use bumpalo::Bump;

use self::handles::{Serials, Slots};
use self::paths::HostPaths;
use crate::brain::{Atlas, Bot, Knowledge, Observation};
use crate::collision::{Scene, World};
use crate::frame::{Command, Explanation, PlayerId, Snapshot};
use crate::math::{Dice, Millis, Vec3};
use crate::nav::{Overlay, PositionPool, Router};
use crate::predict::ForecastCache;
use crate::rules::Rules;

pub use error::SessionError;
pub use handles::Handle;
pub use shared_level::SharedLevel;

pub const MOST_PLAYERS: usize = 4096;
pub const MOST_PATHS: usize = 1 << 20;
/// The frame that is assumed until two snapshots tell better, and the longest that bots plan for.
const FIRST_FRAME_MS: Millis = 50;
const LONGEST_FRAME_MS: Millis = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub seed: u64,
    /// Players' ids are below this.
    pub max_players: usize,
    /// The most paths that the host can hold at once.
    pub max_paths: usize,
    /// Work for the host's paths in each step. An ordinary path takes about 50; a unit is roughly 20 ns.
    pub path_budget: u32,
    /// Work for rebuilding navigation after destruction, in each step. A unit is roughly one sweep.
    pub rebuild_budget: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self { seed: 1, max_players: 64, max_paths: 256, path_budget: 50_000, rebuild_budget: 5000 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BotSettings {
    /// The slot that the bot plays in.
    pub player: PlayerId,
    /// From 1 to 5.
    pub skill: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BotCommand {
    pub bot: Handle,
    pub player: PlayerId,
    pub command: Command,
}

/// Everything that changes, as plain data.
#[derive(Clone)]
struct State {
    /// The latest, in a fixed order, with every event that the bots have not yet been shown.
    snapshot: Snapshot,
    submitted: bool,
    /// The time of the last snapshot that the bots thought about.
    thought_at: Option<Millis>,
    bots: Slots<Bot>,
    commands: Vec<BotCommand>,
    overlay: Overlay,
    paths: HostPaths,
    changes: Slots<changes::Change>,
    pool: PositionPool,
}

/// A session's state at one moment.
#[derive(Clone)]
pub struct Checkpoint {
    /// Tells the session that it came from.
    owner: Arc<Knowledge>,
    state: State,
}

pub struct Session {
    world: Arc<World>,
    knowledge: Arc<Knowledge>,
    settings: Settings,
    state: State,
    serials: Serials,
    // What follows changes only speed.
    router: Router,
    forecasts: ForecastCache,
    observation: Observation,
    intake: intake::Intake,
    scratch: Bump,
}

impl Session {
    /// Builds the level's navigation first, if it has none for these rules.
    pub fn new(level: &SharedLevel, rules: Rules, settings: Settings) -> Result<Self, SessionError> {
        const SCRATCH_BYTES: usize = 256 << 10;
        intake::check_settings(&settings)?;
        let navigation = level.navigation(&rules)?;
        let state = State {
            snapshot: Snapshot::with_room_for(settings.max_players),
            submitted: false,
            thought_at: None,
            bots: Slots::new(settings.max_players),
            commands: Vec::with_capacity(settings.max_players),
            overlay: Overlay::new(navigation.clone()),
            paths: HostPaths::new(&settings),
            changes: Slots::new(changes::MOST_CHANGES),
            pool: PositionPool::new(Dice::new(settings.seed, u64::MAX)),
        };
        Ok(Self {
            world: level.world().clone(),
            knowledge: Arc::new(Knowledge::new(level.world().level(), rules)),
            settings,
            state,
            serials: Serials::default(),
            router: Router::new(&navigation),
            forecasts: ForecastCache::new(settings.max_players.min(64)),
            observation: Observation::new(level.world().level(), settings.max_players),
            intake: intake::Intake::default(),
            scratch: Bump::with_capacity(SCRATCH_BYTES),
        })
    }

    pub fn rules(&self) -> &Rules {
        &self.knowledge.rules
    }

    pub fn world(&self) -> &Arc<World> {
        &self.world
    }

    /// The fixed level, less what has been destroyed in this session.
    pub fn scene(&self) -> Scene<'_> {
        Scene { removed: self.state.overlay.removed_solids(), ..self.world.scene() }
    }

    pub fn overlay(&self) -> &Overlay {
        &self.state.overlay
    }

    pub fn add_bot(&mut self, bot: BotSettings) -> Result<Handle, SessionError> {
        let BotSettings { player, skill } = bot;
        intake::check_player_id("a bot's player", player, &self.settings)?;
        if !(1.0..=5.0).contains(&skill) {
            return Err(SessionError::Invalid(format!("a bot's skill must be from 1 to 5, not {skill}")));
        } else if self.state.bots.iter().any(|(_, bot)| bot.player() == player) {
            return Err(SessionError::Invalid(format!("player {player} already has a bot")));
        }
        let bot = Bot::new(&self.knowledge, player, skill, Dice::new(self.settings.seed, player.into()));
        self.state.bots.insert(&mut self.serials, bot).ok_or(SessionError::Full("bots"))
    }

    pub fn remove_bot(&mut self, bot: Handle) -> Result<(), SessionError> {
        self.state.bots.remove(bot).ok_or(SessionError::StaleHandle("bot"))?;
        self.state.commands.retain(|command| command.bot != bot);
        Ok(())
    }

    /// Sends a bot to a place, where it then stays; or with `None` lets it go its own way again.
    pub fn send_bot(&mut self, bot: Handle, place: Option<Vec3>) -> Result<(), SessionError> {
        place.map_or(Ok(()), |place| intake::check_point("the destination", place))?;
        self.state.bots.get_mut(bot).ok_or(SessionError::StaleHandle("bot"))?.send_to(place);
        Ok(())
    }

    pub fn explain(&self, bot: Handle) -> Result<Explanation, SessionError> {
        Ok(self.state.bots.get(bot).ok_or(SessionError::StaleHandle("bot"))?.explain(&self.knowledge))
    }

    /// Takes the game's state for the next step. A snapshot that is refused changes nothing.
    pub fn submit(&mut self, snapshot: &Snapshot) -> Result<(), SessionError> {
        let held = &mut self.state.snapshot;
        if self.state.submitted && snapshot.time < held.time {
            return Err(SessionError::TimeRanBackwards { from: held.time, to: snapshot.time });
        }
        self.intake.check(snapshot, &self.settings, &self.knowledge.rules, self.world.level())?;
        intake::copy_in_order(snapshot, held);
        self.state.submitted = true;
        Ok(())
    }

    /// Serves paths and, if time has moved on since the last step, has the bots think.
    pub fn step(&mut self) {
        self.upkeep();
        let State { snapshot, submitted, thought_at, .. } = &self.state;
        if *submitted && *thought_at != Some(snapshot.time) {
            self.think();
        }
    }

    /// One for each bot whose player was in the last snapshot that was thought about, by player.
    pub fn commands(&self) -> &[BotCommand] {
        &self.state.commands
    }

    fn upkeep(&mut self) {
        let state = &mut self.state;
        // A rebuild that outgrows the limits is dropped, and the navigation from before it stays in use.
        let _ = state.overlay.rebuild(&self.world, self.settings.rebuild_budget.into());
        state.pool.refill(&state.overlay);
        if state.overlay.has_news() {
            state.paths.review(&state.overlay);
            state.bots.iter_mut().for_each(|(_, bot)| bot.review(&state.overlay));
            state.overlay.forget_news();
        }
        state.paths.serve(&mut self.router, &state.overlay, &mut self.scratch, self.settings.path_budget.into());
    }

    /// Each stage runs over all bots before the next starts.
    fn think(&mut self) {
        let State { snapshot, thought_at, bots, commands, overlay, .. } = &mut self.state;
        let frame_ms = thought_at.map_or(FIRST_FRAME_MS, |last| (snapshot.time - last).clamp(1, LONGEST_FRAME_MS));
        *thought_at = Some(snapshot.time);
        let atlas = Atlas::new(&self.world, &self.knowledge, overlay, snapshot.time, frame_ms);
        let (router, forecasts, scratch) = (&mut self.router, &mut self.forecasts, &mut self.scratch);
        forecasts.clear();
        commands.clear();
        let view = self.observation.of(&atlas, snapshot);
        bots.iter_mut().for_each(|(_, bot)| bot.perceive(&atlas, &view));
        bots.iter_mut().for_each(|(_, bot)| bot.decide(&atlas, router));
        bots.iter_mut().for_each(|(_, bot)| {
            scratch.reset();
            bot.find_path(&atlas, router, scratch);
        });
        bots.iter_mut().for_each(|(handle, bot)| {
            commands.extend(bot.act(&atlas, forecasts).map(|command| BotCommand {
                bot: handle,
                player: bot.player(),
                command,
            }));
        });
        commands.sort_unstable_by_key(|command| command.player);
        snapshot.events.clear();
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { owner: self.knowledge.clone(), state: self.state.clone() }
    }

    /// Puts the state back. Handles made since the checkpoint are stale from now on.
    pub fn restore(&mut self, checkpoint: &Checkpoint) -> Result<(), SessionError> {
        if !Arc::ptr_eq(&checkpoint.owner, &self.knowledge) {
            return Err(SessionError::Invalid("the checkpoint was taken from another session".into()));
        }
        self.state.clone_from(&checkpoint.state);
        Ok(())
    }
}
