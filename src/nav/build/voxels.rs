//! Voxelises solids for a square of columns. Each solid is grown by the player's body (a Minkowski sum), which makes it
//! one span of forbidden origins in each column that it covers. The top of a run of spans is a floor. A round body pushes
//! each plane out by as much as it reaches that way, so corners stay sharp.

use wide::f32x8;

use crate::collision::RoundShape;
use crate::level::{Plane, SKIN};
use crate::math::{Bounds, Vec3};
use crate::nav::mesh::cell::NONE;
use crate::rules::BodyShape;

/// Columns in a group. A square's side is a multiple of it.
const LANES: usize = 8;
/// A plane whose normal has less Z than this is taken for upright, since dividing by that would give noise.
const UPRIGHT: f32 = 1e-3;
/// Tops that are nearer than this, in units, are one surface, which can be stood on if either can.
const SAME_TOP: f32 = 0.01;

#[derive(Clone, Copy)]
struct SolidSpan {
    bottom: f32,
    top: f32,
    is_walkable: bool,
    /// The span that was added to the column before it.
    next: u32,
}

impl SolidSpan {
    /// Takes in one that starts within it.
    fn absorb(&mut self, other: &Self) {
        let rise = other.top - self.top;
        self.is_walkable = (other.is_walkable && rise > -SAME_TOP) || (self.is_walkable && rise < SAME_TOP);
        self.top = self.top.max(other.top);
    }
}

/// A span for each of some columns in a row, one in each SIMD lane.
#[derive(Clone, Copy)]
struct SpanGroup {
    bottom: f32x8,
    top: f32x8,
    is_walkable: f32x8,
}

impl SpanGroup {
    #[inline(always)]
    fn span(&self, lane: usize) -> SolidSpan {
        let is_walkable = self.is_walkable.as_array()[lane].to_bits() != 0;
        SolidSpan { bottom: self.bottom.as_array()[lane], top: self.top.as_array()[lane], is_walkable, next: NONE }
    }
}

#[derive(Clone, Default)]
pub struct VoxelGrid {
    first_column: (i32, i32),
    side: i32,
    spacing: f32,
    hull: Bounds,
    round: Option<RoundShape>,
    min_ground_normal: f32,
    /// Each column's latest span, and the head of a list of its earlier ones.
    latest: Vec<SpanGroup>,
    heads: Vec<u32>,
    spans: Vec<SolidSpan>,
    /// One solid's planes as heights `x * X + y * Y + z`: walkable tops, steep tops, and bottoms.
    slopes: [Vec<Vec3>; 3],
    /// Its upright planes as limits `y * Y + z` on X: from below, and from above.
    walls: [Vec<Vec3>; 2],
    sorted: Vec<SolidSpan>,
}

impl VoxelGrid {
    pub fn reset(
        &mut self,
        (first_column, side): ((i32, i32), i32),
        spacing: f32,
        (hull, shape): (Bounds, BodyShape),
        min_ground_normal: f32,
    ) {
        self.first_column = first_column;
        self.side = side;
        self.spacing = spacing;
        self.hull = hull;
        self.round = RoundShape::within(hull, shape);
        self.min_ground_normal = min_ground_normal;
        debug_assert!((side as usize).is_multiple_of(LANES));
        let empty = SpanGroup { bottom: f32x8::splat(f32::MAX), top: f32x8::splat(f32::MIN), is_walkable: f32x8::ZERO };
        self.latest.clear();
        self.latest.resize((side * side) as usize / LANES, empty);
        self.heads.clear();
        self.heads.resize((side * side) as usize, NONE);
        self.spans.clear();
    }

    pub fn span_count(&self) -> usize {
        self.spans.len()
    }

    /// The columns from `low` to `high` along one axis, both in columns, of which the square's first is `first`.
    #[inline(always)]
    fn columns_between(&self, low: f32, high: f32, first: i32) -> std::ops::Range<i32> {
        // The bias makes the casts round down, which is quicker than a call to floor.
        const BIAS: i32 = 1 << 20;
        let floor = |at: f32| ((f64::from(at) + f64::from(BIAS)) as i32).saturating_sub(BIAS);
        floor(-low).saturating_neg().max(first)..(floor(high) + 1).min(first + self.side)
    }

    /// Adds a convex solid, whose planes include its bevels. Returns how many columns it was tried in.
    pub fn add(&mut self, bounds: Bounds, planes: &[Plane]) -> usize {
        let reach = bounds.touched_by(self.hull);
        // Measured from the solid, and not from the square, so that squares which overlap agree to the bit.
        let origin = reach.center();
        self.slopes.iter_mut().chain(&mut self.walls).for_each(Vec::clear);
        for Plane { normal, distance } in planes {
            let reach =
                self.round.map_or(normal.abs().dot(self.hull.size() * 0.5), |it| it.support(*normal).dot(*normal));
            let pushed_out = reach - normal.dot(self.hull.center());
            let distance = (f64::from(*distance) - dot(*normal, origin)) as f32 + pushed_out;
            if normal.z.abs() >= UPRIGHT {
                let list = if normal.z < 0.0 { 2 } else { usize::from(normal.z < self.min_ground_normal) };
                self.slopes[list].push(Vec3::new(-normal.x, -normal.y, distance) / normal.z);
            } else if normal.x != 0.0 && normal.y != 0.0 {
                self.walls[usize::from(normal.x > 0.0)].push(Vec3::new(0.0, -normal.y, distance) / normal.x);
            }
        }
        let per_unit = self.spacing.recip();
        let mut tried = 0;
        for y in self.columns_between(reach.min.y * per_unit, reach.max.y * per_unit, self.first_column.1) {
            let across = y as f32 * self.spacing - origin.y;
            let limits = |side: usize| self.walls[side].iter().map(move |wall| origin.x + (wall.y * across + wall.z));
            let low = limits(0).fold(reach.min.x, |low, limit| if limit > low { limit } else { low });
            let high = limits(1).fold(reach.max.x, |high, limit| if limit < high { limit } else { high });
            let columns = self.columns_between(low * per_unit, high * per_unit, self.first_column.0);
            tried += columns.len();
            self.add_row(origin, reach, y, columns);
        }
        tried
    }

    /// Goes a group of columns at a time. A span that touches its column's latest one joins that, and any other takes
    /// its place.
    #[inline(always)]
    fn add_row(&mut self, origin: Vec3, reach: Bounds, y: i32, columns: std::ops::Range<i32>) {
        let splat = f32x8::splat;
        let across = y as f32 * self.spacing - origin.y;
        let row = ((y - self.first_column.1) * self.side) as usize / LANES;
        let local = columns.start - self.first_column.0..columns.end - self.first_column.0;
        for group in
            if local.is_empty() { 0..0 } else { local.start as usize / LANES..(local.end as usize).div_ceil(LANES) }
        {
            let first = self.first_column.0 + (group * LANES) as i32;
            let numbers = splat(first as f32) + f32x8::from([0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]);
            let along = numbers * splat(self.spacing) - splat(origin.x);
            let height = |slope: &Vec3| along * splat(slope.x) + splat(slope.y * across + slope.z);
            let lowest = |slopes: &[Vec3]| slopes.iter().map(height).fold(splat(f32::MAX), f32x8::fast_min);
            let gentle = lowest(&self.slopes[0]);
            let steep = lowest(&self.slopes[1]);
            let is_walkable = gentle.simd_le(steep + splat(SAME_TOP));
            let top = (is_walkable.select(gentle, steep) + splat(origin.z)).fast_min(splat(reach.max.z));
            let floor = splat(reach.min.z - origin.z);
            let bottom = self.slopes[2].iter().map(height).fold(floor, f32x8::fast_max) + splat(origin.z);
            let is_inside = numbers.simd_ge(splat(columns.start as f32)) & numbers.simd_lt(splat(columns.end as f32));
            let is_solid = is_inside & bottom.simd_le(top);
            let latest = &mut self.latest[row + group];
            let touches = bottom.simd_le(latest.top + splat(SKIN)) & latest.bottom.simd_le(top + splat(SKIN));
            let replaces = is_solid & !touches;
            let mut displaced = (replaces & latest.bottom.simd_le(latest.top)).to_bitmask();
            while displaced != 0 {
                let lane = displaced.trailing_zeros() as usize;
                let head = &mut self.heads[(row + group) * LANES + lane];
                self.spans.push(SolidSpan { next: *head, ..latest.span(lane) });
                *head = self.spans.len() as u32 - 1;
                displaced &= displaced - 1;
            }
            let rise = top - latest.top;
            let either =
                (is_walkable & rise.simd_gt(splat(-SAME_TOP))) | (latest.is_walkable & rise.simd_lt(splat(SAME_TOP)));
            let choose = |new: f32x8, joined: f32x8, old: f32x8| replaces.select(new, is_solid.select(joined, old));
            *latest = SpanGroup {
                bottom: choose(bottom, bottom.fast_min(latest.bottom), latest.bottom),
                top: choose(top, top.fast_max(latest.top), latest.top),
                is_walkable: choose(is_walkable, either, latest.is_walkable),
            };
        }
    }

    /// Gives each floor's column, the height of a player's origin on it, and how far that could rise, row by row.
    #[inline(always)]
    pub fn visit_floors(&mut self, mut visit: impl FnMut((i32, i32), f32, f32)) {
        for (index, group) in self.latest.iter().enumerate() {
            let x = self.first_column.0 + (index * LANES) as i32 % self.side;
            let y = self.first_column.1 + (index * LANES) as i32 / self.side;
            for lane in 0..LANES {
                let mut give = |span: &SolidSpan, ceiling: f32| {
                    if span.is_walkable {
                        visit((x + lane as i32, y), span.top + SKIN, ceiling - span.top - SKIN);
                    }
                };
                let mut run = group.span(lane);
                if let Some(earlier) = self.spans.get(self.heads[index * LANES + lane] as usize) {
                    self.sorted.clear();
                    self.sorted.push(run);
                    self.sorted.extend(std::iter::successors(Some(earlier), |span| self.spans.get(span.next as usize)));
                    self.sorted.sort_by(|a, b| a.bottom.total_cmp(&b.bottom));
                    run = self.sorted[0];
                    for span in &self.sorted[1..] {
                        if span.bottom <= run.top + SKIN {
                            run.absorb(span);
                        } else {
                            give(&std::mem::replace(&mut run, *span), span.bottom);
                        }
                    }
                }
                give(&run, f32::MAX);
            }
        }
    }
}

/// In double precision, since far from the origin the result is nearly cancelled by a plane's distance.
fn dot(a: Vec3, b: Vec3) -> f64 {
    (0..3).map(|axis| f64::from(a[axis]) * f64::from(b[axis])).sum()
}
