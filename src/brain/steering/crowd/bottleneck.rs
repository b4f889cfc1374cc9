//! Finding where the way ahead is too narrow for two abreast: a door, a corridor or a catwalk.

use std::f32::consts::SQRT_2;

use super::input::AvoidanceInput;
use crate::math::{Vec2, Vec3};
use crate::nav::{Cell, Heightfield};

/// Those who go this way have right of way. It lies between the directions that an axis can take, so none is in doubt.
const SUPERIOR_DIRECTION: Vec2 = Vec2::new(0.924, 0.383);

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub(super) struct Bottleneck {
    /// The middle of its near end.
    pub entry: Vec3,
    /// The direction through it, to the nearest 45°.
    pub axis: Vec2,
    /// How far along the way it begins and ends.
    pub begins: f32,
    pub ends: f32,
}

/// The narrowest cut across the ground through one cell.
struct CrossSection {
    /// From one side to the other, for a walker's middle.
    span: f32,
    middle: Vec3,
    across: Vec2,
}

fn cross_section(ground: &Heightfield, cell: Cell, widest: f32) -> Option<CrossSection> {
    let mut narrowest: Option<CrossSection> = None;
    for (dx, dy) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
        let stride = ground.spacing * if dx * dy == 0 { 1.0 } else { SQRT_2 };
        let limit = narrowest.as_ref().map_or(widest, |found| found.span);
        let most = (limit / stride) as usize + 1;
        let count = |sign: i32| {
            let next = |at: &Cell| {
                let (x, y) = at.column();
                ground.cell_near((x + sign * dx, y + sign * dy), at.z).map(|(_, beside)| beside)
            };
            std::iter::successors(next(&cell), next).take(most).count() as f32
        };
        let forth = count(1);
        if (forth + 1.0) * stride >= limit {
            continue;
        }
        let back = count(-1);
        let span = (forth + back + 1.0) * stride;
        if span < limit {
            let across = Vec2::new(dx as f32, dy as f32).normalize();
            let middle = ground.place(cell.column(), cell.z) + (0.5 * (forth - back) * stride * across).extend(0.0);
            narrowest = Some(CrossSection { span, middle, across });
        }
    }
    narrowest
}

impl Bottleneck {
    /// The first within `reach` along the way, where the walkers' middles have less than `widest` from side to side.
    pub fn find(input: &AvoidanceInput, reach: f32, widest: f32) -> Option<Self> {
        let ground = input.ground();
        let samples = input.legs(reach).flat_map(|leg| {
            ground.follow(leg.from, leg.to).filter_map(move |(share, _, cell)| Some((leg, share, ground.get(cell?))))
        });
        let mut found: Option<(Self, f32)> = None;
        for (leg, share, cell) in samples {
            let along = leg.begins + share * leg.length;
            if found.is_some_and(|(neck, _)| along > neck.ends + input.own.width) {
                break;
            }
            let may_be_narrow = f32::from(cell.room) * ground.spacing < widest / SQRT_2;
            let Some(section) = may_be_narrow.then(|| cross_section(ground, cell, widest)).flatten() else { continue };
            let axis = section.across.perp() * section.across.perp_dot(leg.direction).signum();
            let first = Self { entry: section.middle, axis, begins: along, ends: along };
            let (neck, span) = found.get_or_insert((first, section.span));
            neck.ends = along;
            // At its very mouth the narrowest cut may be a slanting one.
            if section.span < *span && along < neck.begins + input.own.width {
                *span = section.span;
                neck.axis = axis;
                neck.entry = section.middle - (axis * (along - neck.begins)).extend(0.0);
            }
        }
        found.map(|(neck, _)| neck)
    }

    pub fn has_right_of_way(&self) -> bool {
        self.axis.dot(SUPERIOR_DIRECTION) > 0.0
    }
}
