//! Does numbered tasks on several threads, and hands their results over in order.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};

/// How far the threads may run ahead of a slow task. It bounds the memory of waiting results.
const TASKS_AHEAD_PER_THREAD: usize = 64;
const MAX_THREADS: usize = 512;
/// Room for the deepest nesting of loads and loops that the language allows.
const STACK_BYTES: usize = 8 << 20;

/// `jobs` is every core unless it is given. Once `accept` breaks, no task begins, and those under
/// way see their flag set.
pub(crate) fn in_order<T: Send>(
    jobs: Option<NonZeroUsize>,
    tasks: usize,
    work: impl Fn(usize, &AtomicBool) -> T + Sync,
    mut accept: impl FnMut(T) -> ControlFlow<()>,
) {
    let cores = || std::thread::available_parallelism().ok();
    let threads = jobs.or_else(cores).map_or(1, NonZeroUsize::get).min(tasks).min(MAX_THREADS);
    let (work, abandoned) = (&work, &AtomicBool::new(false));
    let pool = (threads > 1)
        .then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build());
    let Some(Ok(pool)) = pool else {
        let _ = (0..tasks).try_for_each(|task| accept(work(task, abandoned)));
        return;
    };
    pool.in_place_scope_fifo(|scope| {
        let mut unstarted = (0..tasks).map(|task| {
            let (sender, receiver) = mpsc::sync_channel(1);
            scope.spawn_fifo(move |_| {
                if !abandoned.load(Ordering::Relaxed) {
                    let _ = sender.send(work(task, abandoned));
                }
            });
            receiver
        });
        let mut started: VecDeque<_> = unstarted.by_ref().take(threads * TASKS_AHEAD_PER_THREAD).collect();
        while let Some(Ok(result)) = started.pop_front().map(|oldest| oldest.recv())
            && accept(result).is_continue()
        {
            started.extend(unstarted.next());
        }
        abandoned.store(true, Ordering::Relaxed);
    });
}

pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
