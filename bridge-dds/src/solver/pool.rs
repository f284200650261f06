//! Solving many positions at once.

use std::sync::{Mutex, PoisonError};

#[cfg(feature = "rayon")]
use rayon::prelude::*;

use super::bounds::TableBounds;
use crate::{BridgeError, Deadline, Deal, Solver, Strain, TrickTable};

/// Solvers for the threads of the current rayon pool, kept from one batch to the next.
///
/// Without the `rayon` feature, batches run on the calling thread.
///
/// ```
/// use bestreply::Rng;
/// use bestreply_bridge_dds::{Deal, Solver, SolverPool};
///
/// let mut rng = Rng::new(1);
/// let endings: Vec<_> = (0..4).map(|_| Deal::random(5, &mut rng)).collect();
/// let tables = SolverPool::default().tables(&endings, || {});
/// assert_eq!(tables[2], Solver::new().table(&endings[2]));
/// ```
#[derive(Debug)]
pub struct SolverPool {
    idle: Mutex<Vec<Solver>>,
    mib: usize,
}

impl Default for SolverPool {
    fn default() -> Self {
        Self { idle: Mutex::default(), mib: super::DEFAULT_MIB }
    }
}

impl SolverPool {
    /// A pool whose solvers each stay within `mib` mebibytes.
    ///
    /// # Errors
    /// As [`Solver::with_memory`].
    pub fn with_memory(mib: usize) -> Result<Self, BridgeError> {
        Ok(Self { idle: Mutex::new(vec![Solver::with_memory(mib)?]), mib })
    }

    /// Calls `solve` on every item, in parallel, and returns the results in order.
    ///
    /// To end a batch early, let `solve` pass one [`Deadline`] to the solver's `_until` methods.
    ///
    /// # Panics
    /// If the memory for another solver cannot be reserved.
    pub fn map<T: Sync, R: Send>(
        &self,
        items: &[T],
        solve: impl Fn(&mut Solver, &T) -> R + Sync,
    ) -> Vec<R> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let solve = |item: &T| {
            let spare = idle().pop();
            let mut solver = spare.unwrap_or_else(|| {
                Solver::with_memory(self.mib).expect("the memory should be free")
            });
            solver.set_lookahead(None);
            let result = solve(&mut solver, item);
            idle().push(solver);
            result
        };
        cfg_select! {
            // Solves differ a thousandfold in cost, so each is a task of its own.
            feature = "rayon" => items.par_iter().with_max_len(1).map(solve).collect(),
            _ => items.iter().map(solve).collect(),
        }
    }

    /// The table of each deal. `progress` is called, from any thread, five times for each.
    pub fn tables(&self, deals: &[Deal], progress: impl Fn() + Sync) -> Vec<TrickTable> {
        let tables = self.tables_until(deals, &Deadline::default(), progress);
        tables.iter().map(|table| super::finished(table.exact())).collect()
    }

    /// As [`tables`](Self::tables), with what is proved when the deadline passes.
    pub fn tables_until(
        &self,
        deals: &[Deal],
        deadline: &Deadline,
        progress: impl Fn() + Sync,
    ) -> Vec<TableBounds> {
        let tasks: Vec<_> =
            deals.iter().flat_map(|deal| Strain::ALL.map(|strain| (deal, strain))).collect();
        let rows = self.map(&tasks, |solver, &(deal, strain)| {
            let row = solver.row_until(deal, strain, deadline);
            progress();
            row
        });
        rows.as_chunks().0.iter().map(|&rows| TableBounds(rows)).collect()
    }
}
