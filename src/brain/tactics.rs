//! Deliberation: whether to fight, chase, retreat or collect, and so where to go.

use super::atlas::{Atlas, Knowledge};
use super::beliefs::{Beliefs, Contact, LONG_AGO};
use super::items::{Pick, Shopper};
use super::locomotion::{Destination, Legs, Outcome};
use super::patrol::Patrol;
use super::skill::Skill;
use super::weapons::{Arsenal, shots_left};
use crate::frame::Activity;
use crate::math::{Dice, Millis, Vec3, seconds};
use crate::nav::{Abilities, Place, Reach, Router};

/// An enemy is chased for this long after it was last sensed.
const CHASE_MS: Millis = 4000;
/// The worth, in points of health, of pressing an even fight; the seconds added to the way there; and the longest way.
const FIGHT_WORTH: f32 = 30.0;
const HUNT_OVERHEAD_SECONDS: f32 = 2.0;
const LONGEST_HUNT_SECONDS: f32 = 4.0;
/// Below these odds the bot makes for items and not for the enemy.
const LOSING_ODDS: f32 = 0.6;
/// A goal that could not be reached is left alone for this long.
const SHUN_MS: Millis = 20_000;
/// Items are weighed again this often, unless something happens.
const SHOPPING_MS: Millis = 900;

#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub atlas: &'a Atlas<'a>,
    pub beliefs: &'a Beliefs,
    pub skill: &'a Skill,
    pub arsenal: &'a Arsenal,
    pub target: Option<&'a Contact>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Goal {
    None,
    Item(usize),
    LooseItem(u32),
    Enemy,
    Wander,
    Errand,
}

#[derive(Clone, Debug)]
pub struct Plan {
    pub activity: Activity,
    goal: Goal,
    errand: Option<Vec3>,
    shopper: Shopper,
    patrol: Patrol,
    /// It has just come the long way round, and now goes straight.
    wandered: bool,
    pick: Option<Pick>,
    shopped_at: Millis,
    firepower: f32,
    /// Enemies sensed before this, and this loose item, have been given up on.
    cold_trail: Millis,
    unreachable_item: Option<u32>,
}

impl Plan {
    pub fn new(knowledge: &Knowledge) -> Self {
        Self {
            activity: Activity::Idle,
            goal: Goal::None,
            errand: None,
            shopper: Shopper::new(knowledge.spots.len(), knowledge.rules.items.len()),
            patrol: Patrol::default(),
            wandered: false,
            pick: None,
            shopped_at: LONG_AGO,
            firepower: 0.0,
            cold_trail: LONG_AGO,
            unreachable_item: None,
        }
    }

    pub fn item(&self) -> Option<usize> {
        if let Goal::Item(spot) = self.goal { Some(spot) } else { None }
    }

    pub fn send_to(&mut self, place: Option<Vec3>) {
        self.errand = place;
        self.forget();
        self.activity = if place.is_some() { Activity::Sent } else { Activity::Idle };
    }

    pub fn forget(&mut self) {
        (self.goal, self.pick, self.shopped_at) = (Goal::None, None, LONG_AGO);
    }

    pub fn revise(&mut self, situation: &Situation, router: &mut Router, legs: &mut Legs, dice: &mut Dice) {
        let Situation { atlas, beliefs, target, .. } = *situation;
        let abilities = abilities(situation, self.errand.is_some());
        if let Some(errand) = self.errand {
            let strayed = legs.outcome() == Outcome::Arrived && legs.has_strayed(atlas, beliefs);
            if self.goal != Goal::Errand || legs.outcome() == Outcome::Failed || strayed {
                legs.head_for(Destination { abilities, ..Destination::at(errand) });
            }
            self.goal = Goal::Errand;
            self.activity = if legs.outcome() == Outcome::Arrived { Activity::Arrived } else { Activity::Sent };
            return;
        }
        self.close_goal(situation, legs.outcome(), dice);
        let Some(here) = legs.place(atlas, beliefs) else { return };
        if atlas.now - self.shopped_at >= SHOPPING_MS || beliefs.news.picked_up || self.is_pick_gone(situation) {
            self.firepower = situation.arsenal.firepower(atlas, situation.skill, &beliefs.own);
            self.shopper.appraise(situation, self.firepower);
            (self.pick, self.shopped_at) =
                (self.shopper.choose(situation, router, here, abilities, self.item()), atlas.now);
        }
        let shopping = self.pick.map_or(0.0, |pick| pick.worth_per_second);
        let quarry = target.or_else(|| {
            let warm =
                beliefs.enemies(atlas.now).filter(|enemy| enemy.sensed_at > self.cold_trail.max(atlas.now - CHASE_MS));
            warm.max_by_key(|enemy| enemy.sensed_at)
        });
        let odds = quarry.map_or(1.0, |enemy| self.odds(situation, enemy));
        let mut is_worth_hunting = |enemy: &&Contact| {
            let lair = atlas
                .navigation
                .locate(enemy.position)
                .filter(|place| atlas.navigation.reach(place.polygon) == Reach::Usual);
            let seconds = lair.and_then(|lair| router.travel_time(atlas.overlay, here, lair, Abilities::USUAL));
            seconds.is_some_and(|seconds| {
                FIGHT_WORTH * odds.min(3.0) / (seconds + HUNT_OVERHEAD_SECONDS) > shopping
                    && seconds < LONGEST_HUNT_SECONDS
            })
        };
        let hunt =
            quarry.filter(|enemy| enemy.sensed_at > self.cold_trail && odds > LOSING_ODDS && is_worth_hunting(enemy));
        self.patrol.note(atlas, here);
        let (goal, destination) = if let Some(enemy) = hunt {
            (Goal::Enemy, Some(Destination { stand_off: stand_off(situation), ..Destination::at(enemy.position) }))
        } else if let Some((id, point)) = self.loose_item(situation, here, shopping) {
            (Goal::LooseItem(id), Some(Destination::at(point)))
        } else if self.goal == Goal::Wander {
            (Goal::Wander, None)
        } else if let Some(place) =
            (self.goal == Goal::None).then(|| self.patrol.outing(atlas, router, here, shopping, dice)).flatten()
        {
            (Goal::Wander, Some(Destination::at(place)))
        } else if let Some(pick) = self.pick {
            let item = Destination::for_item(atlas, pick.spot, abilities);
            let fresh =
                self.goal != Goal::Item(pick.spot) && self.goal != Goal::Wander && !std::mem::take(&mut self.wandered);
            match item
                .place
                .filter(|_| fresh)
                .and_then(|goal| self.patrol.scenic_route(atlas, router, here, goal, dice))
            {
                Some(by_way_of) => (Goal::Wander, Some(Destination::at(by_way_of))),
                None => (Goal::Item(pick.spot), Some(item)),
            }
        } else {
            (Goal::Wander, self.patrol.anywhere(atlas, dice).map(Destination::at))
        };
        if let Some(destination) = destination {
            let moved = legs.destination().is_none_or(|old| old.distance(destination.point) > 3.0 * atlas.width());
            if goal != self.goal || moved {
                legs.head_for(destination);
            }
            self.goal = goal;
        }
        self.activity = match (goal, target) {
            (_, Some(_)) if odds <= LOSING_ODDS => Activity::Retreating,
            (_, Some(_)) => Activity::Fighting,
            (Goal::Enemy, None) => Activity::Chasing,
            (Goal::Item(_) | Goal::LooseItem(_), None) => Activity::Collecting,
            _ if self.goal == Goal::Wander => Activity::Roaming,
            _ => Activity::Idle,
        };
    }

    /// Learns from a goal that has been reached, or could not be.
    fn close_goal(&mut self, situation: &Situation, outcome: Outcome, dice: &mut Dice) {
        let now = situation.atlas.now;
        match (self.goal, outcome) {
            (Goal::None, _) => self.shopper.change_mood(dice),
            (_, Outcome::Going) => return,
            (Goal::Item(spot), Outcome::Failed) => self.shopper.shun(spot, now + SHUN_MS),
            (Goal::Item(spot), _) => {
                let belief = &situation.beliefs.items[spot];
                if belief.timed
                    && (-0.5..4.0).contains(&seconds(belief.due_at - now))
                    && self.pick.is_some_and(|pick| pick.spot == spot)
                {
                    return;
                }
                // The game would not let it be picked up, or it is gone.
                self.shopper.shun(spot, now + SHUN_MS / 4);
            }
            (Goal::LooseItem(id), _) => self.unreachable_item = Some(id),
            (Goal::Enemy, Outcome::Failed) => self.cold_trail = now + CHASE_MS,
            (Goal::Enemy, _) if situation.target.is_some() => return,
            (Goal::Enemy, _) => self.cold_trail = now,
            (Goal::Wander, _) => self.wandered = true,
            (Goal::Errand, _) => {}
        }
        self.forget();
    }

    fn is_pick_gone(&self, situation: &Situation) -> bool {
        self.pick.is_some_and(|pick| {
            let belief = &situation.beliefs.items[pick.spot];
            belief.checked_at > self.shopped_at && seconds(belief.due_at - situation.atlas.now) > pick.seconds
        })
    }

    /// How many times sooner the bot expects to kill this enemy than to be killed by it.
    fn odds(&self, situation: &Situation, enemy: &Contact) -> f32 {
        let Situation { atlas, beliefs, skill, arsenal, .. } = *situation;
        let own = &beliefs.own;
        let theirs = atlas
            .rules()
            .weapon(enemy.weapon)
            .map_or(self.firepower, |weapon| arsenal.worth(atlas, skill, enemy.weapon, weapon));
        let boost =
            |powers: crate::rules::Powers| if powers.contains(crate::rules::Powers::DAMAGE) { 3.0 } else { 1.0 };
        let stack = (own.health + own.armor.min(2 * own.health)) as f32;
        stack * self.firepower * boost(own.powers) / (enemy.stack * theirs.max(10.0) * boost(enemy.powers))
    }

    /// A dropped item nearby that beats what the bot was going for.
    fn loose_item(&self, situation: &Situation, here: Place, to_beat: f32) -> Option<(u32, Vec3)> {
        let run_speed = situation.atlas.movement().run_speed;
        let items = situation
            .beliefs
            .loose_items
            .iter()
            .map(|(item, _)| item)
            .filter(|item| Some(item.id) != self.unreachable_item);
        let rate = |item: &crate::frame::Item| {
            self.shopper.worth_of(item.kind) / (1.5 * item.position.distance(here.point) / run_speed + 2.0)
        };
        let best = items
            .filter(|item| rate(item) > to_beat && (item.position.z - here.point.z).abs() < 100.0)
            .max_by(|a, b| rate(a).total_cmp(&rate(b)));
        best.map(|item| (item.id, item.position))
    }
}

/// How near to go to an enemy that is in view: close with a short weapon, and clear of its own splash.
fn stand_off(situation: &Situation) -> f32 {
    let weapon = situation.atlas.rules().weapon(situation.arsenal.wanted(&situation.beliefs.own));
    let suits = |weapon: &crate::rules::WeaponRules| {
        let by_spread = situation.atlas.width() / weapon.spread.max(3.0).to_radians() * 0.6;
        by_spread.max(2.0 * weapon.splash_radius).min(0.5 * weapon.range)
    };
    weapon.filter(|_| situation.target.is_some()).map_or(0.0, suits)
}

/// A rocket jump is affordable with the weapon loaded and health to spare, and no enemy watching.
fn abilities(situation: &Situation, ordered: bool) -> Abilities {
    let (own, atlas) = (&situation.beliefs.own, situation.atlas);
    let affordable = atlas.navigation.profile.blast.is_some_and(|blast| {
        let loaded = atlas
            .rules()
            .weapon(blast.weapon)
            .is_some_and(|weapon| own.owns(blast.weapon) && shots_left(own, blast.weapon, weapon) > 0.0);
        let margin = if ordered { 1.4 } else { 3.0 };
        loaded
            && (own.health + own.armor.min(own.health)) as f32 > margin * blast.damage
            && !own.powers.contains(crate::rules::Powers::DAMAGE)
    });
    if affordable && (ordered || situation.target.is_none()) { Abilities::all() } else { Abilities::USUAL }
}
