//! Renders a heatmap over a top-down view of its map, as SVG.

use std::collections::BTreeMap;
use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::stats::{HEATMAP_CELL_SIZE, Heatmap};
use crate::math::{Bounds, Vec3};
use crate::replay::format::geometry::{LevelFace, LevelGeometry, Material};

const MARGIN: f32 = 2.0 * HEATMAP_CELL_SIZE;
/// Floors are drawn in this many shades by height, the highest lightest.
const SHADES: f32 = 8.0;
/// The colour ramp from cold to hot, as SVG transfer tables for red, green, blue and opacity.
const RAMP: [&str; 4] = ["0.2 0.45 0.9 1 1", "0.1 0.15 0.25 0.65 0.97", "0.5 0.75 0.4 0.15 0.75", "0 0.6 0.8 0.9 0.95"];

fn visited(heat: &Heatmap) -> Bounds {
    let corners =
        heat.traffic_ms.keys().map(|cell| Vec3::from(cell.map(|index| (index as f32 + 0.5) * HEATMAP_CELL_SIZE)));
    Bounds::around(corners).grown(Vec3::splat(MARGIN))
}

/// SVG definitions of the floors around where players went, shared by a map's two heatmaps.
pub fn floors(id: usize, geometry: &LevelGeometry, heat: &Heatmap) -> String {
    let view = visited(heat);
    let mut layers = BTreeMap::<(i32, u32), String>::new();
    for LevelFace { model, material, corners } in
        geometry.faces.iter().filter(|face| face.area_vector().normalize().z > 0.6)
    {
        let bounds = Bounds::around(corners.iter().copied());
        if *model == 0 && bounds.overlaps(view) && bounds.min.z < view.max.z - MARGIN {
            let shade = ((bounds.center().z - view.min.z) / view.size().z * SHADES).clamp(0.0, SHADES) as i32;
            let path = layers.entry((shade, material.0)).or_default();
            for (index, corner) in corners.iter().enumerate() {
                let _ = write!(path, "{}{} {}", if index == 0 { 'M' } else { 'L' }, corner.x, -corner.y);
            }
            path.push('z');
        }
    }
    let layers = layers.iter().map(|((shade, material), path)| {
        let colour = match Material(*material) {
            Material::LAVA => "#5c2a1c".into(),
            Material::WATER => "#1c3d5c".into(),
            Material::SLIME => "#31501f".into(),
            _ => format!("hsl(222 18% {}%)", 14 + 4 * shade),
        };
        format!(r#"<path fill="{colour}" stroke="{colour}" stroke-width="2" d="{path}"/>"#)
    });
    let channels = ["R", "G", "B", "A"].iter().zip(RAMP);
    let ramp = channels.map(|(channel, values)| format!(r#"<feFunc{channel} type="table" tableValues="{values}"/>"#));
    format!(
        r#"<svg width="0" height="0" style="position:absolute"><defs><g id="floors{id}">{}</g>
<filter id="heat{id}" color-interpolation-filters="sRGB"><feGaussianBlur stdDeviation="{}"/>
<feColorMatrix values="0 0 0 1.5 0 0 0 0 1.5 0 0 0 0 1.5 0 0 0 0 1.5 0"/>
<feComponentTransfer>{}</feComponentTransfer></filter></defs></svg>"#,
        layers.collect::<String>(),
        HEATMAP_CELL_SIZE * 0.45,
        ramp.collect::<String>(),
    )
}

pub fn picture(id: usize, heat: &Heatmap, cells: &FxHashMap<[i32; 3], u64>) -> String {
    let mut columns = BTreeMap::<[i32; 2], u64>::new();
    for (&[x, y, _], sum) in cells {
        let column = columns.entry([x, y]).or_default();
        *column = column.saturating_add(*sum);
    }
    let view = visited(heat);
    let peak = columns.values().copied().max().unwrap_or(1) as f32;
    let squares = columns.iter().map(|([x, y], sum)| {
        let x = *x as f32 * HEATMAP_CELL_SIZE;
        let y = (-1.0 - *y as f32) * HEATMAP_CELL_SIZE;
        let opacity = libm::powf(*sum as f32 / peak, 0.7);
        format!(
            r#"<rect x="{x}" y="{y}" width="{HEATMAP_CELL_SIZE}" height="{HEATMAP_CELL_SIZE}" opacity="{opacity:.2}"/>"#
        )
    });
    let left = view.min.x;
    let top = -view.max.y;
    let size = view.size();
    format!(
        r##"<svg viewBox="{left} {top} {} {}"><use href="#floors{id}"/><g filter="url(#heat{id})">{}</g></svg>"##,
        size.x,
        size.y,
        squares.collect::<String>()
    )
}
