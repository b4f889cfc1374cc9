//! What one session has changed about a shared level: obstacles, unloaded sections, its own links, destruction.

use std::sync::Arc;

use super::build::{BuildError, Builder};
use super::link::{Abilities, Link, Travel};
use super::navigation::{Navigation, Place};
use super::path::{Path, PathState, Waypoint};
use crate::collision::World;
use crate::jobs::SingleThread;
use crate::math::{Bounds, Vec3};

/// A way from one place to another that only the host knows how to take.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct CustomLink {
    pub from: Vec3,
    pub to: Vec3,
    pub seconds: f32,
    pub tag: u64,
}

#[derive(Clone)]
pub struct Overlay {
    /// As built for the solids that were gone when its build began.
    base: Arc<Navigation>,
    /// `base` with the custom links.
    navigation: Arc<Navigation>,
    /// Origins that are out of bounds, each under the number that the session gave it.
    barriers: Vec<(u32, Bounds)>,
    custom: Vec<(u32, CustomLink)>,
    /// A bit for each destroyed solid.
    removed: Vec<u64>,
    /// Where solids have gone since the running rebuild began.
    damage: Vec<Bounds>,
    rebuild: Option<(Box<Builder>, Vec<Bounds>)>,
    /// What has happened since paths were last reviewed.
    news: News,
}

#[derive(Clone, Default)]
struct News {
    /// A barrier has come, or has gone. One that moves does both.
    closed: bool,
    opened: bool,
    /// The mesh may have a way that it had not.
    joined: bool,
    /// The navigation that paths were laid out on, if that has been replaced.
    replaced: Option<Arc<Navigation>>,
    rebuilt: Vec<Bounds>,
}

impl Overlay {
    pub fn new(navigation: Arc<Navigation>) -> Self {
        let (barriers, custom, removed, damage) = Default::default();
        Self {
            base: navigation.clone(),
            navigation,
            barriers,
            custom,
            removed,
            damage,
            rebuild: None,
            news: News::default(),
        }
    }

    pub fn navigation(&self) -> &Arc<Navigation> {
        &self.navigation
    }

    /// The navigation whose links the waypoints of paths name. It lags behind a change until they are reviewed.
    pub fn reviewed_navigation(&self) -> &Navigation {
        self.news.replaced.as_ref().unwrap_or(&self.navigation)
    }

    pub fn removed_solids(&self) -> &[u64] {
        &self.removed
    }

    pub fn barriers(&self) -> impl ExactSizeIterator<Item = (u32, Bounds)> {
        self.barriers.iter().copied()
    }

    /// Keeps the player's whole box out of `bounds`, or with `None` lifts that barrier.
    pub fn set_barrier(&mut self, key: u32, bounds: Option<Bounds>) {
        // A player that stands on it, or leans against it, is not in it.
        const TOUCHING: f32 = 0.05;
        let reach =
            bounds.map(|bounds| bounds.touched_by(self.base.profile.movement.hull).grown(Vec3::splat(-TOUCHING)));
        let at = self.barriers.partition_point(|(other, _)| *other < key);
        let old = self.barriers.get(at).filter(|(other, _)| *other == key).map(|(_, old)| *old);
        if old != reach {
            self.barriers.splice(at..at + usize::from(old.is_some()), reach.map(|reach| (key, reach)));
            self.news.opened |= old.is_some();
            self.news.closed |= reach.is_some();
        }
    }

    /// The work of checking this many legs against every barrier.
    pub(super) fn barrier_work(&self, legs: i64) -> i64 {
        const CHECKS_PER_UNIT: i64 = 16;
        legs * self.barriers.len() as i64 / CHECKS_PER_UNIT
    }

    pub fn is_free(&self, point: Vec3) -> bool {
        self.barriers.iter().all(|(_, barrier)| !barrier.contains(point))
    }

    /// The place for a point, pulled in to free ground.
    pub fn locate(&self, point: Vec3) -> Option<Place> {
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
        let (ground, around) = (&self.navigation.ground, column(Bounds::around([from, to])));
        let meets = |barrier: Bounds| {
            let (enter, leave) = (column(barrier).entered_at(from, to)?, 1.0 - column(barrier).entered_at(to, from)?);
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

    pub(super) fn blocks_path(&self, waypoints: &[Waypoint]) -> bool {
        let blocked = |leg: &[Waypoint]| match leg[0].link {
            Some(link) => self.blocks_link(self.navigation.mesh.link(link)),
            None => self.blocks(leg[0].position, leg[1].position),
        };
        !self.barriers.is_empty()
            && (waypoints.windows(2).any(blocked)
                || waypoints.first().is_some_and(|start| !self.is_free(start.position)))
    }

    /// Adds a link, or with `None` removes it. It is in use for as long as both its ends have ground.
    pub fn set_link(&mut self, key: u32, link: Option<CustomLink>) {
        self.custom.retain(|(other, _)| *other != key);
        self.custom.extend(link.map(|link| (key, link)));
        self.news.joined |= link.is_some();
        self.refresh();
    }

    fn attach(&self, link: &CustomLink) -> Option<Link> {
        let (start, end) = (self.base.locate(link.from)?, self.base.locate(link.to)?);
        let (from, to, seconds) = (start.point, end.point, link.seconds);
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
        self.news.replaced.get_or_insert(old);
    }

    /// Takes a solid out of the level. Sweeps miss it at once; paths follow when the rebuild is done.
    pub fn destroy(&mut self, world: &World, solid: u32) {
        let (word, bit) = (solid as usize / 64, 1 << (solid % 64));
        self.removed.resize(self.removed.len().max(word + 1), 0);
        if self.removed[word] & bit == 0 {
            self.removed[word] |= bit;
            self.damage.push(world.solid_bounds(solid));
        }
    }

    pub fn is_rebuilding(&self) -> bool {
        self.rebuild.is_some() || !self.damage.is_empty()
    }

    /// Does a slice of the rebuilding that destruction calls for.
    pub fn rebuild(&mut self, world: &Arc<World>, budget: u64) -> Result<(), BuildError> {
        let Some((builder, changed)) = &mut self.rebuild else {
            if !self.damage.is_empty() {
                let changed = std::mem::take(&mut self.damage);
                self.rebuild =
                    Some((Box::new(Builder::after_change(world, &self.base, &self.removed, &changed)), changed));
            }
            return Ok(());
        };
        let outcome = builder.advance(&SingleThread, budget).transpose();
        if let Some(outcome) = outcome {
            self.news.rebuilt.append(changed);
            self.rebuild = None;
            self.base = Arc::new(outcome?);
            self.news.joined = true;
            self.refresh();
        }
        Ok(())
    }

    pub fn has_news(&self) -> bool {
        self.news.closed || self.news.opened || self.is_renumbered()
    }

    /// Whether polygons and links have new numbers since paths were last reviewed.
    pub fn is_renumbered(&self) -> bool {
        self.news.replaced.is_some()
    }

    pub fn forget_news(&mut self) {
        self.news = News::default();
    }

    /// Marks a path that the news touches, and carries any other over to the present navigation.
    pub fn review(&self, path: &mut Path) {
        if self.is_renumbered() {
            path.trip = super::Trip { request: path.trip.request, ..Default::default() };
        }
        let carried = self.news.replaced.as_ref().is_none_or(|old| self.carry_over(old, &mut path.points));
        match path.state {
            PathState::Valid if !carried || (self.news.closed && self.blocks_path(&path.points)) => {
                path.state = PathState::NeedsRepathing
            }
            PathState::NoPath if self.news.joined || (self.news.opened && path.detoured) => {
                path.state = PathState::NeedsRepathing
            }
            _ => {}
        }
    }

    /// Gives the links their new numbers, and says whether all of them, and all the ground between, are still there.
    fn carry_over(&self, old: &Navigation, waypoints: &mut [Waypoint]) -> bool {
        let (new, mut whole) = (&self.navigation, true);
        let hull = new.profile.movement.hull;
        for index in 1..waypoints.len() {
            let (from, to) = (waypoints[index - 1].position, waypoints[index].position);
            if let Some(link) = waypoints[index - 1].link.map(|id| old.mesh.link(id)) {
                let same = |other: &Link| {
                    (other.travel, other.from, other.to, other.tag) == (link.travel, link.from, link.to, link.tag)
                };
                waypoints[index - 1].link = new.mesh.links.iter().position(same).map(|id| id as u32);
                whole &= waypoints[index - 1].link.is_some();
            } else if self.news.rebuilt.iter().any(|zone| passes_over(zone.touched_by(hull), from, to)) {
                let mut cells = old.ground.follow(from, to).filter_map(|(_, _, cell)| Some(old.ground.cell(cell?)));
                whole &= cells.all(|cell| new.ground.at(cell.x.into(), cell.y.into(), cell.z).is_some());
            }
        }
        whole
    }
}

/// Seen from above.
fn passes_over(zone: Bounds, from: Vec3, to: Vec3) -> bool {
    column(zone).entered_at(from, to).is_some()
}

fn column(bounds: Bounds) -> Bounds {
    Bounds::new(bounds.min.with_z(f32::MIN), bounds.max.with_z(f32::MAX))
}
