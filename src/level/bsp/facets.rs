//! A patch's grid as one-sided facets with the planes that the engine gives them.
//!
//! Those are not the planes that geometry alone would choose. A facet is fenced by its neighbours' faces where they
//! differ from its own, and a plane within a tolerance of an earlier one of the same patch is replaced by it. Both
//! move a contact by far more than rounding does, so the tolerances and the order of work are part of the format.

use super::patch::Grid;
use super::rounding::Unit;
use crate::level::builder::within_limit;
use crate::level::convex::Outline;
use crate::level::polygon::Polygon;
use crate::level::{LevelError, Plane};
use crate::math::{Bounds, Vec3};

/// A point this near to a plane lies on it. In units.
const ON_PLANE: f32 = 0.1;
const SAME_NORMAL: f32 = 0.0001;
const SAME_DISTANCE: f32 = 0.02;
/// How far from the origin a facet is looked for. In units.
const REACH: f32 = 65535.0;
/// How far up its face's normal the third point of a fence is put. In units.
const FENCE_HEIGHT: f32 = 4.0;
/// Shared planes can stand this far from the corners that they were meant for. In units.
const SLACK: f32 = 1.0;
/// The engine's own limit.
const MAX_PLANES: usize = 4096;

type PlaneId = usize;
/// The faces of a cell's two triangles: the first has corners 0, 1, 2 and the second 2, 3, 0.
type Faces = [Option<PlaneId>; 2];

/// Every plane of one patch, in the order first needed.
struct Pool {
    planes: Vec<Plane>,
    unit: Unit,
}

impl Pool {
    fn find_or_add(&mut self, plane: Plane, fits: impl Fn(Plane) -> bool) -> PlaneId {
        self.planes.iter().position(|known| fits(*known)).unwrap_or_else(|| {
            self.planes.push(plane);
            self.planes.len() - 1
        })
    }

    /// Facing the side from which the corners run clockwise.
    fn through(&mut self, [a, b, c]: [Vec3; 3]) -> Option<PlaneId> {
        let plane = Plane::through(a, (self.unit)((c - a).cross(b - a))?);
        Some(self.find_or_add(plane, |known| {
            known.normal.dot(plane.normal) >= 0.0
                && [a, b, c].iter().all(|point| known.height(*point).abs() <= ON_PLANE)
        }))
    }

    /// The plane that stands upright on `face` along an edge.
    fn fence(&mut self, from: Vec3, to: Vec3, foot: Vec3, face: Option<PlaneId>) -> Option<PlaneId> {
        self.through([from, to, foot + self.planes[face?].normal * FENCE_HEIGHT])
    }

    /// The pool's version of `plane`, facing the same way.
    fn shared(&mut self, plane: Plane) -> Plane {
        let id = self.find_or_add(plane, |known| coincide(known, plane));
        if self.planes[id].normal.dot(plane.normal) < 0.0 { self.planes[id].flipped() } else { self.planes[id] }
    }
}

fn coincide(a: Plane, b: Plane) -> bool {
    [b, b.flipped()].iter().any(|b| {
        (a.distance - b.distance).abs() < SAME_DISTANCE && (a.normal - b.normal).abs().max_element() < SAME_NORMAL
    })
}

pub(super) fn of_grid(grid: &Grid, unit: Unit) -> Result<Vec<Outline>, LevelError> {
    let lines = &grid.lines;
    let counts = [lines.len() - 1, lines[0].len() - 1];
    let cells = || (0..counts[0]).flat_map(|i| (0..counts[1]).map(move |j| [i, j]));
    let corners_of = |[i, j]: [usize; 2]| [lines[i][j], lines[i + 1][j], lines[i + 1][j + 1], lines[i][j + 1]];
    let mut pool = Pool { planes: Vec::new(), unit };
    let mut faces: Vec<Faces> = Vec::new();
    for [a, b, c, d] in cells().map(corners_of) {
        faces.push([pool.through([a, b, c]), pool.through([c, d, a])]);
        within_limit(pool.planes.len(), MAX_PLANES, "planes in one curve")?;
    }
    let neighbour = |mut cell: [usize; 2], axis: usize, forwards: bool| {
        let at_rim = cell[axis] == if forwards { counts[axis] - 1 } else { 0 };
        cell[axis] = (cell[axis] + if forwards { 1 } else { counts[axis] - 1 }) % counts[axis];
        (!at_rim || grid.wraps[axis]).then(|| faces[cell[0] * counts[1] + cell[1]])
    };

    let limits = Bounds::around(lines.iter().flatten().copied());
    let mut facets = Vec::new();
    for (cell, &own) in cells().zip(&faces) {
        let [a, b, c, d] = corners_of(cell);
        // An edge of one triangle always meets the other triangle of the next cell.
        let mut border = |half: usize, axis, forwards, [from, to, foot]: [Vec3; 3]| {
            let beyond = neighbour(cell, axis, forwards).and_then(|faces| faces[1 - half]);
            (beyond.filter(|face| Some(*face) != own[half]))
                .or_else(|| pool.fence(from, to, foot, own[half].or(own[1 - half])))
        };
        let ab = border(0, 1, false, [a, b, a]);
        let cd = border(1, 1, true, [c, d, d]);
        let da = border(1, 0, false, [d, a, a]);
        let bc = border(0, 0, true, [b, c, b]);
        if own[0] == own[1] {
            facets.extend(facet(&mut pool, own[0], &[ab, bc, cd, da], &[a, b, c, d]));
        } else {
            let diagonal = own[1].or(cd).or_else(|| pool.fence(c, a, c, own[0]));
            facets.extend(facet(&mut pool, own[0], &[ab, bc, diagonal], &[a, b, c]));
            let diagonal = own[0].or(ab).or_else(|| pool.fence(a, c, a, own[1]));
            facets.extend(facet(&mut pool, own[1], &[cd, da, diagonal], &[c, d, a]));
        }
        within_limit(pool.planes.len(), MAX_PLANES, "planes in one curve")?;
    }
    for Outline { bounds, .. } in &mut facets {
        *bounds = Bounds::new(limits.nearest(bounds.min), limits.nearest(bounds.max)).grown(Vec3::splat(SLACK));
    }
    Ok(facets)
}

/// `None` where the borders do not fence in a piece of the face. The engine leaves a hole there too.
fn facet(pool: &mut Pool, face: Option<PlaneId>, borders: &[Option<PlaneId>], corners: &[Vec3]) -> Option<Outline> {
    let face = pool.planes[face?];
    let mut planes = vec![face];
    let mut polygon = Polygon::square(face.normal * face.distance, face.normal, REACH, pool.unit);
    for border in borders {
        let plane = pool.planes[(*border)?];
        let has_corner_on = |side: f32| corners.iter().any(|corner| plane.height(*corner) * side > ON_PLANE);
        let outward = match (has_corner_on(1.0), has_corner_on(-1.0)) {
            (false, false) => return None,
            (true, false) => plane.flipped(),
            (_, true) => plane,
        };
        polygon.trim(outward, ON_PLANE);
        planes.push(outward);
    }
    let bounds = polygon.bounds();
    if bounds.is_empty() || bounds.size().max_element() > REACH {
        return None;
    }
    let is_new = |planes: &[Plane], bevel| !planes.iter().any(|known| coincide(*known, bevel));
    for bevel in Plane::of_box(bounds) {
        if is_new(&planes, bevel) {
            planes.push(pool.shared(bevel));
        }
    }
    for bevel in edge_bevels(&polygon, pool.unit) {
        if is_new(&planes, bevel) {
            let bevel = pool.shared(bevel);
            // The engine keeps an edge's bevel only if the whole facet does not lie outside its reverse.
            if polygon.0.iter().any(|corner| bevel.height(*corner) < -ON_PLANE) {
                planes.push(bevel);
            }
        }
    }
    planes.push(face.flipped());
    Some(Outline { planes, bounds })
}

/// The planes that touch the polygon along a slanted edge and are parallel to an axis.
fn edge_bevels(polygon: &Polygon, unit: Unit) -> impl Iterator<Item = Plane> {
    const SHORTEST: f32 = 0.5;
    let slanted = polygon.edges().filter(|(from, to)| from.distance(*to) >= SHORTEST).filter_map(move |(from, to)| {
        let along = unit(from - to)?;
        (1.0 - along.abs().max_element() >= SAME_NORMAL).then_some((from, along))
    });
    slanted
        .flat_map(|(from, along)| Plane::of_box(Bounds::POINT).map(|side| (from, along.cross(side.normal))))
        .filter(|(_, across)| across.length() >= SHORTEST)
        .filter_map(move |(from, across)| Some(Plane::through(from, unit(across)?)))
        .filter(|plane| polygon.0.iter().all(|corner| plane.height(*corner) <= ON_PLANE))
}
