//! Turns "here", "mid", "the armor" and "back through the door" into points, from where the speaker stands, looks and has
//! been.

use arrayvec::ArrayVec;

use super::bases::{Bases, base_of, other_team};
use super::phrasebook::WHERE;
use super::request::Thing;
use crate::brain::FrameContext;
use crate::collision::Target;
use crate::frame::{Life, Player};
use crate::level::{Contents, NamedLocation};
use crate::math::{Bounds, Vec3};
use crate::movement;
use crate::nav::{Area, Reachability, SurfaceKind};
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
/// Each unit that ground lies below a location counts as this much of one beside it.
const DROP_SHARE: f32 = 0.25;
/// For the middle, each unit that one base is nearer than the other counts as this many from the halfway point.
const LOPSIDED: f32 = 2.0;

pub const WHICH: &str = "which one?";
pub const WHICH_DOOR: &str = "which door?";
pub const NO_SUCH_ITEM: &str = "there is none of that on this map";
pub const NO_SUCH_POINT: &str = "there is no such point";
pub const NO_BASE: &str = "there is no base here";

/// Where a person has been lately, the newest last.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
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
        let nearest = all.clone().min_by(|a, b| distance(a).total_cmp(&distance(b))).ok_or(NO_SUCH_ITEM)?;
        // Any health will do, but the two armours and the powerups are different prizes.
        let is_prize = |kind: ItemKind| frame.knowledge.spots.iter().any(|spot| spot.kind == kind && spot.major);
        let mut rivals = all.filter(|other| other.0 != nearest.0 && is_prize(other.0));
        if rivals.any(|other| distance(&nearest) > CLEARLY_NEARER * distance(&other)) {
            Err(WHICH)
        } else {
            Ok(nearest)
        }
    }

    /// As [`Self::item`], for a thing that may name a side. `None` if it is no item.
    pub(super) fn item_meant(&self, thing: &Thing) -> Option<Result<(ItemKind, Vec3), &'static str>> {
        match thing {
            Thing::Item(kinds) => Some(self.item(kinds)),
            Thing::ItemOnSide(kinds, ours) => {
                let from = self.reference(Some(*ours));
                let spots =
                    self.atlas.knowledge.spots.iter().enumerate().filter(|(_, spot)| kinds.contains(&spot.kind));
                let all = spots.map(|(index, spot)| (spot.kind, self.atlas.site(index).position));
                Some(all.min_by(|a, b| a.1.distance(from).total_cmp(&b.1.distance(from))).ok_or(NO_SUCH_ITEM))
            }
            _ => None,
        }
    }

    fn base(&self, ours: bool) -> Option<Vec3> {
        base_of(self.atlas, if ours { self.player.team } else { other_team(self.player.team) })
    }

    /// Of several places with one name, the one that is nearest to this is meant.
    fn reference(&self, ours: Option<bool>) -> Vec3 {
        ours.and_then(|ours| self.base(ours)).unwrap_or(self.player.body.origin)
    }

    /// The place that costs the least of those where a bot can stay: under `point`, or amid some polygon.
    fn safe_ground(&self, point: Vec3, cost: impl Fn(Vec3) -> f32) -> Option<Vec3> {
        let navigation = self.atlas.navigation;
        let under = navigation.locate(point).map(|place| (place.polygon, place.point));
        let centers = (0..).zip(&navigation.mesh.polygons).map(|(id, polygon)| (id, polygon.center));
        let safe = under.into_iter().chain(centers).filter(|(id, _)| {
            let polygon = navigation.mesh.polygon(*id);
            navigation.reach(*id) == Reachability::Usual
                && polygon.footing == SurfaceKind::Floor
                && !polygon.area.intersects(Area::RISKY | Area::DOOR)
        });
        safe.map(|(_, place)| place).min_by(|a, b| cost(*a).total_cmp(&cost(*b)))
    }

    /// Halfway between the bases, or without any the centre of the ground.
    fn middle(&self) -> Option<Vec3> {
        let navigation = self.atlas.navigation;
        let Some(Bases { ours, theirs }) = Bases::of(self.atlas, self.player.team) else {
            let usual =
                (0..).zip(&navigation.mesh.polygons).filter(|(id, _)| navigation.reach(*id) == Reachability::Usual);
            let center = usual.map(|(_, polygon)| polygon.bounds).reduce(Bounds::union)?.center();
            return self.safe_ground(center, |place| place.distance(center));
        };
        let halfway = ours.midpoint(theirs);
        self.safe_ground(halfway, |place| {
            place.distance(halfway) + LOPSIDED * (place.distance(ours) - place.distance(theirs)).abs()
        })
    }

    /// Which of these locations is meant.
    pub(super) fn location(&self, candidates: &[usize], ours: Option<bool>) -> Option<&NamedLocation> {
        let from = self.reference(ours);
        let all = candidates.iter().filter_map(|index| self.atlas.world.level().locations().get(*index));
        all.min_by(|a, b| a.position.distance(from).total_cmp(&b.position.distance(from)))
    }

    /// Mappers hang these in the air, so the floor beneath is meant sooner than a ledge beside.
    fn ground_at(&self, marker: Vec3) -> Option<Vec3> {
        self.safe_ground(marker, |place| {
            let offset = place - marker;
            offset.truncate().length() + offset.z.max(-offset.z * DROP_SHARE)
        })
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
                return beyond.map(|first| footprints.next().unwrap_or(first)).ok_or(WHICH_DOOR);
            }
            Thing::DoorAhead => {
                let door = Some(look()).filter(|hit| matches!(hit.target, Target::Mover(_)));
                return door
                    .and_then(|hit| self.on_the_ground(hit.end - hit.normal * 3.0 * frame.width()))
                    .ok_or(WHICH_DOOR);
            }
            Thing::Item(_) | Thing::ItemOnSide(..) => self.item_meant(thing).transpose()?.map(|(_, position)| position),
            Thing::Base(ours) | Thing::Flag(ours) => return self.base(ours.unwrap_or(true)).ok_or(NO_BASE),
            Thing::Point(letter) => {
                let mut objectives = frame.radio.channel(self.player.team).objectives.iter();
                return objectives.find(|it| it.letter == *letter).map(|point| point.position).ok_or(NO_SUCH_POINT);
            }
            Thing::Middle => self.middle(),
            Thing::Location(candidates, ours) => {
                self.location(candidates, *ours).and_then(|location| self.ground_at(location.position))
            }
            Thing::Player(id) => frame.radio.channel(self.player.team).mate(*id).map(|mate| mate.position),
            Thing::Carrier(_) | Thing::Unknown => None,
        };
        point.ok_or(WHERE)
    }
}
