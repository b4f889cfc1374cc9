use std::sync::Arc;

use parking_lot::Mutex;

use crate::collision::World;
use crate::jobs::{Jobs, SingleThread};
use crate::level::Level;
use crate::nav::{BuildError, CacheError, NavBuilder, Navigation, Profile};
use crate::rules::Rules;

/// A level with its collision, and its navigation for each movement profile that has been asked for.
/// None of them changes once built, so sessions on any threads can share them.
#[derive(Clone)]
pub struct SharedLevel {
    world: Arc<World>,
    navigations: Arc<Mutex<Vec<Arc<Navigation>>>>,
}

impl SharedLevel {
    pub fn new(level: Level) -> Self {
        Self { world: Arc::new(World::new(level)), navigations: Arc::default() }
    }

    pub fn world(&self) -> &Arc<World> {
        &self.world
    }

    pub fn profile(&self, rules: &Rules) -> Profile {
        Profile::new(self.world.level(), rules)
    }

    /// The navigation for these rules, if it has been built or loaded.
    pub fn built_navigation(&self, rules: &Rules) -> Option<Arc<Navigation>> {
        self.navigation_for(&self.profile(rules))
    }

    pub(super) fn navigation_for(&self, profile: &Profile) -> Option<Arc<Navigation>> {
        self.navigations.lock().iter().find(|navigation| navigation.profile == *profile).cloned()
    }

    /// The navigation for these rules, built now if need be.
    pub fn navigation(&self, rules: &Rules) -> Result<Arc<Navigation>, BuildError> {
        self.navigation_by(&SingleThread, rules)
    }

    pub fn navigation_by(&self, jobs: &dyn Jobs, rules: &Rules) -> Result<Arc<Navigation>, BuildError> {
        self.built_navigation(rules).map_or_else(|| Ok(self.adopt(self.begin_build(rules).finish(jobs)?)), Ok)
    }

    /// A build to be polled, whose result is for [`Self::adopt`].
    pub fn begin_build(&self, rules: &Rules) -> NavBuilder {
        NavBuilder::new(&self.world, &self.profile(rules))
    }

    /// Keeps a navigation for sessions to share. If there is one for its profile already, that one stays.
    pub fn adopt(&self, navigation: Navigation) -> Arc<Navigation> {
        let mut navigations = self.navigations.lock();
        let known = navigations.iter().find(|known| known.profile == navigation.profile).cloned();
        known.unwrap_or_else(|| {
            let shared = Arc::new(navigation);
            navigations.push(shared.clone());
            shared
        })
    }

    /// Adopts a cached navigation. After an error nothing has changed, and the next session builds it afresh.
    pub fn load_navigation(&self, rules: &Rules, bytes: &[u8]) -> Result<Arc<Navigation>, CacheError> {
        Ok(self.adopt(Navigation::from_bytes(self.world.level(), &self.profile(rules), bytes)?))
    }
}
