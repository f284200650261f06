//! The solvers behind DDS's thread indices, and the threads that share out a batch.
//!
//! No thread outlives a call, so a process may fork, or unload the library, between calls.

use std::sync::atomic::{AtomicI32, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;

use bestreply_bridge_dds::Solver;

use crate::fault::{Fault, Result, require};

const MOST_MIB: usize = 96;
/// DDS's least for a thread, which it lets itself overrun by 30%. Using it gives the same indices.
const LEAST_MIB: f64 = 30.0 / 1.3;

const NO_THREADING: i32 = 0;
const STANDARD_THREADING: i32 = 5;
/// Those that DDS offers on Linux: none, then OpenMP, Boost and C++'s own, which are alike here.
const THREADING_SYSTEMS: [i32; 4] = [NO_THREADING, 2, 4, STANDARD_THREADING];

static THREADING: AtomicI32 = AtomicI32::new(STANDARD_THREADING);
static CURRENT: LazyLock<Mutex<Arc<Workers>>> =
    LazyLock::new(|| Mutex::new(Workers::new(0, 0).into()));

/// The machine's processors, even those that this process may not use. DDS has a thread index for
/// each, so a program may pass any of them from inside a container.
pub(crate) fn cores() -> usize {
    cfg_select! {
        target_os = "linux" => {
            // SAFETY: `sysconf` takes and returns plain numbers.
            #[allow(unsafe_code)]
            let online = unsafe { libc::sysconf(libc::_SC_NPROCESSORS_ONLN) };
            online.max(1) as usize
        }
        _ => usable_cores(),
    }
}

fn usable_cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

pub(crate) fn threading() -> i32 {
    THREADING.load(Ordering::Relaxed)
}

pub(crate) fn set_threading(system: i32) -> Result {
    require(THREADING_SYSTEMS.contains(&system), Fault::ThreadingMissing)?;
    THREADING.store(system, Ordering::Relaxed);
    Ok(())
}

/// Calls that are under way finish with the solvers that they have.
pub(crate) fn set_resources(mib: i32, threads: i32) {
    *lock(&CURRENT) = Workers::new(mib, threads).into();
}

/// A panic leaves nothing half changed behind these locks.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) struct Workers {
    /// Each is made when it is first needed.
    solvers: Vec<Mutex<Option<Solver>>>,
    pub(crate) mib_each: usize,
    /// How many of the solvers share out a batch: no more than can run at once.
    batch_threads: usize,
}

impl Workers {
    /// A limit of 0 or less is none.
    fn new(mib: i32, threads: i32) -> Self {
        let limit = |limit: i32| if limit > 0 { limit as usize } else { usize::MAX };
        let useful = if threading() == NO_THREADING { 1 } else { cores() };
        let threads =
            limit(threads).min(useful).min((limit(mib) as f64 / LEAST_MIB) as usize).max(1);
        Self {
            solvers: (0..threads).map(|_| Mutex::default()).collect(),
            mib_each: (limit(mib) / threads).min(MOST_MIB),
            batch_threads: threads.min(usable_cores()),
        }
    }

    pub(crate) fn current() -> Arc<Self> {
        lock(&CURRENT).clone()
    }

    pub(crate) fn count(&self) -> usize {
        self.solvers.len()
    }

    pub(crate) fn free_memory(&self) {
        self.solvers.iter().for_each(|solver| *lock(solver) = None);
    }

    /// Does `task` with the solver of a thread index, once any other caller has finished with it.
    pub(crate) fn run<T, R>(
        &self,
        index: i32,
        task: &Result<T>,
        solve: impl Fn(&T, &mut Solver) -> R,
    ) -> Result<R> {
        let place = usize::try_from(index).ok().and_then(|index| self.solvers.get(index));
        let (place, task) = (place.ok_or(Fault::ThreadIndex)?, task.as_ref().map_err(|&f| f)?);
        let mut place = lock(place);
        let new = || Solver::with_memory(self.mib_each).or(Err(Fault::Unknown));
        let mut solver = place.take().map_or_else(new, Ok)?;
        let result = solve(task, &mut solver);
        *place = Some(solver);
        Ok(result)
    }

    /// Does the sound `tasks` on all threads, and a repeated one only once.
    pub(crate) fn map<T: PartialEq + Sync, R: Copy + Send + Sync>(
        &self,
        tasks: &[Result<T>],
        solve: impl Fn(&T, &mut Solver) -> R + Sync,
    ) -> Vec<Result<R>> {
        let first_like = |at: usize| tasks[..at].iter().position(|task| *task == tasks[at]);
        let originals: Vec<_> = (0..tasks.len()).map(|at| first_like(at).unwrap_or(at)).collect();
        let results: Vec<OnceLock<_>> = tasks.iter().map(|_| OnceLock::new()).collect();
        let next = AtomicUsize::new(0);
        let work = |index: usize| {
            let claims = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            for at in claims.take_while(|&at| at < tasks.len()).filter(|&at| originals[at] == at) {
                results[at].get_or_init(|| self.run(index as i32, &tasks[at], &solve));
            }
        };
        let threads =
            if threading() == NO_THREADING { 1 } else { self.batch_threads.min(tasks.len()) };
        thread::scope(|scope| {
            for index in 1..threads {
                // If a thread cannot be made, the others do its share.
                _ = thread::Builder::new().spawn_scoped(scope, move || work(index));
            }
            work(0);
        });
        let result = |&at: &usize| results[at].get().copied().unwrap_or(Err(Fault::Unknown));
        originals.iter().map(result).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fault::guarded;

    #[test]
    fn a_panic_on_any_thread_is_a_fault_and_the_next_call_works() {
        let (workers, tasks) = (Workers::new(0, 2), [Ok(1), Ok(2), Ok(3)]);
        let panicking = || workers.map(&tasks, |_, _| panic!("a bug")).into_iter().collect();
        assert_eq!(guarded(panicking), Fault::Unknown as i32);
        assert_eq!(workers.map(&tasks, |task, _| 2 * task), [Ok(2), Ok(4), Ok(6)]);
    }
}
