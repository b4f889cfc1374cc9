//! Lets onlookers who saw the same motion share one forecast.

use std::ops::Range;

use super::{Forecast, Motion, Prediction};
use crate::collision::{Blocker, MoverPose, Scene};
use crate::rules::MovementRules;

/// Room kept, on average, for the movers and for the bodies of each forecast's scene.
const SCENE_ROOM: usize = 16;

#[derive(Clone, Debug)]
struct Key {
    motion: Motion,
    rules: MovementRules,
    movers: Range<usize>,
    bodies: Range<usize>,
}

/// A forecast is shared only where the motion, the rules and the scene's movers and bodies are equal, so the cache changes speed
/// and nothing else. It never allocates after it is made: when full, it starts again.
#[derive(Debug)]
pub struct ForecastCache {
    keys: Vec<Key>,
    forecasts: Vec<Forecast>,
    movers: Vec<MoverPose>,
    bodies: Vec<Blocker>,
}

impl Clone for ForecastCache {
    /// An empty cache of the same size, which gives the same answers.
    fn clone(&self) -> Self {
        Self::new(self.keys.capacity())
    }
}

impl ForecastCache {
    pub fn new(capacity: usize) -> Self {
        let capacity = capacity.max(1);
        Self {
            keys: Vec::with_capacity(capacity),
            forecasts: Vec::with_capacity(capacity + 1),
            movers: Vec::with_capacity(capacity * SCENE_ROOM),
            bodies: Vec::with_capacity(capacity * SCENE_ROOM),
        }
    }

    /// Call it whenever the level or the removed solids change.
    pub fn clear(&mut self) {
        self.keys.clear();
        self.forecasts.clear();
        self.movers.clear();
        self.bodies.clear();
    }

    /// How many forecasts can be shared now.
    pub fn held(&self) -> usize {
        self.keys.len()
    }

    pub fn predict<'a>(&'a mut self, scene: &Scene<'a>, rules: &'a MovementRules, motion: &Motion) -> Prediction<'a> {
        let index = self.keys.iter().rposition(|key| {
            key.motion == *motion
                && key.rules == *rules
                && self.movers[key.movers.clone()] == *scene.movers
                && self.bodies[key.bodies.clone()] == *scene.bodies
        });
        let index = index.unwrap_or_else(|| self.insert(scene, rules, motion));
        self.forecasts[index].through(scene, rules)
    }

    fn insert(&mut self, scene: &Scene, rules: &MovementRules, motion: &Motion) -> usize {
        if !self.has_room(scene) {
            self.clear();
        }
        // A scene too large even for the empty cache gets a forecast without a key, which the next one replaces.
        self.forecasts.truncate(self.keys.len());
        self.forecasts.push(Forecast::new(*motion));
        if self.has_room(scene) {
            let (movers, bodies) = (append(&mut self.movers, scene.movers), append(&mut self.bodies, scene.bodies));
            self.keys.push(Key { motion: *motion, rules: *rules, movers, bodies });
        }
        self.forecasts.len() - 1
    }

    fn has_room(&self, scene: &Scene) -> bool {
        self.keys.len() < self.keys.capacity()
            && self.movers.len() + scene.movers.len() <= self.movers.capacity()
            && self.bodies.len() + scene.bodies.len() <= self.bodies.capacity()
    }
}

fn append<T: Copy>(store: &mut Vec<T>, items: &[T]) -> Range<usize> {
    store.extend_from_slice(items);
    store.len() - items.len()..store.len()
}
