//! One bot: its stages, and what is passed between them.

use std::sync::Arc;

use bumpalo::Bump;

use super::combat::{Combat, Manner, holds_fire, restrain_buttons};
use super::context::{BotContext, FrameContext};
use super::goals::{Goals, TripStatus};
use super::knowledge::Knowledge;
use super::memory::Memory;
use super::perception::{Sightlines, SnapshotView, perceive};
use super::schedule::{DeliberationTimer, Task, Tier};
use super::skill::{BotSettings, Skill};
use super::steering::Locomotion;
use super::team::{Report, Stance};
use super::tuning::Tuning;
use crate::frame::{BotControl, Command, Order, OrderKind, OrderStatus, PlayerId};
use crate::math::{Rng, Vec3};
use crate::nav::{AreaCosts, Overlay, Router};
use crate::predict::ForecastCache;
use crate::rules::WeaponId;

/// One worker's caches and temporary memory, which change only speed.
pub struct Scratch {
    pub router: Router,
    pub forecasts: ForecastCache,
    pub scratch: Bump,
}

/// One bot's whole mind, as plain data. Serialising it leaves out its tuning.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Bot {
    settings: BotSettings,
    /// `None` for the defaults. Bots with the same tuning share it, and so its place in the processor's cache.
    #[serde(skip)]
    tuning: Option<Arc<Tuning>>,
    pub(super) control: BotControl,
    pub(super) skill: Skill,
    rng: Rng,
    /// The class that it last thought as.
    class: u8,
    pub(super) timer: DeliberationTimer,
    /// Set in a frame in which it deliberates.
    deliberating: Option<TripStatus>,
    pub(super) memory: Memory,
    pub(super) goals: Goals,
    pub(super) locomotion: Locomotion,
    pub(super) combat: Combat,
    command: Command,
    /// In the last frame its settings kept it from attacking.
    pub(super) holds_fire: bool,
}

/// Runs a frame's reflexes and deliberation. Each task runs over all the bots before the next starts, so that its code
/// stays in the processor's cache.
pub fn think(bots: &mut [&mut Bot], frame: &FrameContext, view: &SnapshotView, scratch: &mut Scratch) {
    bots.iter().for_each(|bot| bot.memory.beliefs.prefetch(frame));
    let mut sightlines = Sightlines::default();
    // Written out, so that each loop is compiled with only its own task in it.
    macro_rules! run_each {
        ($($index:literal)+) => {{
            const { assert!([$($index),+].len() == Task::IN_ORDER.len()) };
            $(run_all::<$index>(bots, frame, view, scratch, &mut sightlines);)+
        }};
    }
    run_each!(0 1 2 3 4 5 6 7 8 9 10);
}

fn run_all<const TASK: usize>(
    bots: &mut [&mut Bot],
    frame: &FrameContext,
    view: &SnapshotView,
    scratch: &mut Scratch,
    sightlines: &mut Sightlines,
) {
    let task = const { Task::IN_ORDER[TASK] };
    for bot in bots {
        let due = match task.tier() {
            Tier::Upkeep => false,
            Tier::Reflex => task == Task::Perceive || bot.memory.beliefs.is_alive(),
            Tier::Deliberation => bot.deliberating.is_some(),
        };
        if due {
            bot.run::<TASK>(frame, view, scratch, sightlines);
        }
    }
}

impl Bot {
    pub fn new(knowledge: &Knowledge, settings: BotSettings, mut rng: Rng) -> Self {
        let manner = Manner::draw(settings.personality, &mut rng);
        let skill = Skill::at(Tuning::DEFAULT, settings.skill, settings.personality);
        Self {
            settings,
            tuning: None,
            control: BotControl::FREE,
            skill,
            rng,
            class: 0,
            timer: DeliberationTimer::new(settings.player),
            deliberating: None,
            memory: Memory::new(knowledge, settings.player, &skill),
            goals: Goals::new(knowledge),
            locomotion: Locomotion::default(),
            combat: Combat::new(manner),
            command: Command::default(),
            holds_fire: false,
        }
    }

    pub fn settings(&self) -> &BotSettings {
        &self.settings
    }

    /// Changes all but its player. What it has learned stays.
    pub fn retune(&mut self, settings: BotSettings) {
        if settings.personality != self.settings.personality {
            self.combat.manner = Manner::draw(settings.personality, &mut self.rng);
        }
        self.settings = BotSettings { player: self.settings.player, ..settings };
        self.skill = Skill::at(self.tuning(), settings.skill, settings.personality);
    }

    pub(crate) fn tuning(&self) -> &Tuning {
        self.tuning.as_deref().unwrap_or(Tuning::DEFAULT)
    }

    /// `None` if it has never been given one.
    pub(crate) fn shared_tuning(&self) -> Option<&Arc<Tuning>> {
        self.tuning.as_ref()
    }

    /// What it has learned stays.
    pub(crate) fn set_tuning(&mut self, knowledge: &Knowledge, tuning: Arc<Tuning>) {
        if *tuning != *self.tuning() {
            self.skill = Skill::at(&tuning, self.settings.skill, self.settings.personality);
            self.memory.accuracy.guess_untried(&knowledge.rules, &tuning, &self.skill);
            self.tuning = Some(tuning);
        }
    }

    /// Gives a deserialised bot the tuning that it had.
    pub(crate) fn reattach_tuning(&mut self, tuning: Arc<Tuning>) {
        self.tuning = Some(tuning);
    }

    /// The weapon has turned out to have other numbers, so its record starts again from a guess.
    pub(crate) fn reassess_weapon(&mut self, knowledge: &Knowledge, id: WeaponId) {
        let tuning = self.tuning.as_deref().unwrap_or(Tuning::DEFAULT);
        self.memory.accuracy.guess(&knowledge.rules, tuning, &self.skill, id, true);
    }

    pub fn player(&self) -> PlayerId {
        self.settings.player
    }

    /// `None` if the bot's player was not in the snapshot.
    pub fn command(&self) -> Option<Command> {
        self.memory.beliefs.present.then_some(self.command)
    }

    pub fn send_to(&mut self, place: Option<Vec3>) {
        self.goals.send_to(place);
        self.timer.hurry();
    }

    /// Where the host has sent it.
    pub(crate) fn errand(&self) -> Option<Vec3> {
        self.goals.errand()
    }

    /// Takes up an order from a saved game, as far as it had got.
    pub(crate) fn resume_order(&mut self, status: OrderStatus) {
        self.goals.resume_order(status);
    }

    pub fn order(&self) -> Option<OrderStatus> {
        self.goals.order()
    }

    /// Replaces its order. One that cannot be carried out is ended at once. `origin` is where the bot stands.
    pub fn take_order(&mut self, frame: &FrameContext, order: Order, origin: Vec3) {
        if order.kind != OrderKind::Report {
            self.goals.take_order(frame, &self.memory.beliefs, order, origin);
            self.timer.hurry();
        }
    }

    /// What it tells its team.
    pub fn report(&self) -> Report {
        let beliefs = &self.memory.beliefs;
        let report = self.goals.report(beliefs);
        let is_busy = self.control.is_manual || self.goals.selector.patrol.is_live();
        let stance = if is_busy { Stance::Busy } else { report.stance };
        Report { lesson: self.locomotion.lesson_to_tell(self.tuning(), beliefs.now), stance, ..report }
    }

    /// The tag of the host's link that the bot is waiting to take, or is on.
    pub fn custom_link(&self) -> Option<u64> {
        self.locomotion.host_link()
    }

    pub fn class(&self) -> u8 {
        self.class
    }

    /// Another class has another navmesh, so all that rests on the old one is dropped.
    pub fn set_class(&mut self, class: u8) {
        if std::mem::replace(&mut self.class, class) != class {
            self.memory.forget_navmesh();
            self.goals.drop_goal();
            self.locomotion.forget_navmesh();
        }
    }

    /// Takes in what the host has changed about the world. It needs no snapshot.
    pub fn review(&mut self, overlay: &Overlay) {
        self.locomotion.review(overlay);
        if overlay.is_renumbered() {
            self.memory.review(overlay);
        }
    }

    /// The obstacle that its path waits to have cut out of the navmesh.
    pub(crate) fn awaited_obstacle(&self) -> Option<u32> {
        self.locomotion.awaited_obstacle()
    }

    pub(crate) fn area_costs(&self) -> AreaCosts {
        self.locomotion.area_costs()
    }

    pub(crate) fn set_area_costs(&mut self, costs: AreaCosts) {
        self.locomotion.set_area_costs(costs);
    }

    /// Hands one stage its inputs. No stage is given another's state to change, but for perception, which writes memory.
    fn run<const TASK: usize>(
        &mut self,
        frame: &FrameContext,
        view: &SnapshotView,
        scratch: &mut Scratch,
        sightlines: &mut Sightlines,
    ) {
        let Self {
            settings,
            tuning,
            control,
            skill,
            rng,
            timer,
            deliberating,
            memory,
            goals,
            locomotion,
            combat,
            command,
            ..
        } = self;
        let tuning = tuning.as_deref().unwrap_or(Tuning::DEFAULT);
        let forced_target = goals.actions.engaged().or(control.target);
        let ctx = &BotContext { frame: *frame, tuning, control, forced_target };
        match const { Task::IN_ORDER[TASK] } {
            Task::Review => self.review(frame.overlay),
            Task::Perceive => {
                memory.beliefs.prefetch_details(ctx);
                locomotion.prefetch();
                perceive(ctx, view, skill, rng, &mut memory.beliefs, goals.target(), sightlines);
                memory.update(ctx, combat.aimed());
                goals.observe(ctx, &memory.beliefs);
                locomotion.observe(ctx, &memory.beliefs, rng);
                if let Some(waiting) = combat.observe(ctx, &memory.beliefs, skill, command, rng) {
                    *command = waiting;
                }
                timer.hurry_if(memory.beliefs.is_between_lives());
                *deliberating = None;
            }
            Task::Target => {
                let news = goals.choose_target(ctx, &memory.beliefs);
                if let Some(opponent) = news.new_target.filter(|_| settings.adaptive) {
                    *skill =
                        Skill::at(ctx.tuning, ctx.scoreboard.adapted(settings.skill, opponent), settings.personality);
                }
                timer.hurry_if(locomotion.take_arrival());
                *deliberating = timer
                    .is_due(ctx.tuning, ctx.planning_slack(), ctx.now, news.urgent)
                    .then(|| locomotion.status(ctx, &memory.beliefs));
            }
            Task::Track => {
                memory.reckon_supply(ctx);
                let here = deliberating.and_then(|trip| trip.here);
                let is_busy = if ctx.is_crowded() { goals.target().is_some() } else { goals.sees_target() };
                memory.track_lost_enemy(ctx, skill, here.filter(|_| !is_busy), rng);
            }
            Task::Duty => goals.choose_duty(ctx, &memory.beliefs),
            Task::Weapon => goals.choose_weapon(ctx, memory, skill),
            Task::Goal => {
                if let Some(trip) = *deliberating {
                    goals.choose_goal(ctx, memory, skill, trip, &mut scratch.router, rng);
                }
            }
            Task::Route => {
                scratch.scratch.reset();
                locomotion.route(
                    ctx,
                    &memory.beliefs,
                    (goals.take_move_request(), goals.trick_prices()),
                    &mut scratch.router,
                    &scratch.scratch,
                );
            }
            Task::Steer => locomotion.steer(ctx, &memory.beliefs, skill, &goals.decision(memory), rng),
            Task::Aim => {
                let decision = goals.decision(memory);
                *command = combat.aim(
                    ctx,
                    &memory.beliefs,
                    skill,
                    (&decision, locomotion.intent()),
                    rng,
                    &mut scratch.forecasts,
                );
            }
            Task::Fire => {
                let decision = goals.decision(memory);
                command.buttons = combat.buttons(ctx, memory, skill, (&decision, locomotion.intent()), command);
                self.holds_fire = holds_fire(ctx, &memory.beliefs, &decision);
                restrain_buttons(ctx, &memory.beliefs, (decision.gait, self.holds_fire), command);
            }
        }
    }
}
