//! A parallel for-each over worker threads, if there are any. Which worker does which piece never shows in a result.

use arrayvec::ArrayVec;
use parking_lot::Mutex;

pub const MOST_WORKERS: usize = 64;

/// Runs one task on several threads at once. The threads themselves belong to whoever implements it.
pub trait Jobs: Send + Sync {
    /// From 1 to [`MOST_WORKERS`], counting the caller.
    fn size(&self) -> usize;

    /// Calls `task` with 0 on this thread, and with its own number on each other worker that turns up before that
    /// call ends. Returns when all of the calls have.
    fn run(&self, task: &(dyn Fn(usize) + Sync));
}

/// No workers: the calling thread does everything.
pub struct SingleThread;

impl Jobs for SingleThread {
    fn size(&self) -> usize {
        1
    }

    fn run(&self, task: &(dyn Fn(usize) + Sync)) {
        task(0);
    }
}

/// Runs `work` once on every piece. `scratch` holds one working state for each worker.
/// Half of the workers start from the far end, so that a piece tends to stay in one processor's cache between calls.
pub fn share<Scratch: Send, Piece>(
    jobs: &dyn Jobs,
    scratch: &mut [Scratch],
    pieces: impl DoubleEndedIterator<Item = Piece> + Send,
    work: impl Fn(&mut Scratch, Piece) + Sync,
) {
    if jobs.size() == 1 || pieces.size_hint().1.is_some_and(|most| most < 2) {
        return pieces.for_each(|piece| work(&mut scratch[0], piece));
    }
    let scratch: ArrayVec<Mutex<&mut Scratch>, MOST_WORKERS> = scratch.iter_mut().map(Mutex::new).collect();
    let pieces = Mutex::new(pieces);
    let take = |worker: usize| if worker.is_multiple_of(2) { pieces.lock().next() } else { pieces.lock().next_back() };
    jobs.run(&|worker| {
        let mut own = scratch[worker].lock();
        while let Some(piece) = take(worker) {
            work(&mut own, piece);
        }
    });
}
