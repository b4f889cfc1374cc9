//! Lets onlookers who saw the same motion share one forecast.

use std::ops::Range;

use super::forecast::{Forecast, Prediction};
use super::motion::InferredMotion;
use crate::collision::{Blocker, MoverPose, Scene};
use crate::rules::MovementRules;

/// Room kept, on average, for the movers and for the bodies of each forecast's scene.
const SCENE_ROOM: usize = 16;

#[derive(Clone, Debug)]
struct CacheKey {
    motion: InferredMotion,
    rules: MovementRules,
    movers: Range<usize>,
    bodies: Range<usize>,
}

/// A forecast is shared only where the motion, the rules and the scene's movers and bodies are equal, so the cache changes speed
/// and nothing else. It never allocates after it is made: when full, it starts again.
#[derive(Debug)]
pub struct ForecastCache {
    /// A few bits of each key, which lie together and rule out most.
    tags: Vec<u32>,
    keys: Vec<CacheKey>,
    /// One for each key, and then spares.
    forecasts: Vec<Forecast>,
    movers: Vec<MoverPose>,
    bodies: Vec<Blocker>,
}

impl Clone for ForecastCache {
    /// An empty cache of the same size, which gives the same answers.
    fn clone(&self) -> Self {
        Self::new(self.forecasts.len())
    }
}

impl ForecastCache {
    pub fn new(capacity: usize) -> Self {
        let capacity = capacity.max(1);
        Self {
            tags: Vec::with_capacity(capacity),
            keys: Vec::with_capacity(capacity),
            forecasts: vec![Forecast::new(InferredMotion::default()); capacity],
            movers: Vec::with_capacity(capacity * SCENE_ROOM),
            bodies: Vec::with_capacity(capacity * SCENE_ROOM),
        }
    }

    /// Call it whenever the level or the removed solids change.
    pub fn clear(&mut self) {
        self.keys.clear();
        self.tags.clear();
        self.movers.clear();
        self.bodies.clear();
    }

    /// How many forecasts can be shared now.
    pub fn held(&self) -> usize {
        self.keys.len()
    }

    pub fn predict<'a>(
        &'a mut self,
        scene: &Scene<'a>,
        rules: &'a MovementRules,
        motion: &InferredMotion,
    ) -> Prediction<'a> {
        let index = self.tags.iter().zip(&self.keys).rposition(|(tag, key)| {
            *tag == tag_of(motion)
                && key.motion == *motion
                && key.rules == *rules
                && self.movers[key.movers.clone()] == *scene.movers
                && self.bodies[key.bodies.clone()] == *scene.bodies
        });
        let index = index.unwrap_or_else(|| self.insert(scene, rules, motion));
        self.forecasts[index].through(scene, rules)
    }

    fn insert(&mut self, scene: &Scene, rules: &MovementRules, motion: &InferredMotion) -> usize {
        if !self.has_room(scene) {
            self.clear();
        }
        // A scene too large even for the empty cache gets a forecast without a key, which the next one replaces.
        let index = self.keys.len();
        self.forecasts[index].restart(*motion);
        if self.has_room(scene) {
            let movers = append(&mut self.movers, scene.movers);
            let bodies = append(&mut self.bodies, scene.bodies);
            self.tags.push(tag_of(motion));
            self.keys.push(CacheKey { motion: *motion, rules: *rules, movers, bodies });
        }
        index
    }

    fn has_room(&self, scene: &Scene) -> bool {
        self.keys.len() < self.forecasts.len()
            && self.movers.len() + scene.movers.len() <= self.movers.capacity()
            && self.bodies.len() + scene.bodies.len() <= self.bodies.capacity()
    }
}

fn tag_of(motion: &InferredMotion) -> u32 {
    motion.sample.origin.x.to_bits() ^ motion.sample.time as u32
}

fn append<T: Copy>(store: &mut Vec<T>, items: &[T]) -> Range<usize> {
    store.extend_from_slice(items);
    store.len() - items.len()..store.len()
}
