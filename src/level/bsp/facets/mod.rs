//! Turns a curve's grid into one-sided collision facets. `docs/physics.md` specifies them, in "The rules of curves".
//!
//! A facet is fenced by its neighbours' faces, and a plane that is nearly an earlier one is replaced by it. So the order
//! in which planes are asked for is part of the result.

mod cells;
mod facet;
mod register;

use super::patch::Grid;
use super::rounding::Unit;
use crate::level::LevelError;
use crate::level::convex::Outline;
use crate::math::{Bounds, Vec3};
use cells::Cells;
use facet::Facet;
use register::Register;

/// A point this near to a plane lies on it. In units.
const ON_PLANE: f32 = 0.1;

/// The facets in the order of their cells. One that is degenerate is left out, as the engine leaves a hole there.
pub(super) fn of_grid(grid: &Grid, unit: Unit) -> Result<Vec<Outline>, LevelError> {
    let grid_bounds = Bounds::around(grid.lines.iter().flatten().copied());
    let mut register = Register::new(unit);
    let cells = Cells::new(grid, &mut register)?;
    let mut outlines = Vec::new();
    let mut add = |face, borders: &[_], corners: &[Vec3], register: &mut Register| {
        let facet = Facet::cut(face, borders, corners, register);
        outlines.extend(facet.map(|facet| facet.bevelled(register).finish(grid_bounds)));
    };
    for cell in cells.iter() {
        let rim = cells.borders(cell, &mut register);
        if cell.is_flat() {
            add(cell.halves[0].face, rim.as_flattened(), &cell.corners(), &mut register);
        } else {
            for (index, half) in cell.halves.iter().enumerate() {
                let diagonal = cell.diagonal(index, &rim, &mut register);
                add(half.face, &[rim[index][0], rim[index][1], diagonal], &half.corners, &mut register);
            }
        }
        register.check_size()?;
    }
    Ok(outlines)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::bsp::Rounding;

    /// The facets of a grid of 64-unit cells, with the given height at each point.
    fn facets(size: usize, height: impl Fn(usize, usize) -> f32) -> Result<Vec<Outline>, LevelError> {
        let line = |i| (0..size).map(|j| Vec3::new(64.0 * j as f32, 64.0 * i as f32, height(i, j))).collect();
        of_grid(&Grid { lines: (0..size).map(line).collect(), wraps: [false; 2] }, Rounding::Portable.unit())
    }

    #[test]
    fn a_cell_is_one_facet_while_it_is_flat_to_within_the_tolerance() {
        for (twist, count) in [(0.0, 1), (0.09, 1), (0.5, 2)] {
            assert_eq!(facets(2, |i, j| if (i, j) == (0, 1) { twist } else { 0.0 }).unwrap().len(), count);
        }
    }

    #[test]
    fn a_level_square_has_a_face_four_borders_and_a_back_but_no_bevel() {
        let square = &facets(2, |_, _| 0.0).unwrap()[0];
        let normals: Vec<Vec3> = square.planes.iter().map(|plane| plane.normal.round()).collect();
        assert_eq!(normals, [Vec3::Z, Vec3::NEG_X, Vec3::Y, Vec3::X, Vec3::NEG_Y, Vec3::NEG_Z]);
    }

    #[test]
    fn a_grid_of_one_point_has_no_facets() {
        assert!(facets(1, |_, _| 0.0).unwrap().is_empty());
    }

    #[test]
    fn a_curve_with_too_many_planes_is_refused() {
        let crumpled = facets(64, |i, j| ((i * i * 31 + j * j * 17 + i * j * 7) % 101) as f32);
        assert_eq!(crumpled.err(), Some(LevelError::TooLarge { what: "planes in one curve", limit: 4096 }));
    }
}
