//! Covers one tile's cells with convex polygons by greedy region growing, each from the free cell with most clearance.

use crate::math::{Bounds, Vec3};
use crate::nav::mesh::area::Area;
use crate::nav::mesh::heightfield::{Cell, CellId, Heightfield, NEIGHBOURS, NONE, TILE_SIZE};
use crate::nav::mesh::link::SurfaceKind;
use crate::nav::mesh::navmesh::Polygon;
use crate::nav::mesh::point::PolygonId;
use crate::nav::profile::Profile;

type GridCoord = (i32, i32);

/// A polygon may not span more height than this many steps, so that distances across it stay meaningful.
const MAX_HEIGHT_STEPS: f32 = 10.0;
/// Cost multipliers for ground that is better avoided. This one is for ground that hurts, or that a mover sweeps.
const RISKY_PACE: f32 = 5.0;
/// For a polygon whose every cell is at a deadly edge.
const DEADLY_EDGE_PACE: f32 = 4.0;
/// For a polygon whose every cell is at a wall or ledge.
const NARROW_PACE: f32 = 1.5;

/// Appends the tile's polygons, labels its cells with them, and returns the work done.
pub fn cover_tile(ground: &mut Heightfield, profile: &Profile, tile: GridCoord, polygons: &mut Vec<Polygon>) -> u32 {
    let columns = (0..TILE_SIZE).flat_map(|y| (0..TILE_SIZE).map(move |x| (tile.0 + x, tile.1 + y)));
    let mut seeds: Vec<CellId> = columns.flat_map(|(x, y)| ground.column(x, y).map(|(id, _)| id)).collect();
    seeds.sort_by_key(|id| std::cmp::Reverse(ground.cell(*id).room));
    for &seed in &seeds {
        if ground.cell(seed).polygon == NONE {
            let mut growing = GrowingPolygon::new(ground, seed, tile, polygons.len() as PolygonId);
            growing.grow(ground);
            polygons.push(growing.finish(ground, profile));
        }
    }
    50 + seeds.len() as u32 / 4
}

/// A polygon while it is being grown, one line of cells at a time.
struct GrowingPolygon {
    id: PolygonId,
    tile: GridCoord,
    area: Area,
    seed_z: f32,
    members: Vec<CellId>,
    /// The outermost line of cells on each side, in order along it.
    rims: [Vec<CellId>; 4],
    hull: Vec<(GridCoord, CellId)>,
}

impl GrowingPolygon {
    fn new(ground: &mut Heightfield, seed: CellId, tile: GridCoord, id: PolygonId) -> Self {
        let cell = &mut ground.cells[seed as usize];
        cell.polygon = id;
        let rims = std::array::from_fn(|_| vec![seed]);
        let hull = vec![(cell.column(), seed)];
        Self { id, tile, area: cell.area, seed_z: cell.z, members: vec![seed], rims, hull }
    }

    /// Grows as a rectangle first, then by shorter lines that follow slanting walls.
    fn grow(&mut self, ground: &mut Heightfield) {
        for whole_lines in [true, false] {
            let mut growing = [true; 4];
            while growing.contains(&true) {
                for (side, growing) in growing.iter_mut().enumerate() {
                    *growing = *growing && self.extend(ground, side, whole_lines);
                }
            }
        }
    }

    fn extend(&mut self, ground: &mut Heightfield, side: usize, whole_line: bool) -> bool {
        let line = line_beyond(ground, &self.rims[side], side, |cell| self.can_take(ground, cell));
        let whole = line.len() == self.rims[side].len();
        if line.is_empty() || (whole_line && !whole) {
            return false;
        }
        let Some(hull) = convex_with(ground, &self.hull, self.members.len(), &line) else { return false };
        if !whole {
            // One line into a doorway would be convex too, but would hide the door frame's corners inside the polygon.
            let next = line_beyond(ground, &line, side, |_| true);
            let in_doorway =
                !next.is_empty() && convex_with(ground, &hull, self.members.len() + line.len(), &next).is_none();
            if in_doorway || passes_door_frame(ground, &self.rims[side], &line, side) {
                return false;
            }
        }
        line.iter().for_each(|id| ground.cells[*id as usize].polygon = self.id);
        for across in [(side + 1) % 4, (side + 3) % 4] {
            let depth = |id: CellId| dot(ground.cell(id).column(), NEIGHBOURS[across]);
            let rim = &mut self.rims[across];
            if let Some(&corner) = [line[0], line[line.len() - 1]].iter().find(|end| depth(**end) == depth(rim[0])) {
                rim.insert(if NEIGHBOURS[side].0 + NEIGHBOURS[side].1 > 0 { rim.len() } else { 0 }, corner);
            }
        }
        self.members.extend(&line);
        self.rims[side] = line;
        self.hull = hull;
        true
    }

    fn can_take(&self, ground: &Heightfield, cell: &Cell) -> bool {
        let in_tile = |at: i16, start: i32| (start..start + TILE_SIZE).contains(&i32::from(at));
        let level = (cell.z - self.seed_z).abs() <= MAX_HEIGHT_STEPS * ground.step;
        cell.polygon == NONE
            && cell.area == self.area
            && level
            && in_tile(cell.x, self.tile.0)
            && in_tile(cell.y, self.tile.1)
    }

    fn finish(self, ground: &Heightfield, profile: &Profile) -> Polygon {
        let positions = || self.members.iter().map(|id| ground.position(*id));
        let middle = positions().sum::<Vec3>() / self.members.len() as f32;
        let center = positions().min_by(|a, b| a.distance_squared(middle).total_cmp(&b.distance_squared(middle)));
        let cells = || self.members.iter().map(|id| ground.cell(*id));
        let rules = &profile.movement;
        let slowness = [
            (self.area.contains(Area::LOW), 1.0 / rules.crouch_scale.max(0.05)),
            (self.area.contains(Area::WATER), 1.0 / rules.swim_scale.max(0.05)),
            (self.area.contains(Area::RISKY), RISKY_PACE),
            (cells().all(|cell| cell.safety == 0), DEADLY_EDGE_PACE),
            (cells().all(|cell| cell.room == 0), NARROW_PACE),
        ];
        Polygon {
            center: center.unwrap_or(middle),
            pace: slowness.iter().filter(|(applies, _)| *applies).fold(1.0, |worst, (_, factor)| factor.max(worst))
                / rules.run_speed,
            area: self.area,
            footing: SurfaceKind::Floor,
            cells: self.members.len() as u32,
            bounds: Bounds::around(positions()).grown(Vec3::new(ground.spacing, ground.spacing, ground.step)),
            outline: self.hull.iter().map(|(_, id)| ground.position(*id)).collect(),
        }
    }
}

/// The longest unbroken run of cells just beyond `rim` that `accept` takes.
fn line_beyond(ground: &Heightfield, rim: &[CellId], side: usize, accept: impl Fn(&Cell) -> bool) -> Vec<CellId> {
    let next = |id: &CellId| ground.beside(*id, NEIGHBOURS[side]).filter(|next| accept(ground.cell(*next)));
    let beyond: Vec<Option<CellId>> = rim.iter().map(next).collect();
    let joined = |a: &Option<CellId>, b: &Option<CellId>| {
        a.zip(*b).is_some_and(|(a, b)| (ground.cell(a).z - ground.cell(b).z).abs() <= ground.step)
    };
    let longest = beyond.chunk_by(joined).filter(|run| run[0].is_some()).max_by_key(|run| run.len());
    longest.unwrap_or_default().iter().flatten().copied().collect()
}

/// Whether a shorter line ends at a wall where the rim before it ended in the open: a door frame, met from the side.
fn passes_door_frame(ground: &Heightfield, rim: &[CellId], line: &[CellId], side: usize) -> bool {
    [(side + 1) % 4, (side + 3) % 4].into_iter().any(|across| {
        let depth = |id: CellId| dot(ground.cell(id).column(), NEIGHBOURS[across]);
        let [old, new] =
            [rim, line].map(|cells| std::cmp::max_by_key(cells[0], cells[cells.len() - 1], |id| depth(*id)));
        let open = |id: CellId| ground.beside(id, NEIGHBOURS[across]).is_some();
        depth(new) < depth(old) && open(old) && !open(new)
    })
}

fn dot(a: GridCoord, b: GridCoord) -> i32 {
    a.0 * b.0 + a.1 * b.1
}

fn turn(origin: GridCoord, a: GridCoord, b: GridCoord) -> i32 {
    (a.0 - origin.0) * (b.1 - origin.1) - (a.1 - origin.1) * (b.0 - origin.0)
}

/// The convex hull after adding `line` (Andrew's monotone chain), if every column inside it would then be a member.
fn convex_with(
    ground: &Heightfield,
    hull: &[(GridCoord, CellId)],
    members: usize,
    line: &[CellId],
) -> Option<Vec<(GridCoord, CellId)>> {
    let mut points = hull.to_vec();
    points.extend([line[0], line[line.len() - 1]].map(|id| (ground.cell(id).column(), id)));
    points.sort_unstable();
    points.dedup();
    let mut hull: Vec<(GridCoord, CellId)> = Vec::with_capacity(points.len() + 1);
    for _ in ["lower", "upper"] {
        let start = hull.len();
        for point in &points {
            while hull.len() >= start + 2 && turn(hull[hull.len() - 2].0, hull[hull.len() - 1].0, point.0) <= 0 {
                hull.pop();
            }
            hull.push(*point);
        }
        hull.pop();
        points.reverse();
    }
    // Pick's theorem counts the columns in the hull from its area and the columns on its sides.
    let sides = hull.iter().zip(hull.iter().cycle().skip(1)).map(|(a, b)| (a.0, b.0));
    let doubled: i32 = sides.map(|(a, b)| turn(hull[0].0, a, b) + common_divisor(b.0 - a.0, b.1 - a.1)).sum();
    (doubled as usize / 2 + 1 == members + line.len()).then_some(hull)
}

fn common_divisor(a: i32, b: i32) -> i32 {
    if b == 0 { a.abs() } else { common_divisor(b, a % b) }
}
