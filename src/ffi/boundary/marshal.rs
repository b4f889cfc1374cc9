//! Reading and writing the caller's memory: growable structs, strided arrays and strings. Nothing here assumes that
//! a pointer is aligned, or that the caller's struct is as long as ours.

use crate::ffi::status::*;
use libc::c_char;
use std::ffi::CStr;
use std::ptr;

/// No struct will grow past this many bytes, so a larger `size` means that the field was never initialised.
const MAX_STRUCT_BYTES: usize = 4096;

/// A struct of the header that starts with its `size` and may gain fields. Its `Default` is what `_init` gives.
///
/// # Safety
/// It is `repr(C)`, starts with `size: u32`, has no padding, and is valid whatever its bytes.
pub(crate) unsafe trait GrowableStruct: Copy + Default {
    const NAME: &str;
}

macro_rules! growable {
    ($($name:ident),+) => {$(
        const _: () = assert!(std::mem::offset_of!($name, size) == 0);
        // SAFETY: it holds only numbers and raw pointers, and the layout test refuses padding.
        unsafe impl $crate::ffi::boundary::marshal::GrowableStruct for $name {
            const NAME: &str = stringify!($name);
        }
    )+};
}
pub(crate) use growable;

#[inline]
fn checked_size<T: GrowableStruct>(size: usize) -> CallResult<usize> {
    if size == 0 || size > MAX_STRUCT_BYTES || !size.is_multiple_of(align_of::<T>()) {
        let message = format_args!("{size} is not the size of a {}; was it filled by its _init or getter?", T::NAME);
        return Err(Failure::invalid(message));
    }
    Ok(size)
}

/// `from` must be null or readable for the size that it states.
#[inline]
pub(crate) unsafe fn read<T: GrowableStruct>(name: &str, from: *const T) -> CallResult<T> {
    // SAFETY: the same promise.
    unsafe { read_over(name, from, T::default) }
}

/// As [`read`], where null stands for the defaults.
pub(crate) unsafe fn read_optional<T: GrowableStruct>(from: *const T) -> CallResult<T> {
    // SAFETY: the same promise.
    if from.is_null() { Ok(T::default()) } else { unsafe { read(T::NAME, from) } }
}

/// As [`read`], where `base` gives the fields that an older caller lacks.
#[inline]
pub(crate) unsafe fn read_over<T: GrowableStruct>(
    name: &str,
    from: *const T,
    base: impl FnOnce() -> T,
) -> CallResult<T> {
    if from.is_null() {
        return Err(Failure::null(name));
    }
    // SAFETY: no more is read than the struct says that it holds, and any bytes make a valid value.
    unsafe {
        let size = checked_size::<T>(from.cast::<u32>().read_unaligned() as usize)?;
        if size >= size_of::<T>() {
            return Ok(from.read_unaligned());
        }
        let mut value = base();
        ptr::copy_nonoverlapping(from.cast::<u8>(), (&raw mut value).cast(), size);
        Ok(value)
    }
}

/// Visits an array's elements. `first` must be null, or readable for `count` strides.
pub(crate) unsafe fn read_each<T: GrowableStruct>(
    name: &str,
    (first, count, stride): (*const T, u32, u32),
    mut visit: impl FnMut(&T) -> CallResult,
) -> CallResult {
    check_array(name, (first, count, stride), size_of::<u32>())?;
    // SAFETY: there is a first element, which starts with its size.
    let stride = if stride == 0 && count > 0 { unsafe { first.cast::<u32>().read_unaligned() } } else { stride };
    (0..count as usize).try_for_each(|index| {
        // SAFETY: the element is within the array, and is read only if its size fits its stride.
        let visited = unsafe {
            let element = first.byte_add(index * stride as usize);
            match element.cast::<u32>().read_unaligned() {
                size if size > stride => {
                    Err(Failure::invalid(format_args!("its size, {size}, is more than the stride, {stride}")))
                }
                // The usual case needs no copy.
                size if size as usize == size_of::<T>() && element.is_aligned() => visit(&*element),
                _ => read(name, element).and_then(|element| visit(&element)),
            }
        };
        visited.map_err(|failure| failure.in_element(name, index))
    })
}

/// Copies an array of things that never grow. `first` must be null, or readable for `count` strides.
pub(crate) unsafe fn read_plain<T: Copy>(
    name: &str,
    (first, count, stride): (*const T, u32, u32),
) -> CallResult<Vec<T>> {
    check_array(name, (first, count, stride), size_of::<T>())?;
    let stride = size_of::<T>().max(stride as usize);
    // SAFETY: each element is within the array.
    Ok((0..count as usize).map(|index| unsafe { first.byte_add(index * stride).read_unaligned() }).collect())
}

fn check_array<T>(name: &str, (first, count, stride): (*const T, u32, u32), min_stride: usize) -> CallResult {
    if count > 0 && first.is_null() {
        return Err(Failure::null(name));
    }
    if count > 0 && (1..min_stride).contains(&(stride as usize)) {
        return Err(Failure::invalid(format_args!("{name} has a stride of {stride}, which is less than an element")));
    }
    Ok(())
}

/// `bytes` must be null, or readable for `length` for as long as the result lives.
pub(crate) unsafe fn read_bytes<'a>(bytes: *const libc::c_void, length: usize) -> CallResult<&'a [u8]> {
    if bytes.is_null() {
        return Err(Failure::null("bytes"));
    }
    let length = super::check::within("length", length, 0..=isize::MAX as usize)?;
    // SAFETY: as the caller promises, and the slice's own demands have been checked.
    Ok(unsafe { std::slice::from_raw_parts(bytes.cast(), length) })
}

/// `pointer` must be null or readable.
pub(crate) unsafe fn read_one<T: Copy>(name: &str, pointer: *const T) -> CallResult<T> {
    // SAFETY: as the caller promises.
    if pointer.is_null() { Err(Failure::null(name)) } else { Ok(unsafe { pointer.read_unaligned() }) }
}

/// `text` must be null or end in a zero, and outlive the result.
pub(crate) unsafe fn read_raw_text<'a>(name: &str, text: *const c_char) -> CallResult<&'a [u8]> {
    if text.is_null() {
        return Err(Failure::null(name));
    }
    // SAFETY: as the caller promises.
    Ok(unsafe { CStr::from_ptr(text) }.to_bytes())
}

/// As [`read_raw_text`], for text that must be UTF-8.
pub(crate) unsafe fn read_text<'a>(name: &str, text: *const c_char) -> CallResult<&'a str> {
    // SAFETY: the same promise.
    let bytes = unsafe { read_raw_text(name, text) }?;
    str::from_utf8(bytes).map_err(|_| Failure::invalid(format_args!("{name} is not UTF-8")))
}

/// As [`read_text`], where null is allowed.
pub(crate) unsafe fn read_optional_text<'a>(name: &str, text: *const c_char) -> CallResult<Option<&'a str>> {
    // SAFETY: the same promise.
    (!text.is_null()).then(|| unsafe { read_text(name, text) }).transpose()
}

/// As [`read_optional_text`], for a path. Where paths are bytes, it need not be UTF-8.
pub(crate) unsafe fn read_optional_path(name: &str, path: *const c_char) -> CallResult<Option<std::path::PathBuf>> {
    #[cfg(unix)]
    if !path.is_null() {
        use std::os::unix::ffi::OsStrExt;
        // SAFETY: as the caller promises.
        return Ok(Some(std::ffi::OsStr::from_bytes(unsafe { CStr::from_ptr(path) }.to_bytes()).into()));
    }
    // SAFETY: the same promise.
    Ok(unsafe { read_optional_text(name, path) }?.map(Into::into))
}

/// As [`read_text`], for names and chat, which are decoded leniently and never refused for their encoding.
pub(crate) unsafe fn read_player_text<'a>(name: &str, text: *const c_char) -> CallResult<std::borrow::Cow<'a, str>> {
    // SAFETY: as the caller promises.
    (!text.is_null())
        .then(|| crate::text::decode(unsafe { CStr::from_ptr(text) }.to_bytes()))
        .ok_or_else(|| Failure::null(name))
}

/// Copies as much of the text as fits into a NUL-terminated array, without splitting a character.
pub(crate) fn char_array<const SIZE: usize>(text: &str) -> [c_char; SIZE] {
    let kept = &text.as_bytes()[..text.floor_char_boundary(SIZE - 1)];
    std::array::from_fn(|at| kept.get(at).map_or(0, |byte| *byte as c_char))
}

/// A checked out-pointer to a fixed-size result. Making it first lets a call refuse null before changing anything.
pub(crate) struct Out<T>(*mut T);

impl<T> Out<T> {
    /// `to` must be null, or writable for as long as the result lives.
    pub unsafe fn new(name: &str, to: *mut T) -> CallResult<Self> {
        if to.is_null() { Err(Failure::null(name)) } else { Ok(Self(to)) }
    }

    pub fn put(&self, value: T) {
        // SAFETY: `new` was promised that it is writable.
        unsafe { self.0.write_unaligned(value) }
    }
}

/// A checked out-pointer to a growable struct, with the size that the caller gave for it.
pub(crate) struct StructOut<T> {
    to: *mut T,
    size: usize,
}

impl<T: GrowableStruct> StructOut<T> {
    /// `to` must be null, or writable for `size` bytes for as long as the result lives.
    pub unsafe fn new(name: &str, to: *mut T, size: u32) -> CallResult<Self> {
        if to.is_null() {
            return Err(Failure::null(name));
        }
        Ok(Self { to, size: checked_size::<T>(size as usize)? })
    }

    pub fn put(&self, value: &T) {
        let to = self.to.cast::<u8>();
        let shared = self.size.min(size_of::<T>());
        // SAFETY: exactly the `size` bytes that `new` was promised are written; a checked size holds the size field.
        unsafe {
            ptr::copy_nonoverlapping(ptr::from_ref(value).cast(), to, shared);
            to.add(shared).write_bytes(0, self.size - shared);
            to.cast::<u32>().write_unaligned(self.size as u32);
        }
    }
}

/// `to` must be null or writable for `size` bytes.
pub(crate) unsafe fn write<T: GrowableStruct>(name: &str, to: *mut T, size: u32, value: &T) -> CallResult {
    // SAFETY: the same promise.
    unsafe { StructOut::new(name, to, size) }.map(|out| out.put(value))
}

/// Writes back over a struct that [`read`] accepted, leaving alone the fields that only a newer caller knows.
pub(crate) unsafe fn update<T: GrowableStruct>(to: *mut T, value: &T) {
    // SAFETY: no more is written than the struct says that it holds. `value` came from it, so has the same size field.
    unsafe {
        let size = to.cast::<u32>().read_unaligned() as usize;
        ptr::copy_nonoverlapping(ptr::from_ref(value).cast::<u8>(), to.cast(), size.min(size_of::<T>()));
    }
}

/// The body of every `_init`. `to` must be null or writable for `size` bytes.
pub(crate) unsafe fn init<T: GrowableStruct>(to: *mut T, size: u32) -> RingerStatus {
    // SAFETY: the same promise.
    unsafe { write(T::NAME, to, size, &T::default()) }.map_or_else(|failure| failure.status, |()| RINGER_STATUS_OK)
}

/// Fills an output array. `first` must be null or writable for `capacity` strides, and `count` null or writable.
pub(crate) unsafe fn write_each<T: GrowableStruct>(
    name: &str,
    (first, capacity, stride): (*mut T, u32, u32),
    count: *mut u32,
    values: impl ExactSizeIterator<Item = T>,
) -> CallResult {
    let size = if first.is_null() { 0 } else { checked_size::<T>(stride as usize)? };
    // SAFETY: the same promise.
    if unsafe { report_count(name, (first, capacity), count, values.len()) }? {
        for (index, value) in values.enumerate() {
            StructOut { to: first.wrapping_byte_add(index * size), size }.put(&value);
        }
    }
    Ok(())
}

/// As [`write_each`], for a list of unknown length. `list` is called twice: to count it, and to write it.
pub(crate) unsafe fn write_counted<T: GrowableStruct, I: Iterator<Item = T>>(
    name: &str,
    array: (*mut T, u32, u32),
    count: *mut u32,
    list: impl Fn() -> CallResult<I>,
) -> CallResult {
    let mut values = list()?;
    // SAFETY: the same promise.
    unsafe { write_each(name, array, count, (0..list()?.count()).map(|_| values.next().unwrap_or_default())) }
}

/// As [`write_each`], for things that never grow and lie end to end. Only those that are written are taken.
pub(crate) unsafe fn write_plain<T>(
    name: &str,
    (first, capacity): (*mut T, u32),
    (count, needed): (*mut u32, usize),
    values: impl Iterator<Item = T>,
) -> CallResult {
    // SAFETY: the same promise.
    if unsafe { report_count(name, (first, capacity), count, needed) }? {
        values.take(needed).enumerate().for_each(|(index, value)| Out(first.wrapping_add(index)).put(value));
    }
    Ok(())
}

/// As [`write_plain`], for bytes.
pub(crate) unsafe fn write_bytes(
    (first, capacity): (*mut libc::c_void, u32),
    count: *mut u32,
    bytes: &[u8],
) -> CallResult {
    // SAFETY: the same promise.
    unsafe { write_plain("bytes", (first.cast(), capacity), (count, bytes.len()), bytes.iter().copied()) }
}

/// Writes the count, and returns whether the caller wants the elements too. It fails if they would not fit. `count`
/// must be null or writable.
unsafe fn report_count<T>(
    name: &str,
    (first, capacity): (*mut T, u32),
    count: *mut u32,
    needed: usize,
) -> CallResult<bool> {
    if first.is_null() && capacity > 0 {
        return Err(Failure::null(name));
    }
    let too_many = |_| Failure::new(RINGER_STATUS_FULL, format_args!("{name} would have {needed} elements"));
    // SAFETY: as the caller promises.
    unsafe { Out::new("count", count) }?.put(needed.try_into().map_err(too_many)?);
    if !first.is_null() && needed > capacity as usize {
        let message = format_args!("{name} has room for {capacity}, and there are {needed}");
        return Err(Failure::new(RINGER_STATUS_TOO_SMALL, message));
    }
    Ok(!first.is_null())
}

pub(crate) fn zeroed<T: GrowableStruct>() -> T {
    // SAFETY: any bytes make a valid value.
    unsafe { std::mem::zeroed() }
}
