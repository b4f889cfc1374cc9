//! Covers one tile's cells with convex polygons by greedy region growing, each from the free cell with most clearance.

use arrayvec::ArrayVec;

use super::lattice::{Lattice, LatticeCell};
use crate::math::{Bounds, Vec2, Vec3};
use crate::nav::mesh::area::Area;
use crate::nav::mesh::borders::CellGrid;
use crate::nav::mesh::cell::{Cell, CellId, MAX_CLEARANCE, NEIGHBOURS, NONE};
use crate::nav::mesh::link::SurfaceKind;
use crate::nav::mesh::navmesh::Polygon;
use crate::nav::mesh::point::PolygonId;
use crate::nav::mesh::prism::convex_hull;
use crate::nav::mesh::tile::TILE_SIZE;
use crate::nav::profile::Profile;

type GridCoord = (i32, i32);
type CellLine = ArrayVec<CellId, { TILE_SIZE as usize }>;

/// A polygon may not span more height than this many steps, so that distances across it stay meaningful.
const MAX_HEIGHT_STEPS: f32 = 10.0;
/// By how many cells a polygon's last line, along its tile's border, may be shorter than the one before.
const MAX_TAPER_AT_BORDER: usize = 4;
/// Cost multipliers for ground that is better avoided. This one is for ground that hurts, or that a mover sweeps.
const RISKY_PACE: f32 = 5.0;
/// For a polygon whose every cell is at a deadly edge.
const DEADLY_EDGE_PACE: f32 = 4.0;
/// For a polygon whose every cell is at a wall or ledge.
const NARROW_PACE: f32 = 1.5;

/// Labels a tile's cells with their polygons, and returns those.
pub fn cover(ground: &mut Lattice, profile: &Profile) -> Vec<Polygon> {
    ground.cells.iter_mut().for_each(|it| it.cell.polygon = NONE);
    let mut polygons = Vec::new();
    let mut growing = GrowingPolygon::default();
    let mut seeds: Vec<CellId> = (0..ground.cells.len() as CellId).collect();
    for room in (0..=MAX_CLEARANCE).rev() {
        seeds.retain(|&seed| {
            if ground.get(seed).polygon == NONE && ground.get(seed).room == room {
                growing.restart(ground, seed, polygons.len() as PolygonId);
                growing.grow(ground);
                polygons.push(growing.finish(ground, profile));
            }
            ground.get(seed).polygon == NONE
        });
    }
    polygons
}

/// A polygon while it is being grown, one line of cells at a time.
#[derive(Default)]
struct GrowingPolygon {
    id: PolygonId,
    area: Area,
    kind: u8,
    seed_z: f32,
    members: Vec<CellId>,
    /// The outermost line of cells on each side, in order along it.
    rims: [CellLine; 4],
    hull: Vec<(GridCoord, CellId)>,
}

impl GrowingPolygon {
    fn restart(&mut self, ground: &mut Lattice, seed: CellId, id: PolygonId) {
        let it = &mut ground.cells[seed as usize];
        it.cell.polygon = id;
        self.id = id;
        self.area = it.cell.area;
        self.kind = it.kind;
        self.seed_z = it.cell.z;
        self.members.clear();
        self.members.push(seed);
        self.rims.fill(CellLine::from_iter([seed]));
    }

    /// Grows as a rectangle first, then by shorter lines that follow slanting walls.
    fn grow(&mut self, ground: &mut Lattice) {
        for whole_lines in [true, false] {
            if !whole_lines {
                let ends = self.rims.iter().flat_map(|rim| [rim[0], rim[rim.len() - 1]]);
                self.hull = hull_of(ends.map(|id| (ground.get(id).column(), id)).collect());
            }
            let mut growing = [true; 4];
            while growing.contains(&true) {
                for (side, growing) in growing.iter_mut().enumerate() {
                    *growing = *growing && self.extend(ground, side, whole_lines);
                }
            }
        }
    }

    fn extend(&mut self, ground: &mut Lattice, side: usize, whole_line: bool) -> bool {
        let line = line_beyond(ground, &self.rims[side], side, |it| self.can_take(ground, it));
        let whole = line.len() == self.rims[side].len();
        if line.is_empty() || (whole_line && !whole) {
            return false;
        }
        if !whole_line {
            let Some(hull) = convex_with(ground, &self.hull, self.members.len(), &line) else { return false };
            if !whole && self.hides_door_frame(ground, &hull, &line, side) {
                return false;
            }
            self.hull = hull;
        }
        line.iter().for_each(|id| ground.cells[*id as usize].cell.polygon = self.id);
        for across in [(side + 1) % 4, (side + 3) % 4] {
            let depth = |id: CellId| dot(ground.get(id).column(), NEIGHBOURS[across]);
            let rim = &mut self.rims[across];
            if let Some(&corner) = [line[0], line[line.len() - 1]].iter().find(|end| depth(**end) == depth(rim[0])) {
                rim.insert(if NEIGHBOURS[side].0 + NEIGHBOURS[side].1 > 0 { rim.len() } else { 0 }, corner);
            }
        }
        self.members.extend(&line);
        self.rims[side] = line;
        true
    }

    /// One line into a doorway would be convex too, but would hide the door frame's corners inside the polygon.
    fn hides_door_frame(&self, ground: &Lattice, hull: &[(GridCoord, CellId)], line: &[CellId], side: usize) -> bool {
        let next = line_beyond(ground, line, side, |_| true);
        let in_doorway =
            !next.is_empty() && convex_with(ground, hull, self.members.len() + line.len(), &next).is_none();
        // What lies past the tile's border is not known, so a line along it that is much shorter may be in one.
        let may_be_doorway = ground.is_last(line[0], side) && self.rims[side].len() > line.len() + MAX_TAPER_AT_BORDER;
        in_doorway || may_be_doorway || passes_door_frame(ground, &self.rims[side], line, side)
    }

    #[inline(always)]
    fn can_take(&self, ground: &Lattice, it: &LatticeCell) -> bool {
        let level = (it.cell.z - self.seed_z).abs() <= MAX_HEIGHT_STEPS * ground.step;
        (it.cell.polygon == NONE) & (it.cell.area == self.area) & (it.kind == self.kind) & level
    }

    fn finish(&self, ground: &Lattice, profile: &Profile) -> Polygon {
        let cells = || self.members.iter().map(|id| ground.get(*id));
        let sum = cells().fold((0, 0), |sum, cell| (sum.0 + i32::from(cell.x), sum.1 + i32::from(cell.y)));
        let count = self.members.len() as i32;
        let off_center = |cell: &&Cell| {
            let [x, y] = [i32::from(cell.x) * count - sum.0, i32::from(cell.y) * count - sum.1].map(i64::from);
            x * x + y * y
        };
        let center = cells().min_by_key(off_center).expect("it has its seed");
        let outline: Vec<Vec3> = self.hull.iter().map(|(_, id)| ground.point_of(ground.get(*id))).collect();
        let heights = cells().fold((f32::MAX, f32::MIN), |(low, high), cell| (low.min(cell.z), high.max(cell.z)));
        let flat = Bounds::around(outline.iter().copied());
        let bounds = Bounds::new(flat.min.with_z(heights.0), flat.max.with_z(heights.1));
        let rules = &profile.movement;
        let slowness = [
            (self.area.contains(Area::LOW), 1.0 / rules.crouch_scale.max(0.05)),
            (self.area.contains(Area::WATER), 1.0 / rules.swim_scale.max(0.05)),
            (self.area.contains(Area::RISKY), RISKY_PACE),
            (cells().all(|cell| cell.safety == 0), DEADLY_EDGE_PACE),
            (cells().all(|cell| cell.room == 0), NARROW_PACE),
        ];
        Polygon {
            center: ground.point_of(center),
            pace: slowness.iter().filter(|(applies, _)| *applies).fold(1.0, |worst, (_, factor)| factor.max(worst))
                / rules.run_speed,
            area: self.area,
            kind: self.kind,
            footing: SurfaceKind::Floor,
            cells: self.members.len() as u32,
            bounds: bounds.grown(Vec3::new(ground.spacing, ground.spacing, ground.step)),
            outline,
        }
    }
}

/// The longest unbroken run of cells just beyond `rim` that `accept` takes.
#[inline(always)]
fn line_beyond(ground: &Lattice, rim: &[CellId], side: usize, accept: impl Fn(&LatticeCell) -> bool) -> CellLine {
    let mut longest = 0..0;
    let mut start = 0;
    let mut last_z = f32::NAN;
    for (at, id) in rim.iter().enumerate() {
        let next = ground.beside(*id, side).map(|next| &ground.cells[next as usize]).filter(|next| accept(next));
        let z = next.map_or(f32::NAN, |next| next.cell.z);
        let is_joined = (z - last_z).abs() <= ground.step;
        start = if is_joined { start } else { at };
        if next.is_some() && at + 1 - start >= longest.len() {
            longest = start..at + 1;
        }
        last_z = z;
    }
    rim[longest].iter().map(|id| ground.cells[*id as usize].neighbours[side]).collect()
}

/// Whether a shorter line ends at a wall where the rim before it ended in the open: a door frame, met from the side.
/// The ground past the tile's border is taken to be open.
fn passes_door_frame(ground: &Lattice, rim: &[CellId], line: &[CellId], side: usize) -> bool {
    [(side + 1) % 4, (side + 3) % 4].into_iter().any(|across| {
        let depth = |id: CellId| dot(ground.get(id).column(), NEIGHBOURS[across]);
        let [old, new] =
            [rim, line].map(|cells| std::cmp::max_by_key(cells[0], cells[cells.len() - 1], |id| depth(*id)));
        let open = |id: CellId| ground.beside(id, across).is_some() || ground.is_last(id, across);
        depth(new) < depth(old) && open(old) && !open(new)
    })
}

fn dot(a: GridCoord, b: GridCoord) -> i32 {
    a.0 * b.0 + a.1 * b.1
}

fn turn(origin: GridCoord, a: GridCoord, b: GridCoord) -> i32 {
    (a.0 - origin.0) * (b.1 - origin.1) - (a.1 - origin.1) * (b.0 - origin.0)
}

fn hull_of(mut points: Vec<(GridCoord, CellId)>) -> Vec<(GridCoord, CellId)> {
    points.sort_unstable();
    points.dedup();
    if points.len() == 1 {
        return points;
    }
    let mut hull = Vec::with_capacity(points.len() + 1);
    convex_hull(&mut points, |((x, y), _)| Vec2::new(x as f32, y as f32), &mut hull);
    hull
}

/// The convex hull after adding `line`, if every column inside it would then be a member.
fn convex_with(
    ground: &Lattice,
    hull: &[(GridCoord, CellId)],
    members: usize,
    line: &[CellId],
) -> Option<Vec<(GridCoord, CellId)>> {
    let ends = [line[0], line[line.len() - 1]].map(|id| (ground.get(id).column(), id));
    let hull = hull_of(hull.iter().copied().chain(ends).collect());
    // Pick's theorem counts the columns in the hull from its area and the columns on its sides.
    let sides = hull.iter().zip(hull.iter().cycle().skip(1)).map(|(a, b)| (a.0, b.0));
    let doubled: i32 = sides.map(|(a, b)| turn(hull[0].0, a, b) + common_divisor(b.0 - a.0, b.1 - a.1)).sum();
    (doubled as usize / 2 + 1 == members + line.len()).then_some(hull)
}

fn common_divisor(a: i32, b: i32) -> i32 {
    if b == 0 { a.abs() } else { common_divisor(b, a % b) }
}
