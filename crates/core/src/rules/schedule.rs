//! Spreads jobs of very different sizes over the threads.

use std::cmp::Reverse;

use rayon::prelude::*;

/// The results are in the order of the jobs. A large job that started last would keep the other threads waiting.
pub(super) fn largest_first<J: Send, R: Send>(
    jobs: Vec<J>,
    size: impl Fn(&J) -> usize,
    run: impl Fn(J) -> R + Sync,
) -> Vec<R> {
    let mut jobs = Vec::from_iter(jobs.into_iter().enumerate());
    jobs.sort_by_cached_key(|(_, job)| Reverse(size(job)));
    let mut results: Vec<_> = jobs.into_par_iter().with_max_len(1).map(|(index, job)| (index, run(job))).collect();
    results.sort_unstable_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}
