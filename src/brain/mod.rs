//! The bots. Only [`senses`] can read other players from the snapshot; everything else reads one bot's beliefs.

mod aim;
mod atlas;
mod beliefs;
mod footwork;
mod hand;
mod items;
mod locomotion;
mod patrol;
mod schedule;
mod senses;
mod skill;
mod tactics;
mod weapons;

use bumpalo::Bump;

use self::aim::Aim;
use self::beliefs::Beliefs;
use self::footwork::Footwork;
use self::hand::Hand;
use self::locomotion::Legs;
use self::schedule::Schedule;
use self::skill::Skill;
use self::tactics::Plan;
use self::weapons::Arsenal;
use crate::frame::{Activity, Buttons, Command, Explanation, Life, PlayerId};
use crate::math::{Dice, Vec3};
use crate::nav::{Overlay, Router};
use crate::predict::ForecastCache;

pub use atlas::{Atlas, Knowledge};
pub use senses::{Observation, View};

/// One bot's whole mind, as plain data.
#[derive(Clone)]
pub struct Bot {
    skill: Skill,
    dice: Dice,
    schedule: Schedule,
    beliefs: Beliefs,
    plan: Plan,
    arsenal: Arsenal,
    legs: Legs,
    footwork: Footwork,
    aim: Aim,
    hand: Hand,
}

impl Bot {
    pub fn new(knowledge: &Knowledge, player: PlayerId, skill: f32, dice: Dice) -> Self {
        Self {
            skill: Skill::at(skill),
            dice,
            schedule: Schedule::new(player),
            beliefs: Beliefs::new(knowledge, player),
            plan: Plan::new(knowledge),
            arsenal: Arsenal::default(),
            legs: Legs::default(),
            footwork: Footwork::default(),
            aim: Aim::default(),
            hand: Hand::default(),
        }
    }

    pub fn player(&self) -> PlayerId {
        self.beliefs.own.id
    }

    pub fn send_to(&mut self, place: Option<Vec3>) {
        self.plan.send_to(place);
        self.schedule.hurry();
    }

    /// Upkeep: takes in what the host has changed about the world.
    pub fn review(&mut self, overlay: &Overlay) {
        self.legs.review(overlay);
    }

    /// Reflex: looks and listens.
    pub fn perceive(&mut self, atlas: &Atlas, view: &View) {
        view.inform(atlas, &self.skill, &mut self.dice, &mut self.beliefs);
        self.arsenal.learn(&self.beliefs);
    }

    /// Picks a target as a reflex, and deliberates when its turn has come or something calls for it.
    pub fn decide(&mut self, atlas: &Atlas, router: &mut Router) {
        let beliefs = &mut self.beliefs;
        if !beliefs.is_alive() || beliefs.news.spawned {
            self.legs.reset();
            self.plan.forget();
            self.schedule.hurry();
        }
        if !beliefs.is_alive() {
            return;
        }
        self.legs.keep_track(atlas, beliefs, &mut self.dice);
        let new_target = self.aim.choose_target(atlas, beliefs);
        if self.schedule.is_due(atlas.now, new_target || beliefs.news.picked_up || self.legs.has_ended()) {
            let target = self.aim.target(beliefs);
            self.arsenal.choose(atlas, beliefs, &self.skill, target);
            let situation = tactics::Situation { atlas, beliefs, skill: &self.skill, arsenal: &self.arsenal, target };
            self.plan.revise(&situation, router, &mut self.legs, &mut self.dice);
        }
        self.legs.ask_for_path(atlas, beliefs);
    }

    pub fn find_path(&mut self, atlas: &Atlas, router: &mut Router, scratch: &Bump) {
        self.legs.serve_path(atlas, router, scratch);
    }

    /// Reflex: moves, aims and fires. `None` if the bot's player is not in the snapshot.
    pub fn act(&mut self, atlas: &Atlas, forecasts: &mut ForecastCache) -> Option<Command> {
        let (beliefs, skill, dice) = (&self.beliefs, &self.skill, &mut self.dice);
        let own = beliefs.present.then_some(&beliefs.own)?;
        if own.life != Life::Alive {
            self.hand = Hand::default();
            let ready =
                own.life == Life::Dead && atlas.now - beliefs.life_changed_at >= atlas.rules().vitals.respawn_delay_ms;
            let buttons = if ready { Buttons::ATTACK } else { Buttons::empty() };
            return Some(Command { view: own.body.view, weapon: own.weapon, buttons, ..Command::default() });
        }
        let target = self.aim.target(beliefs);
        let stride = self.legs.stride(atlas, beliefs, skill, target.is_none());
        let stride = self.footwork.adjust(atlas, beliefs, skill, dice, target, stride);
        let weapon = stride.weapon.unwrap_or(self.arsenal.wanted(own));
        let intent = self.aim.intend(atlas, beliefs, skill, dice, forecasts, &stride);
        let view = self.hand.turn(own.body.view, &intent.gaze, skill, dice, atlas.frame_seconds());
        let mut command = Command { weapon, ..stride.command(view) };
        let fires = weapon == own.weapon && intent.is_on_target(view);
        command.buttons.set(Buttons::ATTACK, fires || stride.steering.blast);
        command.buttons.set(Buttons::USE, items::wants_to_use(atlas, beliefs, target.is_some()));
        self.arsenal.note_range(intent.range);
        Some(command)
    }

    pub fn explain(&self, knowledge: &Knowledge) -> Explanation {
        let beliefs = &self.beliefs;
        match beliefs.own.life {
            _ if !beliefs.present => Explanation::default(),
            Life::Absent => Explanation::default(),
            Life::Dead => Explanation { activity: Activity::Dead, ..Explanation::default() },
            Life::Alive => Explanation {
                activity: self.plan.activity,
                goal: self.legs.destination(),
                item: self.plan.item().map(|spot| knowledge.spots[spot].kind),
                target: self.aim.target(beliefs).map(|target| (target.id, target.position)),
                weapon: self.arsenal.wanted(&beliefs.own),
            },
        }
    }
}
