//! The bots. Only [`senses`] can read other players from the snapshot; everything else reads one bot's beliefs.

mod accuracy;
mod aim;
mod atlas;
mod beliefs;
mod explain;
mod footwork;
mod hand;
mod items;
mod locomotion;
mod schedule;
mod scoreboard;
mod senses;
mod skill;
mod suspicion;
mod tactics;
pub mod talk;
mod team;
mod weapons;

use bumpalo::Bump;

use self::accuracy::Band;
use self::aim::{Aim, Intent, Sights};
use self::beliefs::{Beliefs, Contact, Trail};
use self::footwork::{Footwork, Opposition};
use self::hand::Hand;
use self::locomotion::{Legs, Outcome, Stride};
use self::schedule::{Task, Tier, Turns};
use self::senses::Sightlines;
use self::skill::Skill;
use self::suspicion::Suspicion;
use self::tactics::{Plan, Situation};
use self::team::{Duty, Sighting, Standing};
use self::weapons::Arsenal;
use crate::frame::{Activity, Buttons, Command, Life, Order, OrderKind, OrderState, OrderStatus, PlayerId};
use crate::math::{Rng, Vec3};
use crate::nav::{Overlay, Place, Router};
use crate::predict::ForecastCache;

pub use atlas::{Atlas, Knowledge, Spot};
pub use scoreboard::{Scoreboard, Seat};
pub use senses::{Observation, View};
pub use skill::Personality;
pub use team::{Radio, Report, Stance};

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct BotSettings {
    /// The slot that the bot plays in.
    pub player: PlayerId,
    /// From 1 to 5.
    pub skill: f32,
    pub personality: Personality,
    /// It plays better against people who beat the bots, and worse against those who lose to them.
    pub adaptive: bool,
    /// It makes a remark now and then. It answers orders either way.
    pub chatty: bool,
}

impl Default for BotSettings {
    fn default() -> Self {
        Self { player: 0, skill: 3.0, personality: Personality::default(), adaptive: false, chatty: false }
    }
}

/// Caches and scratch, which change only speed.
pub struct Workshop {
    pub router: Router,
    pub forecasts: ForecastCache,
    pub scratch: Bump,
}

/// One bot's whole mind, as plain data.
#[derive(Clone)]
pub struct Bot {
    settings: BotSettings,
    skill: Skill,
    rng: Rng,
    turns: Turns,
    /// Where it is, in a frame in which it deliberates.
    deliberating: Option<Option<Place>>,
    beliefs: Beliefs,
    target: Option<PlayerId>,
    suspicion: Option<Suspicion>,
    order: Option<Standing>,
    duty: Option<Duty>,
    /// The class that it last thought as.
    class: u8,
    arsenal: Arsenal,
    plan: Plan,
    legs: Legs,
    footwork: Footwork,
    stride: Stride,
    aim: Aim,
    intent: Intent,
    hand: Hand,
    command: Command,
}

/// Runs a frame's reflexes and deliberation. Each task runs over all the bots before the next starts.
pub fn think(bots: &mut [&mut Bot], atlas: &Atlas, view: &View, workshop: &mut Workshop) {
    bots.iter().for_each(|bot| bot.beliefs.prefetch(atlas));
    let mut sightlines = Sightlines::default();
    for task in Task::IN_ORDER {
        for bot in bots.iter_mut() {
            let due = match task.tier() {
                Tier::Upkeep => false,
                Tier::Reflex => task == Task::Scan || bot.beliefs.is_alive(),
                Tier::Deliberation => bot.deliberating.is_some(),
            };
            if due {
                bot.run(task, atlas, view, workshop, &mut sightlines);
            }
        }
    }
}

impl Bot {
    pub fn new(knowledge: &Knowledge, settings: BotSettings, rng: Rng) -> Self {
        let skill = Skill::at(settings.skill, settings.personality);
        Self {
            settings,
            skill,
            rng,
            turns: Turns::new(settings.player),
            deliberating: None,
            beliefs: Beliefs::new(knowledge, settings.player),
            target: None,
            suspicion: None,
            order: None,
            duty: None,
            class: 0,
            arsenal: Arsenal::new(&knowledge.rules, &skill),
            plan: Plan::new(knowledge),
            legs: Legs::default(),
            footwork: Footwork::default(),
            stride: Stride::default(),
            aim: Aim::default(),
            intent: Intent::default(),
            hand: Hand::default(),
            command: Command::default(),
        }
    }

    pub fn settings(&self) -> &BotSettings {
        &self.settings
    }

    /// Changes all but its player. What it has learned stays.
    pub fn retune(&mut self, settings: BotSettings) {
        self.settings = BotSettings { player: self.settings.player, ..settings };
        self.skill = Skill::at(settings.skill, settings.personality);
    }

    pub fn player(&self) -> PlayerId {
        self.settings.player
    }

    /// `None` if the bot's player was not in the snapshot.
    pub fn command(&self) -> Option<Command> {
        self.beliefs.present.then_some(self.command)
    }

    pub fn send_to(&mut self, place: Option<Vec3>) {
        self.plan.send_to(place);
        self.turns.hurry();
    }

    pub fn order(&self) -> Option<OrderStatus> {
        self.order.map(|order| order.status)
    }

    /// Replaces its order. One that cannot be carried out is ended at once.
    pub fn take_order(&mut self, atlas: &Atlas, order: Order, origin: Vec3) {
        let mut standing = Standing::new(order, origin, atlas.now);
        match order.kind {
            OrderKind::Report => return,
            OrderKind::Stop => self
                .order
                .iter_mut()
                .filter(|old| old.status.state.is_live())
                .for_each(|old| old.status.state = OrderState::Cancelled),
            _ => {
                if !standing.is_possible(atlas, &self.beliefs) {
                    standing.status.state = OrderState::Impossible;
                }
                self.order = Some(standing);
            }
        }
        self.plan.forget();
        self.turns.hurry();
    }

    /// What it tells its team.
    pub fn report(&self) -> Report {
        let seen = self.target().filter(|target| target.is_noticed(self.beliefs.now));
        Report {
            sighting: seen.map(|enemy| Sighting { enemy: enemy.id, position: enemy.position, at: enemy.seen_at }),
            found: self.beliefs.found,
            claim: self.plan.claim(),
            stance: self.order.map_or(Stance::Any, |order| order.stance()),
        }
    }

    pub fn class(&self) -> u8 {
        self.class
    }

    /// Another class has other navigation, so all that rests on the old is dropped.
    pub fn set_class(&mut self, class: u8) {
        if std::mem::replace(&mut self.class, class) != class {
            self.legs.forget_mesh();
            self.legs.reset();
            self.plan.forget();
            self.forget_trails();
        }
    }

    fn forget_trails(&mut self) {
        self.beliefs.contacts.iter_mut().for_each(|contact| contact.trail = Trail::default());
        self.suspicion = None;
    }

    /// The task of upkeep, which needs no snapshot.
    pub fn review(&mut self, overlay: &Overlay) {
        self.legs.review(overlay);
        if overlay.is_renumbered() {
            self.forget_trails();
        }
    }

    fn target(&self) -> Option<&Contact> {
        self.beliefs.contact(self.target?)
    }

    fn run(&mut self, task: Task, atlas: &Atlas, view: &View, workshop: &mut Workshop, sightlines: &mut Sightlines) {
        let (beliefs, skill, rng) = (&self.beliefs, &self.skill, &mut self.rng);
        let target = || self.target.and_then(|id| beliefs.contact(id));
        let corner = self.suspicion.and_then(|lost| lost.corner).or(self.plan.service.lookout);
        match task {
            Task::Review => self.review(atlas.overlay),
            Task::Scan => self.scan(atlas, view, sightlines),
            Task::Target => self.pick_target(atlas),
            Task::Suspect => {
                let here = self.deliberating.flatten().filter(|_| self.target.is_none());
                self.suspicion =
                    here.and_then(|here| suspicion::suspect(atlas, &mut self.beliefs, here, self.suspicion, rng));
            }
            Task::Serve => self.duty = team::choose_duty(atlas, beliefs, self.order.as_ref()),
            Task::Arm => match self.plan.service.mark {
                Some(mark) => self.arsenal.choose_for_siege(atlas, beliefs, mark),
                None => self.arsenal.choose(atlas, beliefs, skill, target(), corner),
            },
            Task::Plan => {
                let (arsenal, suspicion) = (&self.arsenal, self.suspicion);
                let situation =
                    Situation { atlas, beliefs, skill, arsenal, target: target(), suspicion, duty: self.duty };
                self.plan.revise(&situation, &mut workshop.router, &mut self.legs, self.deliberating.flatten(), rng);
            }
            Task::Route => {
                self.legs.ask_for_path(atlas, beliefs);
                workshop.scratch.reset();
                self.legs.serve_path(atlas, &mut workshop.router, &workshop.scratch);
            }
            Task::Step => {
                let opposition = Opposition { target: target(), range: self.plan.range_to_keep() };
                let stride = self.legs.stride(
                    atlas,
                    beliefs,
                    skill,
                    opposition.target.is_none_or(|target| target.seen_at != atlas.now) && beliefs.threats.is_empty(),
                );
                self.stride = self.footwork.adjust(atlas, beliefs, skill, rng, opposition, stride);
            }
            Task::Aim => {
                // Something that is to be destroyed comes before an enemy who is doing no harm.
                let target = target()
                    .filter(|enemy| self.plan.service.mark.is_none() || enemy.is_pressing(atlas.now, &beliefs.own));
                let sights = Sights { target, corner, mark: self.plan.service.mark, look: self.stride.look };
                self.intent = self.aim.intend(atlas, beliefs, skill, rng, &mut workshop.forecasts, sights);
                self.arsenal.aimed = sights.target.map(|target| Band::of(target.position - beliefs.own.body.origin));
                let view = self.hand.turn(beliefs.own.body.view, &self.intent.gaze, skill, rng, atlas.frame_seconds());
                let weapon = self.stride.weapon.unwrap_or(self.arsenal.wanted(&beliefs.own));
                self.command = Command { weapon, ..self.stride.command(view) };
            }
            Task::Fire => {
                let fires = self.command.weapon == beliefs.own.weapon
                    && !self.arsenal.is_saving(atlas, &beliefs.own)
                    && aim::fires(atlas, beliefs, &self.intent, self.command.view);
                self.command.buttons.set(Buttons::ATTACK, fires || self.stride.steering.blast);
                self.command.buttons.set(Buttons::USE, items::wants_to_use(atlas, beliefs, self.target.is_some()));
            }
        }
    }

    fn scan(&mut self, atlas: &Atlas, view: &View, sightlines: &mut Sightlines) {
        self.beliefs.prefetch_details(atlas);
        self.legs.prefetch();
        view.inform(atlas, &self.skill, &mut self.rng, &mut self.beliefs, self.target, sightlines);
        let (beliefs, own) = (&self.beliefs, &self.beliefs.own);
        self.arsenal.learn(atlas, beliefs);
        self.deliberating = None;
        if let Some(order) = &mut self.order {
            let target = self.target.and_then(|id| beliefs.contact(id));
            order.review(atlas, beliefs, target, self.plan.activity, self.plan.service.failures);
        }
        if !beliefs.is_alive() || beliefs.news.spawned {
            self.legs.reset();
            self.plan.forget();
            self.turns.hurry();
            (self.hand, self.target, self.suspicion) = (Hand::default(), None, None);
        }
        if beliefs.is_alive() {
            self.legs.keep_track(atlas, beliefs, &mut self.rng);
        } else {
            let rested = atlas.now - beliefs.life_changed_at >= atlas.rules().vitals.respawn_delay_ms;
            let buttons = if own.life == Life::Dead && rested { Buttons::ATTACK } else { Buttons::empty() };
            self.command = Command { view: own.body.view, weapon: own.weapon, buttons, ..Command::default() };
        }
    }

    /// Also decides whether there is cause to deliberate.
    fn pick_target(&mut self, atlas: &Atlas) {
        let (beliefs, before) = (&self.beliefs, self.target);
        self.target = aim::choose_target(atlas, beliefs, before, self.duty.and_then(|duty| duty.wanted));
        if let Some(target) = self.target.filter(|_| self.settings.adaptive && self.target != before) {
            self.skill = Skill::at(atlas.scoreboard.adapted(self.settings.skill, target), self.settings.personality);
        }
        if beliefs.news.picked_up.is_some() {
            self.plan.note_pickup();
        }
        if self.legs.has_ended() && self.legs.outcome() == Outcome::Arrived {
            self.turns.hurry();
        }
        let carries = self.duty.is_some_and(|duty| duty.activity == Activity::Carrying);
        let news = self.target != before || beliefs.news.picked_up.is_some() || carries != beliefs.carrying.is_some();
        self.deliberating = self.turns.is_due(atlas.now, news).then(|| self.legs.place(atlas, beliefs));
    }
}
