//! The exact log: all that a session was given, from which it can be run again.

use std::borrow::Cow;
use std::ops::Range;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::rewind::JournalRecord;
use super::{BotCommand, BotSettings, ChatScope, Handle, Learning, LoadOptions, Session, Settings, SharedLevel};
use crate::brain::Tuning;
use crate::chat::Phrasebook;
use crate::frame::{Action, ActionKind, Audience, BotControl, HostGoal, Order, Patrol, PlayerId, Snapshot, SnapshotV1};
use crate::jobs::SingleThread;
use crate::level::{Level, LevelBuilder, LevelV1, NamedLocation};
use crate::math::{Bounds, Vec3};
use crate::nav::{AreaCosts, CustomLink, PathRequest};
use crate::replay::{BUILD, ReplayError};
use crate::rules::{Relation, Rules, RulesV1};

/// One call that can change a session. It is logged before it is checked, so a refusal is repeated too.
#[derive(Serialize, Deserialize)]
#[expect(clippy::large_enum_variant, reason = "one exists at a time, on the stack")]
pub(super) enum Input<'a> {
    #[serde(skip_serializing)]
    SubmitV1(SnapshotV1),
    Step,
    /// No input, but what the bots made of the step before it.
    Commands(Cow<'a, [BotCommand]>),
    /// The count of handles: at the start, after a load, and after a rewind, when it includes the dropped future's.
    Generations(u64),
    AddBot(BotSettings),
    RemoveBot(Handle),
    RetuneBot(Handle, BotSettings),
    SendBot(Handle, Option<Vec3>),
    GiveOrder(Audience, Order),
    SetName(PlayerId, Cow<'a, str>),
    HearChat(PlayerId, ChatScope, Cow<'a, str>),
    AddObstacle(Bounds),
    MoveObstacle(Handle, Bounds),
    RemoveObstacle(Handle),
    AddSection(Bounds),
    SetSectionLoaded(Handle, bool),
    RemoveSection(Handle),
    AddLink(CustomLink),
    RemoveLink(Handle),
    DestroySolids(Range<u32>),
    DestroyWithin(Bounds),
    FindPath(PathRequest),
    Repath(Handle, Vec3),
    ReleasePath(Handle),
    RandomPosition(Option<Vec3>),
    /// The keys that differ from the defaults.
    SetTuning(Handle, Vec<(String, f32)>),
    SetLearning(Learning),
    /// Its file, and whether the bots keep to ASCII.
    SetPhrasebook(Cow<'a, str>, bool),
    AddShapedObstacle(Cow<'a, [Vec3]>),
    ReshapeObstacle(Handle, Cow<'a, [Vec3]>),
    AddArea(Cow<'a, [Vec3]>, u8),
    RemoveArea(Handle),
    SetAreaCosts(Handle, AreaCosts),
    FindPricedPath(PathRequest, AreaCosts),
    /// Among obstacles it is no mere question, since it has them cut out of the navmesh.
    CanGo(PathRequest, AreaCosts),
    LoadSection(Option<Cow<'a, Level>>, Option<Cow<'a, [u8]>>),
    LimitNavigation(usize),
    FindClassPath(PathRequest, AreaCosts, u8),
    ClassCanGo(PathRequest, AreaCosts, u8),
    Submit(Cow<'a, Snapshot>),
    SetRelation(u32, Option<u32>, Relation),
    Load(Cow<'a, [u8]>, LoadOptions),
    SetOpaque(Handle, bool),
    SetControl(Handle, BotControl),
    SetPatrol(Handle, Cow<'a, Patrol>),
    SetGoal(Handle, HostGoal),
    RemoveGoal(Handle, u32),
    StartAction(Handle, Action),
    StopAction(Handle, ActionKind),
}

/// What the session was made from. In the file it follows the name of the build, which any build can read. The
/// level's locations follow it, except in version 1.
#[derive(Serialize, Deserialize)]
struct LogStart<R, L> {
    settings: Settings,
    rules: R,
    level: L,
    /// It may have come from a cache, and so is an input. Empty for a session that started early.
    navigation: Vec<u8>,
}

impl LogStart<Rules, Level> {
    /// `R` is the layout of the rules, and `L` that of the level.
    fn read<R: DeserializeOwned + Into<Rules>, L: DeserializeOwned + Into<Level>>(bytes: &[u8]) -> Option<Self> {
        let (LogStart::<R, L> { settings, rules, level, navigation }, rest) = postcard::take_from_bytes(bytes).ok()?;
        let mut named = LevelBuilder::from(level.into().checked().ok()?);
        for location in postcard::from_bytes::<Vec<NamedLocation>>(rest).unwrap_or_default() {
            named.add_location(&location.name, location.position).ok()?;
        }
        let level = named.build().ok()?;
        Some(Self { settings, rules: rules.into(), level, navigation }).filter(|start| start.rules.check().is_ok())
    }
}

impl Session {
    /// Every method that can change what the bots do calls this first.
    pub(super) fn log(&mut self, input: Input) {
        self.pristine = false;
        if let Some(recorder) = &mut self.recorder {
            recorder.log(&input);
        }
        match input {
            // These are large, and slow to repeat.
            Input::LoadSection(..) | Input::SetPhrasebook(..) | Input::Load(..) => self.window.require_keyframe(),
            _ => self.window.keep_change(&JournalRecord::Call(input)),
        }
    }

    pub(super) fn log_commands(&mut self) {
        if let Some(recorder) = &mut self.recorder {
            recorder.log(&Input::Commands(Cow::Borrowed(&self.state.commands)));
        }
    }

    pub(super) fn log_start(&self) -> Vec<u8> {
        let level = self.world.level();
        let start = LogStart {
            settings: self.settings,
            rules: self.rules(),
            level,
            navigation: if self.is_early { Vec::new() } else { self.overlay().navigation().to_bytes(level) },
        };
        postcard::to_allocvec(&(BUILD, start, level.locations())).expect("a vector always has room")
    }

    /// A session like the one that a log began with, and the build that made the log.
    pub(super) fn from_log_start(bytes: &[u8]) -> Result<(Self, String), ReplayError> {
        let (build, rest) = postcard::take_from_bytes::<String>(bytes).unwrap_or_default();
        let unreadable = || {
            ReplayError::NoLog(format!("build {build:.64} made the exact log, and this one, {BUILD}, cannot read it"))
        };
        let start = LogStart::read::<Rules, Level>(rest).or_else(|| LogStart::read::<RulesV1, LevelV1>(rest));
        let LogStart { settings, rules, level, navigation } = start.ok_or_else(unreadable)?;
        let level = SharedLevel::new(level);
        // Another build's navigation may be refused, and is then built anew.
        let _ = level.load_navigation(&rules, &navigation);
        let session = Self::create(&level, rules, settings, Box::new(SingleThread), navigation.is_empty());
        // The log says where its handles start.
        Ok((Self { generations: Default::default(), ..session.map_err(|_| unreadable())? }, build))
    }

    /// Makes a logged call again.
    pub(super) fn repeat(&mut self, input: Input) {
        let _refused_the_first_time_too = match input {
            Input::Submit(snapshot) => self.submit(&snapshot),
            Input::SubmitV1(snapshot) => self.submit(&snapshot.into()),
            Input::Step => return self.step(),
            Input::Commands(_) => return,
            Input::Generations(count) => return self.generations.skip_to(count),
            Input::AddBot(settings) => self.add_bot(settings).map(drop),
            Input::RemoveBot(bot) => self.remove_bot(bot),
            Input::RetuneBot(bot, settings) => self.retune_bot(bot, settings),
            Input::SendBot(bot, place) => self.send_bot(bot, place),
            Input::GiveOrder(audience, order) => self.give_order(audience, order).map(drop),
            Input::SetName(player, name) => self.set_name(player, &name),
            Input::HearChat(speaker, scope, text) => self.hear_chat(speaker, scope, &text),
            Input::AddObstacle(bounds) => self.add_obstacle(bounds).map(drop),
            Input::MoveObstacle(obstacle, bounds) => self.move_obstacle(obstacle, bounds),
            Input::SetOpaque(obstacle, is_opaque) => self.set_obstacle_opaque(obstacle, is_opaque),
            Input::RemoveObstacle(obstacle) => self.remove_obstacle(obstacle),
            Input::AddSection(bounds) => self.add_section(bounds).map(drop),
            Input::SetSectionLoaded(section, loaded) => self.set_section_loaded(section, loaded),
            Input::RemoveSection(section) => self.remove_section(section),
            Input::AddLink(link) => self.add_link(link).map(drop),
            Input::RemoveLink(link) => self.remove_link(link),
            Input::DestroySolids(solids) => self.destroy_solids(solids),
            Input::DestroyWithin(bounds) => self.destroy_within(bounds).map(drop),
            Input::FindPath(request) => self.find_path(request).map(drop),
            Input::Repath(path, from) => self.repath(path, from),
            Input::ReleasePath(path) => self.release_path(path),
            Input::RandomPosition(from) => self.random_position(from).map(drop),
            Input::SetLearning(learning) => return self.set_learning(learning),
            Input::SetPhrasebook(file, ascii) => {
                let Ok(book) = Phrasebook::from_toml(file.as_bytes()) else { return };
                return self.set_phrasebook(if ascii { book.in_ascii() } else { book }.into());
            }
            Input::AddShapedObstacle(points) => self.add_shaped_obstacle(&points).map(drop),
            Input::ReshapeObstacle(obstacle, points) => self.reshape_obstacle(obstacle, &points),
            Input::AddArea(points, kind) => self.add_area(&points, kind).map(drop),
            Input::RemoveArea(area) => self.remove_area(area),
            Input::SetAreaCosts(bot, costs) => self.set_area_costs(bot, costs),
            Input::FindPricedPath(request, costs) => self.find_priced_path(request, costs).map(drop),
            Input::CanGo(request, costs) => self.has_path(request, costs).map(drop),
            Input::LoadSection(solids, baked) => {
                let Ok(solids) = solids.map(|level| level.into_owned().checked()).transpose() else { return };
                self.load_section(solids.map(SharedLevel::new).as_ref(), baked.as_deref()).map(drop)
            }
            Input::Load(bytes, options) => self.load(&bytes, options).map(drop),
            Input::LimitNavigation(bytes) => self.limit_navigation(bytes),
            Input::FindClassPath(request, costs, class) => self.find_class_path(request, costs, class).map(drop),
            Input::ClassCanGo(request, costs, class) => self.class_has_path(request, costs, class).map(drop),
            Input::SetControl(bot, control) => self.set_control(bot, control),
            Input::SetPatrol(bot, patrol) => self.set_patrol(bot, patrol.into_owned()),
            Input::SetGoal(bot, goal) => self.set_goal(bot, goal),
            Input::RemoveGoal(bot, id) => self.remove_goal(bot, id),
            Input::StartAction(bot, action) => self.start_action(bot, action),
            Input::StopAction(bot, kind) => self.stop_action(bot, kind),
            Input::SetRelation(team, other, relation) => self.set_relation(team, other, relation),
            Input::SetTuning(bot, changes) => self.set_tuning(bot, Tuning::with_changes(&changes).into()),
        };
    }
}
