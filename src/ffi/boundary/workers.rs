//! The threads that a host may ask for. They sleep between shifts, and a shift allocates nothing, which is why this is
//! no general pool.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::thread::{Builder, JoinHandle};

use parking_lot::{Condvar, Mutex, MutexGuard};

use crate::ffi::status::*;
use crate::jobs::{Jobs, MOST_WORKERS, SingleThread};

/// Stated, or the standard library would take it from the environment.
const STACK_BYTES: usize = 2 << 20;

type Shift<'a> = &'a (dyn Fn(usize) + Sync);

#[derive(Default)]
struct Board {
    shift: Option<Shift<'static>>,
    /// So that nobody joins one shift twice.
    shifts_posted: u64,
    at_work: usize,
    panic: Option<Box<dyn Any + Send>>,
    dismissed: bool,
}

#[derive(Default)]
struct Office {
    board: Mutex<Board>,
    posted: Condvar,
    finished: Condvar,
}

struct Workers {
    office: Arc<Office>,
    threads: Vec<JoinHandle<()>>,
    /// Held for a whole shift, since the board has room for one.
    foreman: Mutex<()>,
}

/// `count` includes the caller.
pub fn hire(count: u32) -> Outcome<Box<dyn Jobs>> {
    if !(1..=MOST_WORKERS).contains(&(count as usize)) {
        let message = format!("workers must be from 1 to {MOST_WORKERS}, not {count}");
        return Err(Failure::new(RINGER_STATUS_INVALID, message));
    } else if count == 1 {
        return Ok(Box::new(SingleThread));
    }
    let mut workers = Workers { office: Arc::default(), threads: Vec::new(), foreman: Mutex::new(()) };
    for number in 1..count as usize {
        let office = workers.office.clone();
        let builder = Builder::new().name(format!("ringer-{number}")).stack_size(STACK_BYTES);
        let thread = builder.spawn(move || office.attend(number));
        workers.threads.push(thread.map_err(|fault| {
            Failure::new(RINGER_STATUS_INVALID, format!("the system would not start {count} workers: {fault}"))
        })?);
    }
    Ok(Box::new(workers))
}

impl Office {
    fn attend(&self, number: usize) {
        let (mut board, mut joined) = (self.board.lock(), 0);
        while !board.dismissed {
            let Some(shift) = board.shift.filter(|_| board.shifts_posted != joined) else {
                self.posted.wait(&mut board);
                continue;
            };
            joined = board.shifts_posted;
            board.at_work += 1;
            let outcome = MutexGuard::unlocked(&mut board, || catch_unwind(AssertUnwindSafe(|| shift(number))));
            board.panic = board.panic.take().or(outcome.err());
            board.at_work -= 1;
            self.finished.notify_one();
        }
    }
}

impl Jobs for Workers {
    fn size(&self) -> usize {
        self.threads.len() + 1
    }

    fn run(&self, shift: Shift) {
        let (_alone, office) = (self.foreman.lock(), &*self.office);
        let mut board = office.board.lock();
        // SAFETY: only the lifetime changes. A worker uses the shift only while it is counted as at work, and this call
        // neither returns nor unwinds until the shift is off the board and that count is zero.
        board.shift = Some(unsafe { std::mem::transmute::<Shift, Shift<'static>>(shift) });
        board.shifts_posted += 1;
        let own = MutexGuard::unlocked(&mut board, || {
            office.posted.notify_all();
            catch_unwind(AssertUnwindSafe(|| shift(0)))
        });
        board.shift = None;
        office.finished.wait_while(&mut board, |board| board.at_work > 0);
        if let Some(panic) = board.panic.take().or(own.err()) {
            resume_unwind(panic);
        }
    }
}

impl Drop for Workers {
    /// No thread outlives its owner, so the host may unload the library afterwards.
    fn drop(&mut self) {
        self.office.board.lock().dismissed = true;
        self.office.posted.notify_all();
        self.threads.drain(..).for_each(|thread| drop(thread.join()));
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn a_workers_panic_reaches_the_caller_and_the_pool_works_on() {
        let Ok(jobs) = hire(3) else { panic!("no threads") };
        let everyone = Barrier::new(3);
        let faulty = |worker: usize| {
            everyone.wait();
            assert_ne!(worker, 2);
        };
        assert!(catch_unwind(AssertUnwindSafe(|| jobs.run(&faulty))).is_err());

        let (mut sums, mut numbers) = ([0u32; 3], Vec::from_iter(1..=1000u32));
        crate::jobs::share(&*jobs, &mut sums, numbers.iter_mut(), |sum, number| *sum += std::mem::take(number));
        assert_eq!((sums.iter().sum::<u32>(), numbers), (500_500, vec![0; 1000]));
    }
}
