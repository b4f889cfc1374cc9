//! The thread pool that a host may ask for. It runs one task at a time on all of its threads (fork-join), and allocates
//! nothing to do so, which is why it is not a general-purpose pool.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::thread::{Builder, JoinHandle};

use parking_lot::{Condvar, Mutex, MutexGuard};

use crate::ffi::status::*;
use crate::jobs::{Jobs, MOST_WORKERS, SingleThread};

/// Set explicitly, or the standard library would read it from the environment.
pub(super) const STACK_BYTES: usize = 2 << 20;

type PoolTask<'a> = &'a (dyn Fn(usize) + Sync);

#[derive(Default)]
struct PoolState {
    task: Option<PoolTask<'static>>,
    /// Counts the tasks posted, so that no worker runs one twice.
    generation: u64,
    active: usize,
    panic: Option<Box<dyn Any + Send>>,
    shut_down: bool,
}

#[derive(Default)]
struct PoolShared {
    state: Mutex<PoolState>,
    posted: Condvar,
    finished: Condvar,
}

struct ThreadPool {
    shared: Arc<PoolShared>,
    threads: Vec<JoinHandle<()>>,
    /// Held while a task runs, since the pool holds only one at a time.
    run_lock: Mutex<()>,
}

/// Starts a pool of `count` workers, of which the calling thread is one.
pub fn start(count: u32) -> CallResult<Box<dyn Jobs>> {
    if !(1..=MOST_WORKERS).contains(&(count as usize)) {
        let message = format!("workers must be from 1 to {MOST_WORKERS}, not {count}");
        return Err(Failure::new(RINGER_STATUS_INVALID, message));
    } else if count == 1 {
        return Ok(Box::new(SingleThread));
    }
    let mut pool = ThreadPool { shared: Arc::default(), threads: Vec::new(), run_lock: Mutex::new(()) };
    for number in 1..count as usize {
        let shared = pool.shared.clone();
        let builder = Builder::new().name(format!("ringer-{number}")).stack_size(STACK_BYTES);
        let thread = builder.spawn(move || shared.worker_loop(number));
        pool.threads.push(thread.map_err(|fault| {
            Failure::new(RINGER_STATUS_INVALID, format!("the system would not start {count} workers: {fault}"))
        })?);
    }
    Ok(Box::new(pool))
}

impl PoolShared {
    fn worker_loop(&self, number: usize) {
        let mut state = self.state.lock();
        let mut last_generation = 0;
        while !state.shut_down {
            let Some(task) = state.task.filter(|_| state.generation != last_generation) else {
                self.posted.wait(&mut state);
                continue;
            };
            last_generation = state.generation;
            state.active += 1;
            let result = MutexGuard::unlocked(&mut state, || catch_unwind(AssertUnwindSafe(|| task(number))));
            state.panic = state.panic.take().or(result.err());
            state.active -= 1;
            self.finished.notify_one();
        }
    }
}

impl Jobs for ThreadPool {
    fn size(&self) -> usize {
        self.threads.len() + 1
    }

    fn run(&self, task: PoolTask) {
        let _running = self.run_lock.lock();
        let shared = &*self.shared;
        let mut state = shared.state.lock();
        // SAFETY: only the lifetime changes. A worker uses the task only while it is counted as active, and this call
        // neither returns nor unwinds until the task is withdrawn and that count is zero.
        state.task = Some(unsafe { std::mem::transmute::<PoolTask, PoolTask<'static>>(task) });
        state.generation += 1;
        let own = MutexGuard::unlocked(&mut state, || {
            shared.posted.notify_all();
            catch_unwind(AssertUnwindSafe(|| task(0)))
        });
        state.task = None;
        shared.finished.wait_while(&mut state, |state| state.active > 0);
        if let Some(panic) = state.panic.take().or(own.err()) {
            resume_unwind(panic);
        }
    }
}

impl Drop for ThreadPool {
    /// No thread outlives its owner, so the host may unload the library afterwards.
    fn drop(&mut self) {
        self.shared.state.lock().shut_down = true;
        self.shared.posted.notify_all();
        self.threads.drain(..).for_each(|thread| drop(thread.join()));
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn a_workers_panic_reaches_the_caller_and_the_pool_works_on() {
        let Ok(jobs) = start(3) else { panic!("no threads") };
        let everyone = Barrier::new(3);
        let faulty = |worker: usize| {
            everyone.wait();
            assert_ne!(worker, 2);
        };
        assert!(catch_unwind(AssertUnwindSafe(|| jobs.run(&faulty))).is_err());

        let mut sums = [0u32; 3];
        let mut numbers = Vec::from_iter(1..=1000u32);
        crate::jobs::share(&*jobs, &mut sums, numbers.iter_mut(), |sum, number| *sum += std::mem::take(number));
        assert_eq!((sums.iter().sum::<u32>(), numbers), (500_500, vec![0; 1000]));
    }
}
