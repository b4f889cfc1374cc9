//! Reading and writing the caller's memory: growable structs, strided arrays and strings. Nothing here assumes that
//! a pointer is aligned, or that the caller's struct is as long as ours.

use crate::ffi::status::*;
use libc::c_char;
use std::ffi::CStr;
use std::ptr;

/// No struct will grow past this, so a larger size was never set.
const LARGEST_RECORD: usize = 4096;

/// A growable struct of the header. Its `Default` is what `_init` gives.
///
/// # Safety
/// It is `repr(C)`, starts with `size: u32`, has no padding, and is valid whatever its bytes.
pub(crate) unsafe trait Record: Copy + Default {
    const NAME: &str;
}

macro_rules! record {
    ($($name:ident),+) => {$(
        const _: () = assert!(std::mem::offset_of!($name, size) == 0);
        // SAFETY: it holds only numbers and raw pointers, and the layout test refuses padding.
        unsafe impl $crate::ffi::boundary::records::Record for $name {
            const NAME: &str = stringify!($name);
        }
    )+};
}
pub(crate) use record;

#[inline]
fn checked_size<T: Record>(size: usize) -> Outcome<usize> {
    if size == 0 || size > LARGEST_RECORD || !size.is_multiple_of(align_of::<T>()) {
        let message = format_args!("{size} is not the size of a {}; was it filled by its _init or getter?", T::NAME);
        return Err(Failure::invalid(message));
    }
    Ok(size)
}

/// `from` must be null or readable for the size that it states.
#[inline]
pub(crate) unsafe fn read<T: Record>(name: &str, from: *const T) -> Outcome<T> {
    // SAFETY: the same promise.
    unsafe { read_over(name, from, T::default) }
}

/// As [`read`], where null stands for the defaults.
pub(crate) unsafe fn read_optional<T: Record>(from: *const T) -> Outcome<T> {
    // SAFETY: the same promise.
    if from.is_null() { Ok(T::default()) } else { unsafe { read(T::NAME, from) } }
}

/// As [`read`], where `base` gives the fields that an older caller lacks.
#[inline]
pub(crate) unsafe fn read_over<T: Record>(name: &str, from: *const T, base: impl FnOnce() -> T) -> Outcome<T> {
    if from.is_null() {
        return Err(Failure::null(name));
    }
    // SAFETY: no more is read than the struct says that it holds, and any bytes make a valid record.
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
pub(crate) unsafe fn read_each<T: Record>(
    name: &str,
    (first, count, stride): (*const T, u32, u32),
    mut visit: impl FnMut(&T) -> Outcome,
) -> Outcome {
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
pub(crate) unsafe fn read_plain<T: Copy>(name: &str, (first, count, stride): (*const T, u32, u32)) -> Outcome<Vec<T>> {
    check_array(name, (first, count, stride), size_of::<T>())?;
    let stride = size_of::<T>().max(stride as usize);
    // SAFETY: each element is within the array.
    Ok((0..count as usize).map(|index| unsafe { first.byte_add(index * stride).read_unaligned() }).collect())
}

fn check_array<T>(name: &str, (first, count, stride): (*const T, u32, u32), least_stride: usize) -> Outcome {
    if count > 0 && first.is_null() {
        return Err(Failure::null(name));
    }
    if count > 0 && (1..least_stride).contains(&(stride as usize)) {
        return Err(Failure::invalid(format_args!("{name} has a stride of {stride}, which is less than an element")));
    }
    Ok(())
}

/// `bytes` must be null, or readable for `length` for as long as the result lives.
pub(crate) unsafe fn read_bytes<'a>(bytes: *const libc::c_void, length: usize) -> Outcome<&'a [u8]> {
    if bytes.is_null() {
        return Err(Failure::null("bytes"));
    }
    let length = super::check::within("length", length, 0..=isize::MAX as usize)?;
    // SAFETY: as the caller promises, and the slice's own demands have been checked.
    Ok(unsafe { std::slice::from_raw_parts(bytes.cast(), length) })
}

/// `pointer` must be null or readable.
pub(crate) unsafe fn read_one<T: Copy>(name: &str, pointer: *const T) -> Outcome<T> {
    // SAFETY: as the caller promises.
    if pointer.is_null() { Err(Failure::null(name)) } else { Ok(unsafe { pointer.read_unaligned() }) }
}

/// `text` must be null or end in a zero, and outlive the result.
pub(crate) unsafe fn read_text<'a>(name: &str, text: *const c_char) -> Outcome<&'a str> {
    if text.is_null() {
        return Err(Failure::null(name));
    }
    // SAFETY: as the caller promises.
    unsafe { CStr::from_ptr(text) }.to_str().map_err(|_| Failure::invalid(format_args!("{name} is not UTF-8")))
}

/// As [`read_text`], where null is allowed.
pub(crate) unsafe fn read_optional_text<'a>(name: &str, text: *const c_char) -> Outcome<Option<&'a str>> {
    // SAFETY: the same promise.
    (!text.is_null()).then(|| unsafe { read_text(name, text) }).transpose()
}

/// As [`read_text`], for what players type, which is never refused for its encoding.
pub(crate) unsafe fn read_typed<'a>(name: &str, text: *const c_char) -> Outcome<std::borrow::Cow<'a, str>> {
    // SAFETY: as the caller promises.
    (!text.is_null())
        .then(|| crate::text::decode(unsafe { CStr::from_ptr(text) }.to_bytes()))
        .ok_or_else(|| Failure::null(name))
}

/// As much of the text as fits before a final zero.
pub(crate) fn letters<const SIZE: usize>(text: &str) -> [c_char; SIZE] {
    let kept = &text.as_bytes()[..text.floor_char_boundary(SIZE - 1)];
    std::array::from_fn(|at| kept.get(at).map_or(0, |byte| *byte as c_char))
}

/// Where a fixed-size result goes. Making it first lets a call refuse a null before it has changed anything.
pub(crate) struct Out<T>(*mut T);

impl<T> Out<T> {
    /// `to` must be null, or writable for as long as the result lives.
    pub unsafe fn new(name: &str, to: *mut T) -> Outcome<Self> {
        if to.is_null() { Err(Failure::null(name)) } else { Ok(Self(to)) }
    }

    pub fn put(&self, value: T) {
        // SAFETY: `new` was promised that it is writable.
        unsafe { self.0.write_unaligned(value) }
    }
}

/// Where a growable result goes.
pub(crate) struct RecordOut<T> {
    to: *mut T,
    size: usize,
}

impl<T: Record> RecordOut<T> {
    /// `to` must be null, or writable for `size` bytes for as long as the result lives.
    pub unsafe fn new(name: &str, to: *mut T, size: u32) -> Outcome<Self> {
        if to.is_null() {
            return Err(Failure::null(name));
        }
        Ok(Self { to, size: checked_size::<T>(size as usize)? })
    }

    pub fn put(&self, value: &T) {
        let (to, shared) = (self.to.cast::<u8>(), self.size.min(size_of::<T>()));
        // SAFETY: exactly the `size` bytes that `new` was promised are written; a checked size holds the size field.
        unsafe {
            ptr::copy_nonoverlapping(ptr::from_ref(value).cast(), to, shared);
            to.add(shared).write_bytes(0, self.size - shared);
            to.cast::<u32>().write_unaligned(self.size as u32);
        }
    }
}

/// `to` must be null or writable for `size` bytes.
pub(crate) unsafe fn write<T: Record>(name: &str, to: *mut T, size: u32, value: &T) -> Outcome {
    // SAFETY: the same promise.
    unsafe { RecordOut::new(name, to, size) }.map(|out| out.put(value))
}

/// Writes back over a record that [`read`] accepted, leaving alone the fields that only a newer caller knows.
pub(crate) unsafe fn update<T: Record>(to: *mut T, value: &T) {
    // SAFETY: no more is written than the record says that it holds. `value` came from it, so has the same size field.
    unsafe {
        let size = to.cast::<u32>().read_unaligned() as usize;
        ptr::copy_nonoverlapping(ptr::from_ref(value).cast::<u8>(), to.cast(), size.min(size_of::<T>()));
    }
}

/// The body of every `_init`. `to` must be null or writable for `size` bytes.
pub(crate) unsafe fn init<T: Record>(to: *mut T, size: u32) -> RingerStatus {
    // SAFETY: the same promise.
    unsafe { write(T::NAME, to, size, &T::default()) }.map_or_else(|failure| failure.status, |()| RINGER_STATUS_OK)
}

/// Fills an output array. `first` must be null or writable for `capacity` strides, and `count` null or writable.
pub(crate) unsafe fn write_each<T: Record>(
    name: &str,
    (first, capacity, stride): (*mut T, u32, u32),
    count: *mut u32,
    values: impl ExactSizeIterator<Item = T>,
) -> Outcome {
    let size = if first.is_null() { 0 } else { checked_size::<T>(stride as usize)? };
    // SAFETY: the same promise.
    if unsafe { report_count(name, (first, capacity), count, values.len()) }? {
        for (index, value) in values.enumerate() {
            RecordOut { to: first.wrapping_byte_add(index * size), size }.put(&value);
        }
    }
    Ok(())
}

/// As [`write_each`], for a list that must be gone through once to be counted.
pub(crate) unsafe fn write_counted<T: Record, I: Iterator<Item = T>>(
    name: &str,
    array: (*mut T, u32, u32),
    count: *mut u32,
    list: impl Fn() -> Outcome<I>,
) -> Outcome {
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
) -> Outcome {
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
) -> Outcome {
    // SAFETY: the same promise.
    unsafe { write_plain("bytes", (first.cast(), capacity), (count, bytes.len()), bytes.iter().copied()) }
}

/// Says whether the elements are wanted and fit. `count` must be null or writable.
unsafe fn report_count<T>(
    name: &str,
    (first, capacity): (*mut T, u32),
    count: *mut u32,
    needed: usize,
) -> Outcome<bool> {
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

pub(crate) fn zeroed<T: Record>() -> T {
    // SAFETY: any bytes make a valid record.
    unsafe { std::mem::zeroed() }
}
