//! Turns "here", "the armor" and "back through the door" into points, from where the speaker stands, looks and has been.

use arrayvec::ArrayVec;

use super::grammar::Thing;
use crate::brain::{FrameContext, Stance};
use crate::collision::Target;
use crate::frame::{Life, Objective, ObjectiveKind, Player};
use crate::level::Contents;
use crate::math::{Bounds, Vec3};
use crate::movement;
use crate::rules::ItemKind;

/// A footprint is left every so many units.
const SPACING: f32 = 80.0;
/// "Back" is this many footprints ago.
const A_WAY_BACK: usize = 6;
/// An item is pointed at within this cosine of the view.
const POINTING: f32 = 0.96;
/// Of two kinds of item, the nearer is meant if it is at most this share as far.
const CLEARLY_NEARER: f32 = 0.6;
const FARTHEST_LOOK: f32 = 4000.0;

/// Where a person has been lately, the newest last.
#[derive(Clone, Debug, Default)]
pub struct Footprints(ArrayVec<Vec3, 32>);

impl Footprints {
    pub fn follow(&mut self, player: &Player) {
        if player.life != Life::Alive {
            self.0.clear();
        } else if player.body.grounded()
            && self.0.last().is_none_or(|last| last.distance(player.body.origin) >= SPACING)
        {
            if self.0.is_full() {
                self.0.remove(0);
            }
            self.0.push(player.body.origin);
        }
    }
}

/// A person who has said something that names a place.
pub struct Speaker<'a> {
    pub atlas: &'a FrameContext<'a>,
    pub player: &'a Player,
    pub footprints: &'a Footprints,
}

impl Speaker<'_> {
    fn eye(&self) -> Vec3 {
        movement::eye(self.atlas.movement(), &self.player.body)
    }

    fn on_the_ground(&self, point: Vec3) -> Option<Vec3> {
        self.atlas.navigation.locate(point).map(|place| place.point)
    }

    /// The item that the speaker points at, or else the one that is clearly nearest. The error is a question.
    pub fn item(&self, kinds: &[ItemKind]) -> Result<(ItemKind, Vec3), &'static str> {
        let frame = self.atlas;
        let eye = self.eye();
        let forward = self.player.body.view.forward();
        let spots = frame.knowledge.spots.iter().enumerate().filter(|(_, spot)| kinds.contains(&spot.kind));
        let all = spots.map(|(index, spot)| (spot.kind, frame.site(index).position));
        let aim = |(_, position): &(ItemKind, Vec3)| (*position - eye).normalize_or_zero().dot(forward);
        let pointed = all.clone().filter(|item| aim(item) > POINTING && frame.scene(&[]).sees(eye, item.1));
        if let Some(item) = pointed.max_by(|a, b| aim(a).total_cmp(&aim(b))) {
            return Ok(item);
        }
        let distance = |(_, position): &(ItemKind, Vec3)| position.distance(eye);
        let nearest = all
            .clone()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .ok_or("there is none of that on this map")?;
        // Any health will do, but the two armours and the powerups are different prizes.
        let is_prize = |kind: ItemKind| frame.knowledge.spots.iter().any(|spot| spot.kind == kind && spot.major);
        let mut rivals = all.filter(|other| other.0 != nearest.0 && is_prize(other.0));
        if rivals.any(|other| distance(&nearest) > CLEARLY_NEARER * distance(&other)) {
            Err("which one?")
        } else {
            Ok(nearest)
        }
    }

    fn objective(&self, fits: impl Fn(&Objective) -> bool) -> Option<&Objective> {
        self.atlas.radio.channel(self.player.team).objectives.iter().find(|objective| fits(objective))
    }

    fn base(&self, ours: bool) -> Option<Vec3> {
        let stance = if ours { Stance::Defence } else { Stance::Offence };
        let sited = self.objective(|objective| {
            objective.carrier.is_none() && !objective.secret && objective.stance(|_| false) == stance
        });
        let carried_to = || {
            self.objective(|objective| {
                objective.kind == ObjectiveKind::Carry && objective.is_for(self.player.team) == ours
            })
        };
        let spawns = &self.atlas.world.level().entities().spawns;
        let spawn = || spawns.iter().find(|spawn| spawn.team != 0 && (spawn.team == self.player.team) == ours);
        sited
            .map(|base| base.position)
            .or_else(|| carried_to().map(|load| load.destination))
            .or_else(|| spawn().map(|spawn| spawn.position))
    }

    /// The error is a question.
    pub fn place(&self, thing: &Thing) -> Result<Vec3, &'static str> {
        let frame = self.atlas;
        let eye = self.eye();
        let body = &self.player.body;
        // With every door shut, so that one is in the way even while it stands open.
        let shut = frame.scene(&frame.knowledge.movers);
        let look = || shut.sweep(eye, eye + body.view.forward() * FARTHEST_LOOK, Bounds::POINT, Contents::SOLID);
        let mut footprints = self.footprints.0.iter().rev().copied();
        let point = match thing {
            Thing::Here | Thing::Speaker | Thing::Nothing => self.on_the_ground(body.origin),
            Thing::There => Some(look()).filter(|hit| hit.fraction < 1.0).and_then(|hit| {
                let clear = hit.end + hit.normal * frame.width();
                self.on_the_ground(clear)
            }),
            Thing::Back => footprints.take(A_WAY_BACK + 1).skip(1).last(),
            Thing::DoorBehind => {
                let beyond = footprints.find(|print| !shut.sees(eye, *print));
                return beyond.map(|first| footprints.next().unwrap_or(first)).ok_or("which door?");
            }
            Thing::DoorAhead => {
                let door = Some(look()).filter(|hit| matches!(hit.target, Target::Mover(_)));
                return door
                    .and_then(|hit| self.on_the_ground(hit.end - hit.normal * 3.0 * frame.width()))
                    .ok_or("which door?");
            }
            Thing::Item(kinds) => return self.item(kinds).map(|(_, position)| position),
            Thing::Base(ours) | Thing::Flag(ours) => {
                return self.base(ours.unwrap_or(true)).ok_or("there is no base here");
            }
            Thing::Point(letter) => {
                return self
                    .objective(|objective| objective.letter == *letter)
                    .map(|point| point.position)
                    .ok_or("there is no such point");
            }
            Thing::Player(id) => frame.radio.channel(self.player.team).mate(*id).map(|mate| mate.position),
            Thing::Carrier(_) | Thing::Unknown => None,
        };
        point.ok_or("where do you mean?")
    }
}
