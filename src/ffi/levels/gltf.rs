//! Levels from glTF

use crate::ffi::boundary::{check, guard, marshal};
use crate::ffi::builder::RingerBuilder;
use crate::ffi::space::{RingerSpace, Space};
use crate::ffi::status::*;
use crate::math::Axes;
use libc::{c_void, size_t};

/// Adds the meshes of a glTF 2.0 or GLB file, and the spawns, items, locations and triggers that its nodes mark, as
/// docs/levels.md describes. The file must hold its own buffers. `contents` are those of the meshes that are not marked
/// otherwise. `file_space` gives the file's axes and units, and may be null for the format's own: Y up, right-handed,
/// 1 unit a metre. A fault in the file gives `RINGER_STATUS_BAD_LEVEL`, and nothing is added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_builder_add_gltf(
    builder: *mut RingerBuilder,
    bytes: *const c_void,
    length: size_t,
    file_space: *const RingerSpace,
    contents: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(builder, |host| {
            let axes = if file_space.is_null() { Axes::GLTF } else { Space::read(file_space)?.0 };
            let bytes = marshal::read_bytes(bytes, length)?;
            host.last_solids = host.builder.add_gltf(bytes, axes, check::flags("contents", contents)?)?;
            Ok(())
        })
    }
}
