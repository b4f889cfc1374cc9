//! Floods the ground outwards from where players are known to be, and scouts its edges for more.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::lead::Lead;
use super::scout::{Landings, Scout};
use super::site::{Site, Stand};
use crate::collision::Scene;
use crate::jobs::{self, Jobs};
use crate::math::{Vec2, Vec3};
use crate::nav::ground::{Cell, CellId, Ground, MOST_CELLS, MOST_ROOM, NONE, SIDES};
use crate::nav::link::{Footing, Travel};
use crate::nav::mesh::Area;

/// An edge is scouted once in each square of this many cells, for each direction.
const SCOUT_SPACING: i32 = 5;

#[derive(Clone, Copy)]
struct Lookout {
    cell: CellId,
    heading: Vec2,
    wall: bool,
}

impl Lookout {
    fn scout(&self, site: &Site, ground: &Ground) -> Landings {
        let Self { cell, heading, wall } = *self;
        let scout = Scout { site, scene: &site.open_scene(), from: ground.position(cell), heading, wall };
        if ground.cell(cell).area.contains(Area::WATER) { scout.swimming() } else { scout.on_foot() }
    }
}

#[derive(Clone)]
pub struct Survey {
    pub ground: Ground,
    pub leads: Vec<Lead>,
    unflooded: VecDeque<CellId>,
    lookouts: VecDeque<Lookout>,
    /// For the first of the lookouts.
    scouted_ahead: VecDeque<Landings>,
    scouted: FxHashSet<[i32; 4]>,
}

impl Survey {
    pub fn new(ground: Ground, unflooded: VecDeque<CellId>) -> Self {
        Self {
            ground,
            leads: Vec::new(),
            unflooded,
            lookouts: VecDeque::new(),
            scouted_ahead: VecDeque::new(),
            scouted: FxHashSet::default(),
        }
    }

    /// Does one small piece of work and returns its cost, or `None` when nothing is left.
    pub fn advance(&mut self, site: &Site, jobs: &dyn Jobs) -> Option<u32> {
        if let Some(cell) = self.unflooded.pop_front() {
            self.flood(site, cell);
            return Some(2);
        }
        if self.scouted_ahead.is_empty() && jobs.size() > 1 {
            self.scout_ahead(site, jobs);
        }
        let lookout = self.lookouts.pop_front()?;
        let landings = self.scouted_ahead.pop_front().unwrap_or_else(|| lookout.scout(site, &self.ground));
        self.note_all(site, (self.ground.position(lookout.cell), Footing::Floor), landings);
        Some(if lookout.wall { 4 } else { 50 })
    }

    /// What a lookout finds does not depend on the others, so workers can find it early.
    fn scout_ahead(&mut self, site: &Site, jobs: &dyn Jobs) {
        const LOOKOUTS_PER_WORKER: usize = 128;
        self.scouted_ahead.resize(self.lookouts.len().min(LOOKOUTS_PER_WORKER * jobs.size()), Landings::new());
        let pieces = self.scouted_ahead.iter_mut().zip(&self.lookouts);
        jobs::share(jobs, &mut vec![(); jobs.size()], pieces, |(), (landings, lookout)| {
            *landings = lookout.scout(site, &self.ground);
        });
    }

    fn add(&mut self, (x, y): (i32, i32), z: f32, area: Area) -> Option<CellId> {
        let (x, y) = (i16::try_from(x).ok()?, i16::try_from(y).ok()?);
        let cell = Cell { z, next: NONE, polygon: NONE, x, y, area, room: MOST_ROOM, safety: MOST_ROOM };
        let id = self.ground.insert(cell).filter(|id| (*id as usize) < MOST_CELLS)?;
        self.unflooded.push_back(id);
        Some(id)
    }

    /// Finds or makes the cell for a player standing at `point`. Slivers of trim along a wall are refused.
    pub fn settle(&mut self, site: &Site, point: Vec3) -> Option<CellId> {
        let (x, y) = self.ground.column_at(point.truncate());
        let around = [(0, 0)].into_iter().chain(SIDES).chain([(1, 1), (-1, 1), (1, -1), (-1, -1)]);
        for column in around.map(|(dx, dy)| (x + dx, y + dy)) {
            if let Some(known) = self.ground.at(column.0, column.1, point.z) {
                return Some(known);
            }
            let Stand::Floor { z, area } = site.stand_clear(self.ground.place(column, point.z)) else { continue };
            if let Some(known) = self.ground.at(column.0, column.1, z) {
                return Some(known);
            }
            let open = |side: usize| {
                let beside = self.ground.place((column.0 + SIDES[side].0, column.1 + SIDES[side].1), z);
                matches!(site.stand(beside), Stand::Floor { .. } | Stand::Launcher { .. } | Stand::Mover { .. })
            };
            if (open(0) || open(2)) && (open(1) || open(3)) {
                return self.add(column, z, area);
            }
        }
        None
    }

    /// Starts a flood from wherever a player let go at `point` comes down.
    pub fn seed(&mut self, site: &Site, point: Vec3) {
        let (scene, width) = (site.open_scene(), site.profile.width());
        let lifts = [0.0, 0.35 * width, site.profile.movement.step_height + 0.5 * width];
        let asides = [Vec3::ZERO, Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y].map(|aside| aside * 0.6 * width);
        let mut starts = asides.into_iter().flat_map(|aside| lifts.map(|lift| point + aside + Vec3::Z * lift));
        let Some(start) = starts.find(|start| !site.sweep(&scene, *start, *start).start_solid) else { return };
        if let Some((landing, Footing::Floor)) = site.arc(&scene, start, Vec3::ZERO) {
            self.settle(site, landing);
        }
    }

    fn flood(&mut self, site: &Site, id: CellId) {
        let (cell, from) = (*self.ground.cell(id), self.ground.position(id));
        for (side, (dx, dy)) in SIDES.into_iter().enumerate() {
            let column = (i32::from(cell.x) + dx, i32::from(cell.y) + dy);
            if self.ground.at(column.0, column.1, cell.z).is_some() {
                continue;
            }
            let at = self.ground.place(column, cell.z);
            match site.stand_clear(at) {
                Stand::Floor { z, area } => {
                    if self.ground.at(column.0, column.1, z).is_none() {
                        self.add(column, z, area);
                    }
                }
                Stand::Launcher { z, footing } => {
                    if self.first_visit(&cell, 16 + side as i32) {
                        self.leads.push(Lead::new(Travel::Walk, (from, Footing::Floor), (at.with_z(z), footing)));
                    }
                }
                Stand::Wall => self.post_lookout(id, 2 * side, true),
                // A mover's deck finds its own ways on and off.
                Stand::Mover { .. } => self.post_lookout(id, 2 * side, false),
                end @ (Stand::Ledge | Stand::Deadly) => {
                    let outward = (at - from) / self.ground.spacing;
                    let falls = site.arc(&site.open_scene(), at, outward * 0.5 * site.profile.movement.run_speed);
                    if end == Stand::Deadly || falls.is_none() {
                        self.ground.cells[id as usize].safety = 0;
                    }
                    [0, 1, 7].into_iter().for_each(|turn| self.post_lookout(id, (2 * side + turn) % 8, false));
                }
            }
        }
    }

    fn first_visit(&mut self, cell: &Cell, purpose: i32) -> bool {
        let (x, y) = cell.column();
        let level = libm::floorf(cell.z / (2.0 * self.ground.step)) as i32;
        self.scouted.insert([x.div_euclid(SCOUT_SPACING), y.div_euclid(SCOUT_SPACING), level, purpose])
    }

    fn post_lookout(&mut self, id: CellId, eighth: usize, wall: bool) {
        let cell = *self.ground.cell(id);
        if self.first_visit(&cell, eighth as i32 + 8 * i32::from(wall)) {
            let heading = crate::math::Angles::new(0.0, 45.0 * eighth as f32).heading();
            self.lookouts.push_back(Lookout { cell: id, heading, wall });
        }
    }

    /// Looks for somewhere to jump or drop to from the edge at `from`.
    pub fn scout(&mut self, site: &Site, scene: &Scene, from: (Vec3, Footing), heading: Vec2, wall: bool) {
        let landings = Scout { site, scene, from: from.0, heading, wall }.on_foot();
        self.note_all(site, from, landings);
    }

    fn note_all(&mut self, site: &Site, from: (Vec3, Footing), landings: Landings) {
        landings.into_iter().for_each(|(travel, landing)| self.note(site, travel, from, landing));
    }

    /// Keeps a landing as a lead, with the way back if that might work too.
    pub fn note(&mut self, site: &Site, travel: Travel, from: (Vec3, Footing), landing: Option<(Vec3, Footing)>) {
        let Some((point, footing)) = landing else { return };
        if footing != Footing::Floor {
            return self.leads.push(Lead::new(travel, from, (point, footing)));
        }
        let Some(cell) = self.settle(site, point) else { return };
        let to = (self.ground.position(cell), Footing::Floor);
        let walkable = |start| self.ground.walk(start, to.0.truncate(), |_| true).last == cell;
        if from.1 == Footing::Floor && self.ground.beneath(from.0).is_some_and(walkable) {
            return;
        }
        self.leads.push(Lead::new(travel, from, to));
        if from.1 == Footing::Floor {
            let swimming = self.ground.cell(cell).area.contains(Area::WATER);
            self.leads.extend(Lead::between(site, to, from, swimming));
        }
    }
}
