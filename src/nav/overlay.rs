//! One session's changes to a shared level's navigation: obstacles, unloaded sections, its own links, and destruction.

use std::sync::Arc;

use super::build::builder::{BuildError, NavBuilder};
use super::mesh::link::Link;
use super::mesh::point::NavPoint;
use super::mesh::travel::{Abilities, Travel};
use super::navigation::Navigation;
use crate::collision::World;
use crate::jobs::SingleThread;
use crate::math::{Bounds, Vec3};

/// An off-mesh link that only the host knows how to cross, such as a ladder.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct CustomLink {
    pub from: Vec3,
    pub to: Vec3,
    pub seconds: f32,
    pub tag: u64,
}

/// A session's view of the navigation. A *barrier* is a box that paths keep out of: an obstacle or an unloaded section.
#[derive(Clone)]
pub struct Overlay {
    /// The navigation without custom links, as of the last finished rebuild.
    base: Arc<Navigation>,
    /// `base` with the custom links.
    navigation: Arc<Navigation>,
    /// Each barrier's key, and the player origins that it blocks: its box, grown by the player's. Sorted by key.
    barriers: Vec<(u32, Bounds)>,
    custom: Vec<(u32, CustomLink)>,
    /// A bit for each destroyed solid.
    removed: Vec<u64>,
    /// The bounds of solids destroyed since the running rebuild began.
    destroyed: Vec<Bounds>,
    /// The running rebuild, and the destroyed bounds that it covers.
    rebuild: Option<(Box<NavBuilder>, Vec<Bounds>)>,
    /// What has changed since paths were last reviewed.
    pub(super) pending: PendingChanges,
}

#[derive(Clone, Default)]
pub(super) struct PendingChanges {
    /// A barrier has been added or moved.
    pub barrier_added: bool,
    /// A barrier has been removed or moved.
    pub barrier_removed: bool,
    /// A new link or a rebuild may have connected places that were not connected before.
    pub connections_added: bool,
    /// The navigation that paths were laid out on, if that has been replaced.
    pub replaced: Option<Arc<Navigation>>,
    pub rebuilt: Vec<Bounds>,
}

impl Overlay {
    pub fn new(navigation: Arc<Navigation>) -> Self {
        Self {
            base: navigation.clone(),
            navigation,
            barriers: Vec::new(),
            custom: Vec::new(),
            removed: Vec::new(),
            destroyed: Vec::new(),
            rebuild: None,
            pending: PendingChanges::default(),
        }
    }

    pub fn navigation(&self) -> &Arc<Navigation> {
        &self.navigation
    }

    /// The navigation that waypoints' link ids refer to. After a change it is the old one, until paths are reviewed.
    pub fn reviewed_navigation(&self) -> &Navigation {
        self.pending.replaced.as_ref().unwrap_or(&self.navigation)
    }

    pub fn removed_solids(&self) -> &[u64] {
        &self.removed
    }

    pub fn barriers(&self) -> impl ExactSizeIterator<Item = (u32, Bounds)> {
        self.barriers.iter().copied()
    }

    /// Keeps the player's whole box out of `bounds`, or with `None` removes the barrier with that key.
    pub fn set_barrier(&mut self, key: u32, bounds: Option<Bounds>) {
        // A player that stands on it, or leans against it, is not in it.
        const TOUCHING: f32 = 0.05;
        let reach =
            bounds.map(|bounds| bounds.touched_by(self.base.profile.movement.hull).grown(Vec3::splat(-TOUCHING)));
        let at = self.barriers.partition_point(|(other, _)| *other < key);
        let old = self.barriers.get(at).filter(|(other, _)| *other == key).map(|(_, old)| *old);
        if old != reach {
            self.barriers.splice(at..at + usize::from(old.is_some()), reach.map(|reach| (key, reach)));
            self.pending.barrier_removed |= old.is_some();
            self.pending.barrier_added |= reach.is_some();
        }
    }

    /// The budget that checking this many path segments against every barrier costs.
    pub(super) fn barrier_work(&self, legs: i64) -> i64 {
        const CHECKS_PER_UNIT: i64 = 16;
        legs * self.barriers.len() as i64 / CHECKS_PER_UNIT
    }

    pub fn is_free(&self, point: Vec3) -> bool {
        self.barriers.iter().all(|(_, barrier)| !barrier.contains(point))
    }

    /// Projects a point onto the navmesh, at the nearest place outside all barriers.
    pub fn locate(&self, point: Vec3) -> Option<NavPoint> {
        self.navigation.locate_where(point, |point| self.is_free(point))
    }

    /// The distance to the nearest barrier.
    pub fn clearance(&self, point: Vec3) -> f32 {
        self.barriers.iter().map(|(_, barrier)| barrier.nearest(point).distance(point)).fold(f32::INFINITY, f32::min)
    }

    pub fn blocks(&self, from: Vec3, to: Vec3) -> bool {
        !self.barriers.is_empty() && self.first_block(from, to).is_some()
    }

    /// Where a straight walk over the ground first meets a barrier.
    pub fn first_block(&self, from: Vec3, to: Vec3) -> Option<Vec3> {
        let ground = &self.navigation.ground;
        let around = vertical_prism(Bounds::around([from, to]));
        let meets = |barrier: Bounds| {
            let enter = vertical_prism(barrier).entered_at(from, to)?;
            let leave = 1.0 - vertical_prism(barrier).entered_at(to, from)?;
            let mut last = (0.0f32, from.z);
            for (share, z, _) in ground.follow(from, to) {
                if share >= enter && z.max(last.1) >= barrier.min.z && z.min(last.1) <= barrier.max.z {
                    return Some((last.0.max(enter), last.1));
                } else if share > leave {
                    break;
                }
                last = (share, z);
            }
            None
        };
        let near = self.barriers().map(|(_, barrier)| barrier).filter(|barrier| barrier.overlaps(around));
        let (share, z) = near.filter_map(meets).min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(from.lerp(to, share).with_z(z))
    }

    pub fn blocks_link(&self, link: &Link) -> bool {
        self.barriers.iter().any(|(_, barrier)| link.crosses(*barrier))
    }

    /// Adds a link, or with `None` removes it. It is in use for as long as both its ends have ground.
    pub fn set_link(&mut self, key: u32, link: Option<CustomLink>) {
        self.custom.retain(|(other, _)| *other != key);
        self.custom.extend(link.map(|link| (key, link)));
        self.pending.connections_added |= link.is_some();
        self.refresh();
    }

    fn attach(&self, link: &CustomLink) -> Option<Link> {
        let start = self.base.locate(link.from)?;
        let end = self.base.locate(link.to)?;
        let from = start.point;
        let to = end.point;
        let seconds = link.seconds;
        let ends = Link {
            from,
            edge: from,
            apex: from,
            to,
            from_polygon: start.polygon,
            to_polygon: end.polygon,
            ..Link::default()
        };
        Some(Link { travel: Travel::Custom, seconds, cost: seconds, needs: Abilities::CUSTOM, tag: link.tag, ..ends })
    }

    fn refresh(&mut self) {
        let links = self.custom.iter().filter_map(|(_, link)| self.attach(link));
        let next = if self.custom.is_empty() { self.base.clone() } else { Arc::new(self.base.with_links(links)) };
        let old = std::mem::replace(&mut self.navigation, next);
        self.pending.replaced.get_or_insert(old);
    }

    /// Takes a solid out of the level. Sweeps miss it at once; paths follow when the rebuild is done.
    pub fn destroy(&mut self, world: &World, solid: u32) {
        let word = solid as usize / 64;
        let bit = 1 << (solid % 64);
        self.removed.resize(self.removed.len().max(word + 1), 0);
        if self.removed[word] & bit == 0 {
            self.removed[word] |= bit;
            self.destroyed.push(world.solid_bounds(solid));
        }
    }

    pub fn is_rebuilding(&self) -> bool {
        self.rebuild.is_some() || !self.destroyed.is_empty()
    }

    /// Does a slice of the rebuilding that destruction calls for.
    pub fn rebuild(&mut self, world: &Arc<World>, budget: u64) -> Result<(), BuildError> {
        let Some((builder, changed)) = &mut self.rebuild else {
            if !self.destroyed.is_empty() {
                let changed = std::mem::take(&mut self.destroyed);
                self.rebuild =
                    Some((Box::new(NavBuilder::after_change(world, &self.base, &self.removed, &changed)), changed));
            }
            return Ok(());
        };
        let outcome = builder.advance(&SingleThread, budget).transpose();
        if let Some(outcome) = outcome {
            self.pending.rebuilt.append(changed);
            self.rebuild = None;
            self.base = Arc::new(outcome?);
            self.pending.connections_added = true;
            self.refresh();
        }
        Ok(())
    }

    pub fn has_changes(&self) -> bool {
        self.pending.barrier_added || self.pending.barrier_removed || self.is_renumbered()
    }

    /// Whether polygons and links have new numbers since paths were last reviewed.
    pub fn is_renumbered(&self) -> bool {
        self.pending.replaced.is_some()
    }

    pub fn clear_changes(&mut self) {
        self.pending = PendingChanges::default();
    }
}

/// The box extended without limit up and down.
pub(super) fn vertical_prism(bounds: Bounds) -> Bounds {
    Bounds::new(bounds.min.with_z(f32::MIN), bounds.max.with_z(f32::MAX))
}

impl Overlay {
    #[deprecated(since = "1.1.0", note = "renamed to `has_changes`")]
    pub fn has_news(&self) -> bool {
        self.has_changes()
    }

    #[deprecated(since = "1.1.0", note = "renamed to `clear_changes`")]
    pub fn forget_news(&mut self) {
        self.clear_changes()
    }
}
