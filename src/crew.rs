//! Shares independent pieces of work among threads, if there are any. Who does which piece never shows in a result.

use arrayvec::ArrayVec;
use parking_lot::Mutex;

pub const MOST_WORKERS: usize = 64;

pub trait Crew: Send + Sync {
    /// From 1 to [`MOST_WORKERS`], counting the caller.
    fn size(&self) -> usize;

    /// Calls `shift` with 0 on this thread, and with its own number on each other worker that turns up before that
    /// call ends. Returns when all of the calls have.
    fn run(&self, shift: &(dyn Fn(usize) + Sync));
}

/// The caller does everything.
pub struct Alone;

impl Crew for Alone {
    fn size(&self) -> usize {
        1
    }

    fn run(&self, shift: &(dyn Fn(usize) + Sync)) {
        shift(0);
    }
}

/// Does every piece once. `tools` has one for each worker. Half of the workers start from the far end, so that a piece
/// tends to stay with one processor's cache from one call to the next.
pub fn share<Tool: Send, Piece>(
    crew: &dyn Crew,
    tools: &mut [Tool],
    pieces: impl DoubleEndedIterator<Item = Piece> + Send,
    work: impl Fn(&mut Tool, Piece) + Sync,
) {
    if crew.size() == 1 || pieces.size_hint().1.is_some_and(|most| most < 2) {
        return pieces.for_each(|piece| work(&mut tools[0], piece));
    }
    let tools: ArrayVec<Mutex<&mut Tool>, MOST_WORKERS> = tools.iter_mut().map(Mutex::new).collect();
    let pieces = Mutex::new(pieces);
    let take = |worker: usize| if worker.is_multiple_of(2) { pieces.lock().next() } else { pieces.lock().next_back() };
    crew.run(&|worker| {
        let mut tool = tools[worker].lock();
        while let Some(piece) = take(worker) {
            work(&mut tool, piece);
        }
    });
}
