//! Does numbered tasks on several threads, and hands their results over in order.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};

/// How far the threads may run ahead of a slow task. It bounds the memory of waiting results.
const TASKS_AHEAD_PER_THREAD: usize = 64;

const MAX_THREADS: usize = 512;

/// The size of each thread's stack, with room for the deepest nesting of loads and loops that is allowed.
const STACK_BYTES: usize = 8 << 20;

/// Calls `work` with each number in `0..tasks` on `jobs` threads, or else on one for each core. The calling
/// thread gives the results to `accept`, in order of number.
///
/// Once `accept` breaks, no more tasks begin, and those under way see the flag that they were given set.
pub(crate) fn run_in_parallel<T: Send>(
    jobs: Option<NonZeroUsize>,
    tasks: usize,
    work: impl Fn(usize, &AtomicBool) -> T + Sync,
    mut accept: impl FnMut(T) -> ControlFlow<()>,
) {
    let cores = || std::thread::available_parallelism().ok();
    let threads = jobs.or_else(cores).map_or(1, NonZeroUsize::get).min(tasks).min(MAX_THREADS);
    let work = &work;
    let is_cancelled = &AtomicBool::new(false);

    let pool = (threads > 1)
        .then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build());
    let Some(Ok(pool)) = pool else {
        // One thread is enough, or no more can be started.
        let _ = (0..tasks).try_for_each(|task| accept(work(task, is_cancelled)));
        return;
    };

    pool.in_place_scope_fifo(|scope| {
        // Taking an item from this lazy iterator queues a task, and gives the channel for its result.
        let mut unstarted = (0..tasks).map(|task| {
            let (sender, receiver) = mpsc::sync_channel(1);
            scope.spawn_fifo(move |_| {
                if !is_cancelled.load(Ordering::Relaxed) {
                    let _ = sender.send(work(task, is_cancelled));
                }
            });
            receiver
        });

        let mut pending: VecDeque<_> = unstarted.by_ref().take(threads * TASKS_AHEAD_PER_THREAD).collect();
        while let Some(Ok(result)) = pending.pop_front().map(|oldest| oldest.recv())
            && accept(result).is_continue()
        {
            pending.extend(unstarted.next());
        }
        is_cancelled.store(true, Ordering::Relaxed);
    });
}

/// Locks a mutex, even if a thread panicked while holding it.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
