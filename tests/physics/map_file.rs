//! Writes small maps in Quake 3's format.

use ringer::level::Plane;
use ringer::math::{Bounds, Vec3};

use crate::levels::block;

pub struct MapFile {
    /// The fixed boxes, in the order in which each leaf lists them.
    pub boxes: Vec<Bounds>,
    /// One box each, from model 1 on.
    pub models: Vec<Bounds>,
    /// Three rows of three control points.
    pub patch: Option<[Vec3; 9]>,
    /// With ' for a quotation mark, and without the world's own entity.
    pub entities: String,
    /// The table's words. Cluster 0 lies east of X = 0 and cluster 1 west of it; with no table there is only one leaf.
    pub visibility: Vec<u32>,
    /// FBSP, whose records are longer, in place of IBSP.
    pub wide: bool,
    pub gravity: u32,
    /// The last of the fixed boxes is fog, of the shader `textures/mist`.
    pub foggy: bool,
}

impl MapFile {
    pub fn floor() -> Self {
        let boxes = vec![block([-1024, -1024, -64], [1024, 1024, 0])];
        Self {
            boxes,
            models: Vec::new(),
            patch: None,
            entities: String::new(),
            visibility: Vec::new(),
            wide: false,
            gravity: 600,
            foggy: false,
        }
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut lumps: [Vec<u32>; 17] = Default::default();
        let floats = |vector: Vec3| vector.to_array().map(f32::to_bits);
        let mut text = format!("{{ 'classname' 'worldspawn' 'gravity' '{}' }}\n{}", self.gravity, self.entities)
            .replace('\'', "\"")
            .into_bytes();
        text.resize(text.len().next_multiple_of(4) + 4, 0);
        lumps[0] = text.as_chunks().0.iter().map(|word| u32::from_le_bytes(*word)).collect();
        lumps[1] = [&[0; 17][..], &[1]].concat();
        for (index, bounds) in (0..).zip(self.boxes.iter().chain(&self.models)) {
            for (side, plane) in (6 * index..).zip(Plane::of_box(*bounds)) {
                lumps[2].extend(floats(plane.normal).into_iter().chain([plane.distance.to_bits()]));
                lumps[9].extend(&[side, 0, 0][..if self.wide { 3 } else { 2 }]);
            }
            lumps[8].extend([6 * index, 6, 0]);
        }
        if self.foggy {
            lumps[1].extend(b"textures/mist\0\0\0".as_chunks().0.iter().map(|word| u32::from_le_bytes(*word)));
            lumps[1].extend([&[0; 13][..], &[0x40]].concat());
            lumps[8][3 * self.boxes.len() - 1] = 1;
        }
        let (fixed, patches) = (self.boxes.len() as u32, u32::from(self.patch.is_some()));
        lumps[3] = vec![0, !0, !0, 0, 0, 0, 0, 0, 0];
        // The second leaf is a model's, which the fixed level's tree does not reach.
        lumps[4] = [[0; 8], [0; 8]]
            .iter()
            .zip([[0, patches, 0, fixed], [0, 0, fixed, self.models.len() as u32]])
            .flat_map(|(unread, lists)| unread.iter().copied().chain(lists))
            .collect();
        if !self.visibility.is_empty() {
            lumps[3] = vec![lumps[2].len() as u32 / 4, !0, !2, 0, 0, 0, 0, 0, 0];
            lumps[2].extend(floats(Vec3::X).into_iter().chain([0]));
            lumps[4].extend([1, 0, 0, 0, 0, 0, 0, 0, 0, patches, 0, fixed]);
            lumps[16] = self.visibility.clone();
        }
        lumps[5] = vec![0; patches as usize];
        lumps[6] = (0..fixed + self.models.len() as u32).collect();
        for (bounds, brushes) in [(self.boxes[0], [0, fixed])]
            .into_iter()
            .chain((fixed..).zip(&self.models).map(|(brush, bounds)| (*bounds, [brush, 1])))
        {
            lumps[7].extend([&floats(bounds.min)[..], &floats(bounds.max), &[0, 0], &brushes].concat());
        }
        if let Some(points) = self.patch {
            let (vertex, surface) = if self.wide { (20, 37) } else { (11, 26) };
            lumps[10] = points.iter().flat_map(|point| [&floats(*point)[..], &vec![0; vertex - 3]].concat()).collect();
            lumps[13] = [&[0, 0, 2, 0, 9][..], &vec![0; surface - 7], &[3, 3]].concat();
        }

        let (magic, version) = if self.wide { (*b"FBSP", 1) } else { (*b"IBSP", 46) };
        let (mut header, mut offset) = (vec![u32::from_le_bytes(magic), version], 8 + 17 * 8);
        for lump in &lumps {
            header.extend([offset, 4 * lump.len() as u32]);
            offset += 4 * lump.len() as u32;
        }
        header.into_iter().chain(lumps.concat()).flat_map(u32::to_le_bytes).collect()
    }
}
