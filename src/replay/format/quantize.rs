//! Converts positions, angles and optional ids to and from the integers that a movie stores.

use crate::math::Vec3;

/// Quantization steps per unit, and per degree, for things in the world.
pub const FINE_STEPS: f32 = 8.0;
/// Quantization steps per unit for positions in a bot's goals, paths and beliefs.
const COARSE_STEPS: f32 = 1.0 / 16.0;

#[inline]
pub fn rounded(value: f32) -> i32 {
    (f64::from(value) + 0.5f64.copysign(value.into())) as i32
}

#[inline]
pub fn quantize(vector: Vec3) -> [i32; 3] {
    (vector * FINE_STEPS).to_array().map(rounded)
}

pub fn quantize_coarse(vector: Vec3) -> [i32; 3] {
    (vector * COARSE_STEPS).to_array().map(rounded)
}

#[inline]
pub fn dequantize(cells: &[i32]) -> Vec3 {
    Vec3::new(cells[0] as f32, cells[1] as f32, cells[2] as f32) / FINE_STEPS
}

pub fn dequantize_coarse(cells: &[i32]) -> Vec3 {
    dequantize(cells) * (FINE_STEPS / COARSE_STEPS)
}

/// Encodes an optional id as the id plus 1, with 0 for none.
pub fn encode_id(id: Option<u16>) -> i32 {
    id.map_or(0, |id| i32::from(id) + 1)
}

pub fn decode_id(cell: i32) -> Option<u16> {
    cell.wrapping_sub(1).try_into().ok()
}
