//! Generational handles, and the slots that they name.

use std::hash::{BuildHasher, RandomState};

/// Names something inside a session, and in any that loads a save of it. Zero is null.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub struct Handle(u64);

const INDEX_BITS: u32 = 20;

impl Handle {
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    pub const fn to_bits(self) -> u64 {
        self.0
    }

    pub(super) fn index(self) -> usize {
        (self.0 & ((1 << INDEX_BITS) - 1)) as usize
    }
}

/// Hands out generations. One counter serves every kind of thing and is never restored, so no handle is ever made
/// twice, and one of the wrong kind is stale too. Nothing that bots do may depend on a generation.
#[derive(Default)]
pub struct Generations(pub u64);

impl Generations {
    /// Starts at random, so that another session's handle is stale here, but for one chance in six billion. The range
    /// leaves handles small enough for a script's `double`, for the first billion of them.
    pub fn unique() -> Self {
        const FIRST: u64 = 1 << 30;
        const SPAN: u64 = 6 << 30;
        Self(FIRST + RandomState::new().hash_one(()) % SPAN)
    }

    /// To a count from a log, unless no session could have reached it from here.
    pub fn skip_to(&mut self, count: u64) {
        if (self.0..1 << (u64::BITS - INDEX_BITS - 1)).contains(&count) {
            self.0 = count;
        }
    }
}

/// A freed slot keeps its value, so that the next tenant can use the memory again.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Slots<T> {
    slots: Vec<(Handle, T)>,
    free: Vec<usize>,
    limit: usize,
}

impl<T> Slots<T> {
    pub fn new(limit: usize) -> Self {
        Self { slots: Vec::new(), free: Vec::new(), limit }
    }

    /// Takes a slot, whose value is a former tenant's or else a `fresh` one.
    pub fn claim(&mut self, generations: &mut Generations, fresh: impl FnOnce() -> T) -> Option<(Handle, &mut T)> {
        if self.free.is_empty() && self.slots.len() < self.limit {
            self.free.reserve(self.slots.len() + 1);
            self.free.push(self.slots.len());
            self.slots.push((Handle::default(), fresh()));
        }
        let index = self.free.pop()?;
        generations.0 += 1;
        let (handle, value) = &mut self.slots[index];
        *handle = Handle(generations.0 << INDEX_BITS | index as u64);
        Some((*handle, value))
    }

    pub fn insert(&mut self, generations: &mut Generations, value: T) -> Option<Handle> {
        let mut value = Some(value);
        let (handle, slot) = self.claim(generations, || value.take().expect("called at most once"))?;
        value.into_iter().for_each(|value| *slot = value);
        Some(handle)
    }

    /// Has the next claim give this handle of a saved game. Any slots before it are made, and stay out of use until
    /// [`Self::free_unclaimed`]. False if the handle is null, past the limit, or for a slot that is taken.
    pub fn offer(&mut self, handle: Handle, generations: &mut Generations, mut filler: impl FnMut() -> T) -> bool {
        let index = handle.index();
        let generation = handle.0 >> INDEX_BITS;
        if generation == 0 || index >= self.limit || self.slots.get(index).is_some_and(|slot| slot.0.0 != 0) {
            return false;
        }
        self.slots.resize_with(self.slots.len().max(index + 1), || (Handle::default(), filler()));
        self.free = vec![index];
        generations.0 = generation - 1;
        true
    }

    pub fn free_unclaimed(&mut self) {
        self.free = (0..self.slots.len()).rev().filter(|index| self.slots[*index].0.0 == 0).collect();
    }

    pub fn get(&self, handle: Handle) -> Option<&T> {
        self.slots.get(handle.index()).filter(|slot| slot.0 == handle && handle.0 != 0).map(|slot| &slot.1)
    }

    pub fn get_mut(&mut self, handle: Handle) -> Option<&mut T> {
        self.slots.get_mut(handle.index()).filter(|slot| slot.0 == handle && handle.0 != 0).map(|slot| &mut slot.1)
    }

    pub fn remove(&mut self, handle: Handle) -> Option<()> {
        self.get(handle)?;
        self.slots[handle.index()].0 = Handle::default();
        self.free.push(handle.index());
        Some(())
    }

    pub fn iter(&self) -> impl Iterator<Item = (Handle, &T)> {
        self.slots.iter().filter(|slot| slot.0.0 != 0).map(|(handle, value)| (*handle, value))
    }

    /// Everything, this many slots at a time.
    pub fn batches(&mut self, slots: usize) -> impl DoubleEndedIterator<Item = impl Iterator<Item = &mut T>> {
        self.slots.chunks_mut(slots).map(|batch| batch.iter_mut().filter(|slot| slot.0.0 != 0).map(|slot| &mut slot.1))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Handle, &mut T)> {
        self.slots.iter_mut().filter(|slot| slot.0.0 != 0).map(|(handle, value)| (*handle, value))
    }
}
