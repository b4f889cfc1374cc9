//! Tessellates a Bézier patch, by de Casteljau subdivision, into the coarse grid that the engine collides with.

use crate::level::LevelError;
use crate::level::builder::within_limit;
use crate::level::validate::check_point;
use crate::math::Vec3;

/// Points along either direction of a patch, before and after subdivision.
pub(super) const MAX_GRID: usize = 129;
/// A span is halved while its middle bulges this far from its chord. In units.
const MAX_BULGE: f32 = 16.0;
/// Points this near on every axis are the same. In units.
const SAME_POINT: f32 = 0.1;

type Line = Vec<Vec3>;

pub(super) struct Grid {
    pub lines: Vec<Line>,
    /// Whether the grid closes on itself: from its last line to its first, and from each line's end to its start.
    pub wraps: [bool; 2],
}

impl Grid {
    /// `controls` holds rows of `width` control points of quadratic Bézier spans.
    pub fn flatten(controls: &[Vec3], width: usize) -> Result<Self, LevelError> {
        controls.iter().try_for_each(|point| check_point("a curve's control point", *point))?;
        let rows: Vec<Line> = controls.chunks(width).map(<[Vec3]>::to_vec).collect();
        let (columns, wraps_along) = flatten_across(&transposed(&rows))?;
        let (lines, wraps_across) = flatten_across(&transposed(&columns))?;
        Ok(Self { lines, wraps: [wraps_across, wraps_along] })
    }
}

fn transposed(lines: &[Line]) -> Vec<Line> {
    (0..lines[0].len()).map(|index| lines.iter().map(|line| line[index]).collect()).collect()
}

fn same(a: &Line, b: &Line) -> bool {
    a.iter().zip(b).all(|(a, b)| a.abs_diff_eq(*b, SAME_POINT))
}

fn halfway(a: &Line, b: &Line) -> Line {
    a.iter().zip(b).map(|(a, b)| (*a + *b) * 0.5).collect()
}

/// Replaces control lines with lines on the curve, and says whether the last meets the first.
fn flatten_across(controls: &[Line]) -> Result<(Vec<Line>, bool), LevelError> {
    let mut lines = vec![controls[0].clone()];
    for span in controls.windows(3).step_by(2) {
        flatten_span(&span[0], &span[1], &span[2], &mut lines);
        within_limit(lines.len(), MAX_GRID, "subdivisions in one curve")?;
    }
    lines.dedup_by(|next, kept| same(kept, next));
    Ok((lines, same(&controls[0], &controls[controls.len() - 1])))
}

/// Each halving quarters the bulge, so within a level's size this goes at most eight deep.
fn flatten_span(start: &Line, control: &Line, end: &Line, lines: &mut Vec<Line>) {
    let early = halfway(start, control);
    let late = halfway(control, end);
    let middle = halfway(&early, &late);
    if middle.iter().zip(halfway(start, end)).any(|(curve, chord)| curve.distance(chord) >= MAX_BULGE) {
        flatten_span(start, &early, &middle, lines);
        flatten_span(&middle, &late, end, lines);
    } else {
        lines.push(end.clone());
    }
}
