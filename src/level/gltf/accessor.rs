//! Reads the elements of a glTF accessor in place: strided, quantised or sparse.

use std::borrow::Cow;
use std::cell::Cell;

use gltf::json::accessor::sparse::Sparse;
use gltf::json::accessor::{ComponentType, Type};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Index, buffer::View};

use super::buffers::{GltfBuffers, ReadBufferFile};
use super::document::{GltfDocument, look_up};
use super::fault;
use crate::level::builder::within_limit;
use crate::level::{LevelError, MAX_SOLIDS};

/// Over all uses of sparse accessors, since each use checks their order.
const MAX_SPARSE_VALUES: usize = 3 * MAX_SOLIDS;

/// Elements whose range in their buffer has been checked.
#[derive(Clone, Copy)]
struct StridedElements<'a> {
    bytes: &'a [u8],
    stride: usize,
    component: ComponentType,
}

impl StridedElements<'_> {
    /// A double holds each type of component exactly.
    fn number(&self, element: usize, part: usize) -> f64 {
        let bytes = &self.bytes[element * self.stride + part * self.component.size()..];
        match self.component {
            ComponentType::I8 => bytes[0].cast_signed().into(),
            ComponentType::U8 => bytes[0].into(),
            ComponentType::I16 => i16::from_le_bytes([bytes[0], bytes[1]]).into(),
            ComponentType::U16 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
            ComponentType::U32 => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
            ComponentType::F32 => f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
        }
    }
}

/// An accessor whose elements have `N` components.
pub(super) struct AccessorData<'a, const N: usize> {
    pub count: usize,
    /// Without these, the elements are zero.
    dense: Option<StridedElements<'a>>,
    /// Which elements are replaced, in rising order, and by what.
    sparse: Option<(Vec<u32>, StridedElements<'a>)>,
    /// For normalised integers, the one that stands for 1.
    full_scale: Option<f64>,
}

impl<const N: usize> AccessorData<'_, N> {
    /// `index` is below `count`.
    pub fn get(&self, index: usize) -> [f64; N] {
        let replaced = (self.sparse.as_ref())
            .and_then(|(indices, values)| Some((*values, indices.binary_search(&(index as u32)).ok()?)));
        let Some((elements, at)) = replaced.or(self.dense.map(|dense| (dense, index))) else { return [0.0; N] };
        let numbers = std::array::from_fn(|part| elements.number(at, part));
        self.full_scale.map_or(numbers, |one| numbers.map(|number| (number / one).max(-1.0)))
    }

    pub fn floats(&self, index: usize) -> [f32; N] {
        self.get(index).map(|number| number as f32)
    }
}

pub(super) struct AccessorReader<'a> {
    pub document: &'a GltfDocument,
    buffers: GltfBuffers<'a>,
    sparse_values: Cell<usize>,
}

fn saturated(number: u64) -> usize {
    number.try_into().unwrap_or(usize::MAX)
}

impl<'a> AccessorReader<'a> {
    pub fn new(document: &'a GltfDocument, binary_chunk: Option<Cow<'a, [u8]>>, read_file: &'a ReadBufferFile) -> Self {
        let buffers = GltfBuffers::new(&document.buffers, binary_chunk, read_file);
        Self { document, buffers, sparse_values: Cell::new(0) }
    }

    /// The number of elements that an accessor claims, without fetching them.
    pub fn count(&self, index: Index<Accessor>) -> Result<usize, LevelError> {
        Ok(saturated(look_up(&self.document.accessors, index, "accessor")?.count.0))
    }

    pub fn open<const N: usize>(&self, index: Index<Accessor>) -> Result<AccessorData<'_, N>, LevelError> {
        let accessor = look_up(&self.document.accessors, index, "accessor")?;
        let component = match (accessor.component_type, accessor.type_, N) {
            (Valid(component), Valid(Type::Scalar), 1) if component.0 != ComponentType::F32 => component.0,
            (Valid(component), Valid(Type::Vec3), 3) | (Valid(component), Valid(Type::Vec4), 4) => component.0,
            _ => return Err(fault(format_args!("accessor {index} is of the wrong type for its use"))),
        };
        let count = saturated(accessor.count.0);
        let offset = accessor.byte_offset.unwrap_or_default().0;
        let dense = accessor.buffer_view.map(|view| self.elements(view, offset, count, component, N)).transpose()?;
        let sparse = accessor.sparse.as_ref().map(|it| self.replacements(it, component, N)).transpose()?;
        if dense.is_none() && sparse.is_none() {
            return Err(fault(format_args!("accessor {index} has no data; export the file without compression")));
        }
        let full_scale = match component {
            ComponentType::I8 => Some(i8::MAX.into()),
            ComponentType::U8 => Some(u8::MAX.into()),
            ComponentType::I16 => Some(i16::MAX.into()),
            ComponentType::U16 => Some(u16::MAX.into()),
            ComponentType::U32 | ComponentType::F32 => None,
        };
        Ok(AccessorData { count, dense, sparse, full_scale: full_scale.filter(|_| accessor.normalized && N > 1) })
    }

    fn replacements(
        &self,
        sparse: &Sparse,
        component: ComponentType,
        parts: usize,
    ) -> Result<(Vec<u32>, StridedElements<'_>), LevelError> {
        let count = saturated(sparse.count.0);
        self.sparse_values.update(|total| total.saturating_add(count));
        within_limit(self.sparse_values.get(), MAX_SPARSE_VALUES, "values in sparse accessors")?;
        let Valid(index_type) = sparse.indices.component_type else {
            return Err(fault("a sparse accessor's indices are of an unknown type"));
        };
        let indices =
            self.elements(sparse.indices.buffer_view, sparse.indices.byte_offset.0, count, index_type.0, 1)?;
        let indices: Vec<u32> = (0..count).map(|at| indices.number(at, 0) as u32).collect();
        if !indices.is_sorted_by(|a, b| a < b) {
            return Err(fault("a sparse accessor's indices do not rise"));
        }
        Ok((indices, self.elements(sparse.values.buffer_view, sparse.values.byte_offset.0, count, component, parts)?))
    }

    fn elements(
        &self,
        index: Index<View>,
        offset: u64,
        count: usize,
        component: ComponentType,
        parts: usize,
    ) -> Result<StridedElements<'_>, LevelError> {
        let view = look_up(&self.document.buffer_views, index, "buffer view")?;
        let buffer = self.buffers.bytes(view.buffer)?;
        let start = saturated(view.byte_offset.unwrap_or_default().0);
        let end = start.saturating_add(saturated(view.byte_length.0));
        let bytes = buffer.get(start..end).ok_or_else(|| {
            fault(format_args!("buffer {} is cut short: it has {} bytes, and needs {end}", view.buffer, buffer.len()))
        })?;
        let size = parts * component.size();
        let stride = view.byte_stride.map(|stride| stride.0).filter(|stride| *stride > 0).unwrap_or(size);
        let needed = count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
        let bytes = bytes.get(saturated(offset)..).filter(|rest| stride >= size && rest.len() >= needed);
        let bytes = bytes.ok_or_else(|| fault(format_args!("an accessor does not fit in buffer view {index}")))?;
        Ok(StridedElements { bytes, stride, component })
    }
}
