//! A curve's grid as pairs of triangles, and the plane that borders each of their edges.
//!
//! A cell's corners are A, B, C and D, and its halves are ABC and CDA. Each half thus has two edges on the cell's rim,
//! and then the diagonal. A plane that is `None` is missing: the triangle that would give it has no area.

use super::register::{PlaneId, Register};
use crate::level::LevelError;
use crate::level::bsp::patch::Grid;
use crate::math::Vec3;

/// How far above the face a fence's third point lies. In units.
const FENCE_HEIGHT: f32 = 4.0;

/// An edge on the rim of a cell.
struct RimEdge {
    /// The half that it belongs to. Beyond it lies the other half of the next cell.
    half: usize,
    /// Which of the half's corners it starts from.
    start: usize,
    /// Which of its two ends a fence is raised from, which matters to the plane's last bits.
    post: usize,
    /// The way to the next cell, across the grid's lines and along them.
    towards: [isize; 2],
}

/// AB, CD, DA and BC: the order in which their fences enter the register.
const RIM: [RimEdge; 4] = [
    RimEdge { half: 0, start: 0, post: 0, towards: [0, -1] },
    RimEdge { half: 1, start: 0, post: 1, towards: [0, 1] },
    RimEdge { half: 1, start: 1, post: 1, towards: [-1, 0] },
    RimEdge { half: 0, start: 1, post: 0, towards: [1, 0] },
];

/// The borders of a cell's rim, by half: AB and BC, then CD and DA.
pub(super) type Rim = [[Option<PlaneId>; 2]; 2];

pub(super) struct Triangle {
    pub corners: [Vec3; 3],
    pub face: Option<PlaneId>,
}

pub(super) struct GridCell {
    place: [usize; 2],
    pub halves: [Triangle; 2],
}

impl GridCell {
    /// Whether its halves share a face, and so make one facet.
    pub fn is_flat(&self) -> bool {
        self.halves[0].face == self.halves[1].face
    }

    pub fn corners(&self) -> [Vec3; 4] {
        let [a, b, c] = self.halves[0].corners;
        [a, b, c, self.halves[1].corners[1]]
    }

    /// The border that parts one half from the other.
    pub fn diagonal(&self, half: usize, rim: &Rim, register: &mut Register) -> Option<PlaneId> {
        let other = 1 - half;
        let Triangle { corners: [first, _, last], face } = self.halves[half];
        self.halves[other].face.or(rim[other][0]).or_else(|| fence([last, first], last, face?, register))
    }
}

pub(super) struct Cells {
    cells: Vec<GridCell>,
    /// How many there are across the grid's lines, and along them.
    counts: [usize; 2],
    wraps: [bool; 2],
}

impl Cells {
    /// Registers the faces of all the cells.
    pub fn new(grid: &Grid, register: &mut Register) -> Result<Self, LevelError> {
        let counts = [grid.lines.len() - 1, grid.lines[0].len() - 1];
        let mut cells = Vec::with_capacity(counts[0] * counts[1]);
        for (i, lines) in grid.lines.windows(2).enumerate() {
            for j in 0..counts[1] {
                let a = lines[0][j];
                let b = lines[1][j];
                let c = lines[1][j + 1];
                let d = lines[0][j + 1];
                let halves =
                    [[a, b, c], [c, d, a]].map(|corners| Triangle { corners, face: register.through(corners) });
                cells.push(GridCell { place: [i, j], halves });
                register.check_size()?;
            }
        }
        Ok(Self { cells, counts, wraps: grid.wraps })
    }

    pub fn iter(&self) -> impl Iterator<Item = &GridCell> {
        self.cells.iter()
    }

    /// An edge is bordered by the face beyond it, which leaves no gap between the two. Failing that, it gets a fence.
    pub fn borders(&self, cell: &GridCell, register: &mut Register) -> Rim {
        let mut rim = Rim::default();
        for edge in &RIM {
            let own = &cell.halves[edge.half];
            let other = 1 - edge.half;
            let beyond = self.neighbour(cell, edge.towards).and_then(|next| next.halves[other].face);
            rim[edge.half][edge.start] = beyond.filter(|_| beyond != own.face).or_else(|| {
                let ends = [own.corners[edge.start], own.corners[edge.start + 1]];
                fence(ends, ends[edge.post], own.face.or(cell.halves[other].face)?, register)
            });
        }
        rim
    }

    fn neighbour(&self, cell: &GridCell, towards: [isize; 2]) -> Option<&GridCell> {
        let along = |axis: usize| {
            let count = self.counts[axis] as isize;
            let index = cell.place[axis] as isize + towards[axis];
            (self.wraps[axis] || (0..count).contains(&index)).then(|| index.rem_euclid(count) as usize)
        };
        Some(&self.cells[along(0)? * self.counts[1] + along(1)?])
    }
}

/// The plane that stands upright on `face`, along the edge between `ends`. `post` is one of those ends.
fn fence(ends: [Vec3; 2], post: Vec3, face: PlaneId, register: &mut Register) -> Option<PlaneId> {
    register.through([ends[0], ends[1], post + register[face].normal * FENCE_HEIGHT])
}
