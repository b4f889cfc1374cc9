//! What every player may know: the rules, the map, the score and the time.

use super::scoreboard::Scoreboard;
use super::team::Radio;
use crate::collision::{MoverPose, Scene, World};
use crate::level::{Cluster, Level, Motion, Outlook};
use crate::math::{Bounds, Locator, Millis, Near, Vec2, Vec3, millis, seconds};
use crate::nav::{Ground, ItemSite, Navigation, Overlay, Place};
use crate::rules::{ClassRules, ItemEffect, ItemKind, MovementRules, Rules};

/// A weapon that takes this long to come back is worth keeping from the enemy.
pub const SCARCE_MS: Millis = 15_000;
/// About so many spots lie within the shopping range.
const SPOTS_IN_RANGE: usize = 64;
/// A level is taken to be at least this many units across, wherever its items and spawns lie.
const LEAST_SPAN: Vec2 = Vec2::splat(4000.0);

/// The part that is fixed for a session, for one class of player.
pub struct Knowledge {
    /// With the movement of one class.
    pub rules: Rules,
    /// Every class, from 0.
    pub classes: Vec<ClassRules>,
    /// The level's items that this mode has and these rules know.
    pub spots: Vec<Spot>,
    spot_places: Locator,
    /// Of the rectangle around the items and spawns, in square units.
    pub area: f32,
    /// Spots within this many units are weighed first. Infinite, but in a level with very many.
    pub shopping_range: f32,
    /// The level's movers that this mode has, at rest.
    pub movers: Vec<MoverPose>,
    /// For each of those that players set going, the space that it moves through.
    pub courses: Vec<Option<Bounds>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Spot {
    /// Among the level's items.
    pub index: usize,
    pub kind: ItemKind,
    pub respawn_ms: Millis,
    /// Worth timing and fighting over: a powerup, a scarce weapon, or much armour or health that anyone can take.
    pub major: bool,
}

impl Knowledge {
    pub fn new(level: &Level, rules: &Rules, class: u8) -> Self {
        let classes = (0..=rules.classes.len() as u8).map(|class| rules.class(class)).collect();
        let rules = Rules { movement: rules.class(class).movement, ..rules.clone() };
        let items = level.entities().items.iter().enumerate().filter(|(_, item)| item.modes.include(&rules.mode));
        let spots = items.filter_map(|(index, item)| {
            let kind = rules.item_named(&item.class)?;
            let (known, full) = (rules.item(kind)?, rules.vitals.full_health);
            let major = match known.effect {
                ItemEffect::Health { amount, limit } | ItemEffect::Armor { amount, limit } => {
                    2 * amount >= full && limit > full
                }
                ItemEffect::Weapon { .. } => known.respawn_ms >= SCARCE_MS,
                effect => matches!(effect, ItemEffect::Powerup { .. }),
            };
            Some(Spot { index, kind, respawn_ms: item.respawn_seconds.map_or(known.respawn_ms, millis), major })
        });
        let movers = level.entities().movers.iter().filter(|mover| mover.modes.include(&rules.mode));
        let courses = movers.clone().map(|mover| match mover.motion {
            Motion::Slide { travel, .. } => {
                Some(mover.bounds.moved(mover.rest).union(mover.bounds.moved(mover.rest + travel)))
            }
            _ => None,
        });
        let courses = courses.collect();
        let movers =
            movers.map(|mover| MoverPose { model: mover.model, origin: mover.rest, angles: Vec3::ZERO }).collect();
        let (spots, mut spot_places): (Vec<Spot>, _) = (spots.collect(), Locator::default());
        let places = spots.iter().map(|spot| level.entities().items[spot.index].position);
        spot_places.fill(places.clone());
        let spawns = level.entities().spawns.iter().map(|spawn| spawn.position);
        let area = Bounds::around(places.chain(spawns)).size().truncate().max(LEAST_SPAN).element_product();
        let crowded = spots.len() > 3 * SPOTS_IN_RANGE;
        let shopping_range =
            if crowded { 0.5 * (area * SPOTS_IN_RANGE as f32 / spots.len() as f32).sqrt() } else { f32::INFINITY };
        Self { spots, spot_places, area, shopping_range, movers, courses, rules, classes }
    }

    /// In order: all that are within `reach` seen from above, and some others.
    pub fn spots_near(&self, center: Vec3, reach: f32) -> Near<'_> {
        self.spot_places.near(center, reach)
    }
}

#[derive(Clone, Copy)]
pub struct Atlas<'a> {
    pub world: &'a World,
    pub knowledge: &'a Knowledge,
    pub overlay: &'a Overlay,
    pub navigation: &'a Navigation,
    pub scoreboard: &'a Scoreboard,
    pub radio: &'a Radio,
    pub now: Millis,
    /// How long the next frame is expected to be.
    pub frame_ms: Millis,
}

impl<'a> Atlas<'a> {
    pub fn rules(&self) -> &'a Rules {
        &self.knowledge.rules
    }

    pub fn movement(&self) -> &'a MovementRules {
        &self.knowledge.rules.movement
    }

    pub fn class(&self, class: u8) -> &'a ClassRules {
        &self.knowledge.classes[usize::from(class)]
    }

    pub fn ground(&self) -> &'a Ground {
        &self.navigation.ground
    }

    /// The player's width, in units.
    pub fn width(&self) -> f32 {
        self.navigation.profile.width()
    }

    pub fn frame_seconds(&self) -> f32 {
        seconds(self.frame_ms)
    }

    pub fn site(&self, spot: usize) -> &'a ItemSite {
        &self.navigation.items[self.knowledge.spots[spot].index]
    }

    /// The ground at or below a point, or else near it.
    pub fn place_under(&self, point: Vec3) -> Option<Place> {
        let cell = self.ground().beneath(point).map(|cell| self.ground().cell(cell));
        cell.map(|cell| Place { polygon: cell.polygon, point: point.with_z(cell.z) })
            .or_else(|| self.navigation.locate(point))
    }

    /// About how many seconds a trip takes, without the cost of finding a route that is not at hand.
    pub fn seconds_between(&self, from: Place, to: Place) -> f32 {
        const WINDING: f32 = 1.5;
        let offset = to.point - from.point;
        let guess = || (WINDING * offset.length() + 3.0 * offset.z.max(0.0)) / self.movement().run_speed;
        self.navigation.known_seconds(from, to).unwrap_or_else(guess)
    }

    /// What the map's compiler found may be visible from a cluster. That no longer holds once a wall has fallen.
    pub fn outlook(&self, from: Cluster) -> Outlook<'a> {
        let is_intact = self.overlay.removed_solids().is_empty();
        self.world.level().visibility().outlook(if is_intact { from } else { Cluster::UNKNOWN })
    }

    /// The level with these movers in it.
    pub fn scene(&self, movers: &'a [MoverPose]) -> Scene<'a> {
        Scene { movers, removed: self.overlay.removed_solids(), ..self.world.scene() }
    }
}
