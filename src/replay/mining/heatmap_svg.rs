//! Renders a heatmap over a top-down view of one storey of its map, as SVG.

use std::collections::BTreeMap;
use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::places::Storey;
use super::stats::{HEATMAP_CELL_SIZE, Heatmap};
use crate::math::{Bounds, Vec3};
use crate::replay::format::geometry::{LevelFace, LevelGeometry, Material};

const MARGIN: f32 = 2.0 * HEATMAP_CELL_SIZE;
/// How far above the floor a player's origin is, roughly.
const ORIGIN_HEIGHT: f32 = 24.0;
/// The colour ramp from cold to hot, as SVG transfer tables for red, green, blue and opacity.
const RAMP: [&str; 4] = ["0.2 0.45 0.9 1 1", "0.1 0.15 0.25 0.65 0.97", "0.5 0.75 0.4 0.15 0.75", "0 0.6 0.8 0.9 0.95"];

/// A value for each column of cubes.
pub type HeatColumns = BTreeMap<[i32; 2], f64>;

fn centre(cell: [i32; 3]) -> Vec3 {
    Vec3::from(cell.map(|index| (index as f32 + 0.5) * HEATMAP_CELL_SIZE))
}

/// Adds a storey's cubes to their columns, each times `scale`.
pub fn add_columns(columns: &mut HeatColumns, cells: &FxHashMap<[i32; 3], u64>, storey: &Storey, scale: f64) {
    let mut sorted: Vec<_> = cells.iter().filter(|(cell, _)| storey.layers.contains(&cell[2])).collect();
    sorted.sort_unstable();
    sorted.into_iter().for_each(|(&[x, y, _], sum)| *columns.entry([x, y]).or_default() += *sum as f64 * scale);
}

/// The filters that every picture on a page uses.
pub fn filters() -> String {
    let channels = ["R", "G", "B", "A"].iter().zip(RAMP);
    let ramp = channels.map(|(channel, values)| format!(r#"<feFunc{channel} type="table" tableValues="{values}"/>"#));
    let blur = format!(r#"<feGaussianBlur stdDeviation="{}"/>"#, HEATMAP_CELL_SIZE * 0.45);
    format!(
        r#"<svg width="0" height="0" style="position:absolute"><filter id="change">{blur}
<feComponentTransfer><feFuncA type="linear" slope="1.8"/></feComponentTransfer></filter>
<filter id="heat" color-interpolation-filters="sRGB">{blur}
<feColorMatrix values="0 0 0 1.5 0 0 0 0 1.5 0 0 0 0 1.5 0 0 0 0 1.5 0"/>
<feComponentTransfer>{}</feComponentTransfer></filter></svg>"#,
        ramp.collect::<String>(),
    )
}

/// One storey of a map, as far as players went on any storey.
pub struct FloorPlan {
    id: usize,
    view: Bounds,
}

impl FloorPlan {
    /// `id` must be the only one of its value on the page.
    pub fn new(id: usize, heat: &Heatmap) -> Self {
        Self { id, view: Bounds::around(heat.traffic_ms.keys().map(|cell| centre(*cell))).grown(Vec3::splat(MARGIN)) }
    }

    /// The SVG definition that its pictures share: the storey's floors, light, over those beneath it, dark.
    pub fn definition(&self, geometry: &LevelGeometry, storey: &Storey) -> String {
        let mut layers = BTreeMap::<(i32, u32), String>::new();
        for LevelFace { model, material, corners, .. } in
            geometry.faces.iter().filter(|face| face.area_vector().normalize().z > 0.6)
        {
            let bounds = Bounds::around(corners.iter().copied());
            let layer = ((bounds.center().z + ORIGIN_HEIGHT) / HEATMAP_CELL_SIZE).floor() as i32;
            let is_roof = layer > *storey.layers.end() || bounds.min.z >= self.view.max.z - MARGIN;
            if *model == 0 && bounds.overlaps(self.view) && !is_roof {
                let is_beneath = layer < *storey.layers.start();
                let shade = if is_beneath { 0 } else { 4 + layer.saturating_sub(storey.floor).clamp(-2, 2) };
                let path = layers.entry((shade, material.0)).or_default();
                for (index, corner) in corners.iter().enumerate() {
                    let _ = write!(path, "{}{} {}", if index == 0 { 'M' } else { 'L' }, corner.x, -corner.y);
                }
                path.push('z');
            }
        }
        let layers = layers.iter().map(|((shade, material), path)| {
            let colour = match Material(*material) {
                Material::LAVA if *shade > 0 => "#5c2a1c".into(),
                Material::WATER if *shade > 0 => "#1c3d5c".into(),
                Material::SLIME if *shade > 0 => "#31501f".into(),
                _ => format!("hsl(222 18% {}%)", 13 + 4 * shade),
            };
            format!(r#"<path fill="{colour}" stroke="{colour}" stroke-width="2" d="{path}"/>"#)
        });
        let layers: String = layers.collect();
        format!(
            r#"<svg width="0" height="0" style="position:absolute"><defs><g id="floors{}">{layers}</g></defs></svg>"#,
            self.id
        )
    }

    /// A numbered pin over a cube.
    pub fn pin(&self, cell: [i32; 3], number: usize) -> String {
        let Vec3 { x, y, .. } = centre(cell);
        let radius = self.view.size().truncate().max_element() / 36.0;
        let y = -y;
        let size = 1.3 * radius;
        format!(r#"<circle cx="{x}" cy="{y}" r="{radius}"/><text x="{x}" y="{y}" font-size="{size}">{number}</text>"#)
    }

    /// `filter` is `heat`, or `change` for values of either sign. `peak` is the value that is drawn strongest.
    pub fn picture(&self, filter: &str, columns: &HeatColumns, peak: f64, pins: &str) -> String {
        let squares = columns.iter().map(|([x, y], value)| {
            let x = *x as f32 * HEATMAP_CELL_SIZE;
            let y = (-1.0 - *y as f32) * HEATMAP_CELL_SIZE;
            let opacity = libm::pow(value.abs() / peak, 0.7);
            let class = if *value < 0.0 { r#" class="less""# } else { "" };
            let side = HEATMAP_CELL_SIZE;
            format!(r#"<rect x="{x}" y="{y}" width="{side}" height="{side}" opacity="{opacity:.2}"{class}/>"#)
        });
        let squares: String = squares.collect();
        let size = self.view.size();
        format!(
            r##"<svg viewBox="{} {} {} {}"><use href="#floors{}"/><g filter="url(#{filter})">{squares}</g>{pins}</svg>"##,
            self.view.min.x, -self.view.max.y, size.x, size.y, self.id
        )
    }
}
