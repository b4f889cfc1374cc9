//! Height fields
//!
//! Terrain as a grid of heights, which takes a third of the memory of the same triangles in a mesh.

use crate::ffi::boundary::marshal::{self, growable};
use crate::ffi::boundary::{check, guard};
use crate::ffi::builder::RingerBuilder;
use crate::ffi::space::{RingerVec3, Space};
use crate::ffi::status::*;
use crate::level::{HeightGrid, MAX_COORDINATE, MAX_SOLIDS};
use crate::math::Vec2;

/// Where a height field lies, and how its heights are laid out. Columns count along +X, and rows along the other
/// horizontal axis: +Y if Z is up, +Z if Y is up.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RingerHeightField {
    pub size: u32,
    /// How many samples there are each way: at least 2, with at most 2,097,152 squares between them.
    pub columns: u32,
    pub rows: u32,
    /// How many elements of the heights lie from the start of one row to that of the next: at least `columns`.
    /// Default: 0, for `columns`.
    pub row_stride: u32,
    /// Where the first sample would lie if its height were 0.
    pub origin: RingerVec3,
    /// The distance from one column to the next, and from one row to the next: at least 0.25 Quake units. Default: 1.
    pub column_spacing: f32,
    pub row_spacing: f32,
    /// What each height is multiplied by, to give your units. Default: 1.
    pub height_scale: f32,
}
growable!(RingerHeightField);

impl Default for RingerHeightField {
    fn default() -> Self {
        Self {
            size: 0,
            columns: 0,
            rows: 0,
            row_stride: 0,
            origin: RingerVec3::default(),
            column_spacing: 1.0,
            row_spacing: 1.0,
            height_scale: 1.0,
        }
    }
}

impl RingerHeightField {
    fn spacing(&self, space: Space) -> CallResult<Vec2> {
        let length = |name, length| space.length(name, length, HeightGrid::MIN_SPACING..=2.0 * MAX_COORDINATE);
        let spacing =
            Vec2::new(length("column_spacing", self.column_spacing)?, length("row_spacing", self.row_spacing)?);
        // Converting the least spacing may round it down.
        Ok(spacing.max(Vec2::splat(HeightGrid::MIN_SPACING)) * Vec2::new(1.0, space.0.side))
    }

    /// Gives the samples row after row, in the library's units. `heights` must be null, or readable for `count` strides.
    unsafe fn read_heights(
        &self,
        (heights, count, stride): (*const f32, u32, u32),
        space: Space,
    ) -> CallResult<Vec<f32>> {
        let columns = u64::from(check::within("columns", self.columns, 2..=MAX_SOLIDS as u32)?);
        let rows = u64::from(check::within("rows", self.rows, 2..=MAX_SOLIDS as u32)?);
        check::within("the number of squares", (columns - 1) * (rows - 1), 1..=MAX_SOLIDS as u64 / 2)?;
        let row_stride = if self.row_stride == 0 { self.columns } else { self.row_stride };
        check::within("row_stride", row_stride, self.columns..=u32::MAX)?;
        let needed = (rows - 1) * u64::from(row_stride) + columns;
        if needed > count.into() {
            return Err(Failure::invalid(format_args!("height_count is {count}, and the field needs {needed}")));
        }
        let scale = check::finite("height_scale", self.height_scale)? * space.0.scale;
        let element = size_of::<f32>().max(stride as usize);
        let mut samples = Vec::with_capacity((columns * rows) as usize);
        for row in 0..rows as usize {
            let first = heights.wrapping_byte_add(row * row_stride as usize * element);
            // SAFETY: the row lies within `count`. A null array is refused at its first row.
            let row = unsafe { marshal::read_plain("heights", (first, self.columns, stride)) }?;
            samples.extend(row.into_iter().map(|height| height * scale));
        }
        Ok(samples)
    }
}

/// Fills in the defaults. `columns` and `rows` must then be set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_height_field_init(field: *mut RingerHeightField, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { marshal::init(field, size) }
}

/// Adds a height field. The sample in a column and a row is element `row * row_stride + column` of `heights`, which is
/// copied. Each square becomes two solids: triangles that block from both faces, and share the diagonal from its first
/// sample to its last. Their numbers count along each row of squares in turn. It has no inside, so it cannot be a liquid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_builder_add_height_field(
    builder: *mut RingerBuilder,
    field: *const RingerHeightField,
    heights: *const f32,
    height_count: u32,
    height_stride: u32,
    contents: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(builder, |host| {
            let field = marshal::read("field", field)?;
            let origin = host.space.vector("origin", field.origin)?;
            let spacing = field.spacing(host.space)?;
            let contents = check::flags("contents", contents)?;
            let heights = field.read_heights((heights, height_count, height_stride), host.space)?;
            host.last_solids = host.builder.add_height_field(origin, spacing, field.columns, &heights, contents)?;
            Ok(())
        })
    }
}
