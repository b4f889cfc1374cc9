//! What every player may know of a level and its rules, worked out once for a session.

use crate::collision::MoverPose;
use crate::level::{Activation, Level, ModelId, Mover, MoverMotion};
use crate::math::{Bounds, Millis, Near, SpatialGrid, Vec2, Vec3, millis};
use crate::nav::swept_bounds;
use crate::rules::{ClassRules, ItemEffect, ItemKind, Rules, WeaponHandling};

/// A weapon that takes this long to come back is a major item.
const SCARCE_MS: Millis = 15_000;
/// About so many spots lie within `Knowledge::shopping_range`.
const SPOTS_IN_RANGE: usize = 64;
/// A level is taken to be at least this many units across, wherever its items and spawns lie.
const LEAST_SPAN: Vec2 = Vec2::splat(4000.0);

/// For one class of player. All its bots share it, so no tuning bears on it.
#[derive(Clone)]
pub struct Knowledge {
    /// With the movement of one class.
    pub rules: Rules,
    /// Every class, from 0.
    pub classes: Vec<ClassRules>,
    /// The level's items that this mode has and these rules know. An item's index here is its *spot*.
    pub spots: Vec<Spot>,
    spot_places: SpatialGrid,
    /// The spots of powerups.
    pub(crate) powerups: Vec<usize>,
    /// Whether the rules have any item that gives health, and armour.
    pub(crate) has_health: bool,
    pub(crate) has_armor: bool,
    /// Some weapon needs more than pointing and holding the trigger.
    pub(crate) has_handling: bool,
    /// Its weapons are reloaded, spread on the move or are thrown, which makes fighting from cover pay.
    pub(crate) is_tactical: bool,
    /// Of the rectangle around the items and spawns, in square units.
    pub area: f32,
    /// Spots within this many units are weighed first. Infinite, but in a level with very many.
    pub shopping_range: f32,
    /// The level's movers that this mode has, at rest.
    pub movers: Vec<MoverPose>,
    /// For each of those that players set going, such as a door, the space that it moves through.
    pub courses: Vec<Option<Bounds>>,
    /// How each of them moves.
    pub(crate) mover_entities: Vec<Mover>,
    /// Those that go to and fro by themselves, by index, each with every stretch of space that it moves through.
    pub(crate) timed_movers: Vec<(usize, Bounds)>,
}

/// A place where an item spawns.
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
            let known = rules.item(kind)?;
            let full = rules.vitals.full_health;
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
            MoverMotion::Slide { travel, .. } if mover.activation != Activation::Always => {
                Some(mover.bounds.moved(mover.rest).union(mover.bounds.moved(mover.rest + travel)))
            }
            _ => None,
        });
        let courses = courses.collect();
        let mover_entities: Vec<Mover> = movers.clone().cloned().collect();
        let timed = mover_entities.iter().enumerate().filter(|(_, mover)| {
            mover.activation == Activation::Always
                && !matches!(mover.motion, MoverMotion::Fixed | MoverMotion::Turn { .. })
        });
        let mut timed_movers: Vec<(usize, Bounds)> =
            timed.flat_map(|(index, mover)| swept_bounds(mover).into_iter().map(move |swept| (index, swept))).collect();
        timed_movers.dedup();
        let movers =
            movers.map(|mover| MoverPose { model: mover.model, origin: mover.rest, angles: Vec3::ZERO }).collect();
        let spots: Vec<Spot> = spots.collect();
        let is_powerup = |spot: &usize| {
            rules.item(spots[*spot].kind).is_some_and(|item| matches!(item.effect, ItemEffect::Powerup { .. }))
        };
        let powerups = (0..spots.len()).filter(is_powerup).collect();
        let mut spot_places = SpatialGrid::default();
        let places = spots.iter().map(|spot| level.entities().items[spot.index].position);
        spot_places.fill(places.clone());
        let spawns = level.entities().spawns.iter().map(|spawn| spawn.position);
        let area = Bounds::around(places.chain(spawns)).size().truncate().max(LEAST_SPAN).element_product();
        let crowded = spots.len() > 3 * SPOTS_IN_RANGE;
        let shopping_range =
            if crowded { 0.5 * (area * SPOTS_IN_RANGE as f32 / spots.len() as f32).sqrt() } else { f32::INFINITY };
        let effects = || rules.items.iter().map(|item| item.effect);
        let has_health = effects().any(|effect| matches!(effect, ItemEffect::Health { .. }));
        let has_armor = effects().any(|effect| matches!(effect, ItemEffect::Armor { .. }));
        let handlings = || rules.all_weapons().map(|(_, weapon)| weapon.handling);
        let has_handling = handlings().any(|it| it != WeaponHandling::default());
        let is_tactical = handlings().any(|it| it.magazine > 0 || it.move_spread > 0.0 || it.thrown);
        Self {
            has_handling,
            is_tactical,
            spots,
            spot_places,
            powerups,
            has_health,
            has_armor,
            area,
            shopping_range,
            movers,
            courses,
            mover_entities,
            timed_movers,
            rules,
            classes,
        }
    }

    /// A mover's place among [`Self::movers`].
    pub(crate) fn mover_index(&self, model: ModelId) -> Option<usize> {
        self.movers.iter().position(|pose| pose.model == model)
    }

    /// In order: all that are within `reach` seen from above, and some others.
    pub fn spots_near(&self, center: Vec3, reach: f32) -> Near<'_> {
        self.spot_places.near(center, reach)
    }
}
