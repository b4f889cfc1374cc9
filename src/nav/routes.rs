//! Routing rows: for one goal, every polygon's time to it and the way out that leads there.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use serde::{Deserialize, Serialize};

use super::link::Abilities;
use super::mesh::{Edge, EdgeId, Mesh, PolygonId};
use super::navigation::Place;
use crate::math::{Vec2, Vec3};

const TICKS_PER_SECOND: f32 = 50.0;
const UNSET: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hop {
    /// From the first bend to the last.
    ticks: u16,
    /// Counted among the polygon's own edges.
    exit: u16,
    /// Where the route between the polygons' centres first and last bends, unless it is straight.
    bends: [Mark; 2],
}

/// A point seen from above, to the nearest few units.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Mark([i16; 2]);

impl Mark {
    const NONE: Self = Self([i16::MIN; 2]);
    /// So that the largest level fits.
    const UNITS: f32 = 8.0;

    fn at(point: Vec3) -> Self {
        Self([point.x, point.y].map(|at| ((at / Self::UNITS + 0.5f32.copysign(at)) as i16).max(-i16::MAX)))
    }

    fn point(self) -> Option<Vec2> {
        (self != Self::NONE).then(|| Vec2::from(self.0.map(f32::from)) * Self::UNITS)
    }
}

impl Hop {
    const NO_ROUTE: Self = Self { ticks: u16::MAX, exit: u16::MAX, bends: [Mark::NONE; 2] };

    pub fn has_route(self) -> bool {
        self.ticks != Self::NO_ROUTE.ticks
    }

    /// From a place on its polygon to one on the goal's.
    #[inline(always)]
    pub fn seconds(self, mesh: &Mesh, from: Place, to: Place) -> Option<f32> {
        let pace = |place: Place| mesh.polygon(place.polygon).pace;
        let ends = match self.bends.map(Mark::point) {
            [Some(first), Some(last)] => {
                from.point.truncate().distance(first) * pace(from) + last.distance(to.point.truncate()) * pace(to)
            }
            _ => from.point.distance(to.point) * pace(from),
        };
        self.has_route().then(|| ends + f32::from(self.ticks) * (1.0 / TICKS_PER_SECOND))
    }

    /// Whether the two routes are one from their first bend on.
    pub fn joins(self, other: Self) -> bool {
        (self.ticks, self.bends) == (other.ticks, other.bends)
    }

    /// The point that the route sets out for.
    pub fn heads_for(self, goal: Vec3) -> Vec2 {
        self.bends[0].point().unwrap_or(goal.truncate())
    }

    pub fn edge(self, mesh: &Mesh, polygon: PolygonId) -> EdgeId {
        mesh.leaving(polygon).start + u32::from(self.exit)
    }
}

/// The rows for the usual abilities that were worked out at build time.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Table {
    row_of: Vec<u32>,
    hops: Vec<Hop>,
}

impl Table {
    pub fn new(mesh: &Mesh) -> Self {
        Self { row_of: vec![UNSET; mesh.polygons.len()], hops: Vec::new() }
    }

    pub fn pin(&mut self, mesh: &Mesh, goal: PolygonId, solver: &mut Solver) {
        let (start, width) = (self.hops.len(), mesh.polygons.len());
        self.row_of[goal as usize] = (start / width) as u32;
        self.hops.resize(start + width, Hop::NO_ROUTE);
        solver.solve(mesh, goal, Abilities::USUAL, &mut self.hops[start..]);
    }

    pub fn row(&self, goal: PolygonId) -> Option<&[Hop]> {
        let (row, width) = (self.row_of[goal as usize], self.row_of.len());
        (row != UNSET).then(|| &self.hops[row as usize * width..][..width])
    }

    /// Whether every row is whole, and every exit in it is one of its polygon's.
    pub fn fits(&self, mesh: &Mesh) -> bool {
        let width = mesh.polygons.len();
        let whole = |row: &u32| *row == UNSET || (*row as usize + 1) * width <= self.hops.len();
        let sound =
            |(hop, id): (&Hop, PolygonId)| hop.exit == u16::MAX || usize::from(hop.exit) < mesh.leaving(id).len();
        self.row_of.len() == width
            && self.row_of.iter().all(whole)
            && self.hops.iter().zip((0..width as u32).cycle()).all(sound)
    }
}

/// The rows that a session has asked for lately. It holds no state that matters: a row is a function of the mesh.
#[derive(Default)]
pub struct RowCache {
    /// By goal, for the usual abilities and for any others.
    slot_of: Vec<[u32; 2]>,
    keys: Vec<Option<(PolygonId, Abilities)>>,
    hops: Vec<Hop>,
    next: usize,
    solver: Solver,
}

impl RowCache {
    pub fn new(mesh: &Mesh) -> Self {
        const BYTES: usize = 16 << 20;
        let width = mesh.polygons.len();
        let rows = (BYTES / size_of::<Hop>() / width.max(1)).clamp(32, 2 * width + 32);
        let mut solver = Solver::default();
        solver.reserve(mesh);
        // Reserved and not filled, so that rows which nobody asks for never take real memory.
        Self {
            slot_of: vec![[0; 2]; width],
            keys: vec![None; rows],
            hops: Vec::with_capacity(rows * width),
            next: 0,
            solver,
        }
    }

    pub fn row(&mut self, mesh: &Mesh, goal: PolygonId, abilities: Abilities) -> &[Hop] {
        let width = mesh.polygons.len();
        let slot = &mut self.slot_of[goal as usize][usize::from(abilities != Abilities::USUAL)];
        if self.keys[*slot as usize] != Some((goal, abilities)) {
            *slot = self.next as u32;
            self.keys[self.next] = Some((goal, abilities));
            self.hops.resize(self.hops.len().max((self.next + 1) * width), Hop::NO_ROUTE);
            self.solver.solve(mesh, goal, abilities, &mut self.hops[self.next * width..][..width]);
            self.next = (self.next + 1) % self.keys.len();
        }
        &self.hops[*slot as usize * width..][..width]
    }
}

/// The last straight leg of a polygon's route: it heads for `apex`, between `left` and `right`.
#[derive(Clone, Copy, Default)]
struct Leg {
    apex: Vec3,
    left: Vec3,
    right: Vec3,
    /// From the apex to the goal.
    beyond: f32,
    /// The last bend before the goal, unless the apex is the goal.
    last_bend: Option<Vec3>,
}

/// Dijkstra's method, backwards from the goal. It carries a funnel along, so that a cost is that of the straightened
/// path and not of a zigzag between portals.
#[derive(Clone, Default)]
pub struct Solver {
    legs: Vec<Leg>,
    /// Negative once settled.
    costs: Vec<f32>,
    open: BinaryHeap<Reverse<u64>>,
}

impl Solver {
    fn reserve(&mut self, mesh: &Mesh) {
        self.legs.resize(mesh.polygons.len(), Leg::default());
        self.costs.resize(mesh.polygons.len(), 0.0);
        self.open.reserve(mesh.edges.len() + 1);
    }

    fn solve(&mut self, mesh: &Mesh, goal: PolygonId, abilities: Abilities, row: &mut [Hop]) {
        self.reserve(mesh);
        row.fill(Hop::NO_ROUTE);
        self.costs.fill(f32::INFINITY);
        let end = mesh.polygon(goal);
        self.legs[goal as usize] = Leg::at(end.center, 0.0, None);
        (self.costs[goal as usize], row[goal as usize].ticks) = (0.0, 0);
        self.open.push(Reverse(goal.into()));
        while let Some(Reverse(key)) = self.open.pop() {
            let id = key as PolygonId;
            if std::mem::replace(&mut self.costs[id as usize], -1.0) < 0.0 {
                continue;
            }
            let (onward, pace) = (self.legs[id as usize], mesh.polygon(id).pace);
            for &edge_id in mesh.entering(id) {
                let edge = mesh.edge(edge_id);
                let from = edge.from as usize;
                if self.costs[from] < 0.0 || !abilities.contains(edge.needs) {
                    continue;
                }
                let polygon = &mesh.polygons[from];
                let leg = match edge.link.map(|link| mesh.link(link)) {
                    Some(link) => {
                        Leg::at(link.from, onward.cost_from(link.to, pace) + link.cost, onward.last_bend_from(link.to))
                    }
                    None if polygon.pace != pace => {
                        let crossing = edge.nearest(polygon.center.midpoint(onward.apex));
                        Leg::at(crossing, onward.cost_from(crossing, pace), onward.last_bend_from(crossing))
                    }
                    None => onward.through(edge, polygon.center, pace),
                };
                let cost = leg.cost_from(polygon.center, polygon.pace);
                if cost < self.costs[from] {
                    (self.costs[from], self.legs[from]) = (cost, leg);

                    let corner = leg.corner(polygon.center);
                    let bends = leg
                        .last_bend
                        .or(corner)
                        .map_or([Mark::NONE; 2], |last| [corner.unwrap_or(leg.apex), last].map(Mark::at));
                    let ends = leg.last_bend.or(corner).map_or(cost, |last| {
                        polygon.center.truncate().distance(corner.unwrap_or(leg.apex).truncate()) * polygon.pace
                            + last.truncate().distance(end.center.truncate()) * end.pace
                    });
                    let ticks = (((cost - ends) * TICKS_PER_SECOND + 0.5) as u16).min(u16::MAX - 1);
                    row[from] = Hop { ticks, exit: (edge_id - mesh.leaving(edge.from).start) as u16, bends };
                    self.open.push(Reverse(u64::from(cost.to_bits()) << 32 | from as u64));
                }
            }
        }
    }
}

impl Leg {
    fn at(apex: Vec3, beyond: f32, last_bend: Option<Vec3>) -> Self {
        Self { apex, left: apex, right: apex, beyond, last_bend }
    }

    /// The leg that comes before this one, and ends at one of its corners.
    fn bent_at(&self, corner: Vec3, pace: f32) -> Self {
        Self::at(corner, self.beyond + corner.distance(self.apex) * pace, self.last_bend.or(Some(corner)))
    }

    /// The last bend of a route that turns at `point` on to this leg.
    fn last_bend_from(&self, point: Vec3) -> Option<Vec3> {
        self.last_bend.or_else(|| self.corner(point)).or(Some(point))
    }

    /// Positive if `point` is to the left of `mark`, for someone heading towards the apex.
    fn leftward(&self, mark: Vec3, point: Vec3) -> f32 {
        (point - self.apex).truncate().perp_dot((mark - self.apex).truncate())
    }

    /// The end of the funnel that a route from `point` must bend round, if either.
    fn corner(&self, point: Vec3) -> Option<Vec3> {
        match (self.leftward(self.left, point) > 0.0, self.leftward(self.right, point) < 0.0) {
            (true, true) => Some(if point.distance_squared(self.left) < point.distance_squared(self.right) {
                self.left
            } else {
                self.right
            }),
            (true, false) => Some(self.left),
            (false, true) => Some(self.right),
            (false, false) => None,
        }
    }

    fn cost_from(&self, point: Vec3, pace: f32) -> f32 {
        let via = self.corner(point).unwrap_or(self.apex);
        self.beyond + (point.distance(via) + via.distance(self.apex)) * pace
    }

    /// This leg as seen from `point`, on the far side of a portal.
    fn through(&self, portal: &Edge, point: Vec3, pace: f32) -> Self {
        let mut leg = *self;
        // If the whole portal is outside the funnel, every route through it bends at the same corner.
        if let Some(corner) = self.corner(portal.left).filter(|corner| self.corner(portal.right) == Some(*corner)) {
            leg = self.bent_at(corner, pace);
        }
        if leg.leftward(leg.left, portal.left) <= 0.0 {
            leg.left = portal.left;
        }
        if leg.leftward(leg.right, portal.right) >= 0.0 {
            leg.right = portal.right;
        }
        match leg.corner(point) {
            Some(corner) if corner == portal.left || corner == portal.right => leg.bent_at(corner, pace),
            _ => leg,
        }
    }
}
