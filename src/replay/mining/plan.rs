//! A map from above with its heat on it, as SVG.

use std::collections::BTreeMap;
use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::{CELL, Heat};
use crate::math::{Bounds, Vec3};
use crate::replay::{Face, Material, Shape};

const MARGIN: f32 = 2.0 * CELL;
/// Floors are drawn in so many shades, the highest lightest.
const SHADES: f32 = 8.0;
/// From cold to hot: red, green, blue and opacity.
const RAMP: [&str; 4] = ["0.2 0.45 0.9 1 1", "0.1 0.15 0.25 0.65 0.97", "0.5 0.75 0.4 0.15 0.75", "0 0.6 0.8 0.9 0.95"];

fn visited(heat: &Heat) -> Bounds {
    let corners = heat.traffic_ms.keys().map(|cell| Vec3::from(cell.map(|index| (index as f32 + 0.5) * CELL)));
    Bounds::around(corners).grown(Vec3::splat(MARGIN))
}

/// The floors about where players went, to be used by both of a map's pictures.
pub fn floors(id: usize, shape: &Shape, heat: &Heat) -> String {
    let view = visited(heat);
    let mut layers = BTreeMap::<(i32, u32), String>::new();
    for Face { model, material, corners } in shape.faces.iter().filter(|face| face.area_vector().normalize().z > 0.6) {
        let bounds = Bounds::around(corners.iter().copied());
        if *model == 0 && bounds.overlaps(view) && bounds.min.z < view.max.z - MARGIN {
            let shade = ((bounds.center().z - view.min.z) / view.size().z * SHADES).clamp(0.0, SHADES) as i32;
            let path = layers.entry((shade, material.0)).or_default();
            for (place, corner) in corners.iter().enumerate() {
                let _ = write!(path, "{}{} {}", if place == 0 { 'M' } else { 'L' }, corner.x, -corner.y);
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
        CELL * 0.45,
        ramp.collect::<String>(),
    )
}

pub fn picture(id: usize, heat: &Heat, cells: &FxHashMap<[i32; 3], u64>) -> String {
    let mut columns = BTreeMap::<[i32; 2], u64>::new();
    for (&[x, y, _], sum) in cells {
        let column = columns.entry([x, y]).or_default();
        *column = column.saturating_add(*sum);
    }
    let (view, most) = (visited(heat), columns.values().copied().max().unwrap_or(1) as f32);
    let squares = columns.iter().map(|([x, y], sum)| {
        let (x, y, warmth) = (*x as f32 * CELL, (-1.0 - *y as f32) * CELL, libm::powf(*sum as f32 / most, 0.7));
        format!(r#"<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" opacity="{warmth:.2}"/>"#)
    });
    let (left, top, size) = (view.min.x, -view.max.y, view.size());
    format!(
        r##"<svg viewBox="{left} {top} {} {}"><use href="#floors{id}"/><g filter="url(#heat{id})">{}</g></svg>"##,
        size.x,
        size.y,
        squares.collect::<String>()
    )
}
