//! `sync`.

mod board;
mod check;
mod consent;
mod credentials;
mod flags;
mod job;
mod listing;
mod mending;
mod table;

use std::fs;
use std::sync::Mutex;

use super::gate::{DEFAULT_BASELINE, DEFAULT_POLICY, Gate, excluded_by};
use super::output::{self, ERROR};
use super::{Outcome, Verdict};
use board::Board;
pub use flags::Sync;
use job::{Job, Jobs};
use listing::Listed;
use mending::Unlisted;
use table::{Row, Status};
use toolvet_core::doc::Problem;
use toolvet_core::text::counted;

impl Sync {
    pub(super) fn run(self) -> Outcome {
        let gate = Gate { policy: self.policy.clone(), ..Gate::default() };
        let input = self.selection.read(excluded_by(self.policy.as_deref())?)?;
        // A mistake in the flags is reported before any server is troubled.
        gate.with_request(&input, |_| Ok(()))?;
        let Jobs { jobs, skipped, problems } = Jobs::plan(&self, &input.gathered)?;
        output::complain(ERROR, &problems);
        self.sandbox.warn();
        let refusals = consent::ask(&self, &jobs);

        let board = Board::new(jobs.iter().map(|job| &job.target.id));
        let work = |index: usize| {
            let job = &jobs[index];
            let listed =
                refusals[index].clone().map_or_else(|| listing::list(&self, job, &gate, board.progress(index)), Err);
            let status = listed.and_then(|listed| self.settle(job, listed)).unwrap_or_else(Status::Failed);
            board.finish(index, status.word());
            Row { id: job.shown_id.clone(), status }
        };
        let mut rows = in_parallel(jobs.len(), self.jobs.into(), &work);
        rows.extend(skipped.into_iter().map(|(id, reason)| Row { id, status: Status::Skipped(reason) }));

        let count = |is_counted: fn(&Status) -> bool| rows.iter().filter(|row| is_counted(&row.status)).count();
        let failed = count(|status| matches!(status, Status::Failed(_)));
        let changed = count(|status| matches!(status, Status::Differs { .. } | Status::Saved { .. }));
        let closing = self.closing(jobs.len(), failed, changed);
        output::print(|out| table::write(&rows, &closing, self.format, out))?;
        Ok(match () {
            () if failed > 0 || !problems.is_empty() => Verdict::Incomplete,
            () if self.check && changed > 0 => Verdict::Fail,
            () => Verdict::Pass,
        })
    }

    /// Saves the catalog, or with --check compares it with the saved one.
    fn settle(&self, job: &Job, Listed { text, contents }: Listed) -> Result<Status, Unlisted> {
        let unusable = |cause: String| Unlisted::new(cause, self.again(job));
        let name = toolvet_fs::with_slashes(&job.file);
        if job.saved.as_deref().is_some_and(|saved| saved.replace("\r\n", "\n") == text) {
            return Ok(Status::Unchanged { contents });
        }
        if self.check {
            return check::compare(&name, job.saved.as_deref(), &text, contents)
                .map_err(|it| unusable(it.0.join("; ")));
        }
        let write = || {
            let made = job.file.parent().map_or(Ok(()), fs::create_dir_all);
            made.map_err(|error| {
                Problem::new(&name, format!("its folder cannot be made: {}", toolvet_fs::describe(&error)))
            })?;
            toolvet_fs::check_outputs([job.file.as_path()], &[])?;
            toolvet_fs::write_atomically(&job.file, |out| out.write_all(text.as_bytes()))
        };
        write().map_err(|problem| unusable(problem.to_string()))?;
        Ok(Status::Saved { is_new: job.saved.is_none(), contents, file: toolvet_core::secret::Safe::new(name) })
    }

    fn closing(&self, all: usize, failed: usize, changed: usize) -> String {
        let has_baseline = std::path::Path::new(DEFAULT_BASELINE).is_file();
        let listed = match failed {
            0 => format!("Listed {}", counted(all, "server")),
            _ => format!("Listed {} of {}", all - failed, counted(all, "server")),
        };
        match changed {
            _ if all == 0 => "No server was listed".into(),
            0 if all == failed => listed,
            0 => format!("{listed}; no catalog has changed"),
            _ if self.check => {
                format!("{listed}; {changed} of them changed. `toolvet sync` saves the change for review")
            }
            _ if has_baseline => format!("{listed}. Next: toolvet baseline update --interactive"),
            _ if std::path::Path::new(DEFAULT_POLICY).is_file() => format!("{listed}. Next: toolvet baseline create"),
            _ => format!("{listed}. Next: toolvet init"),
        }
    }
}

/// The results are in the order of their indexes.
fn in_parallel<T: Send>(count: usize, threads: usize, work: &(dyn Fn(usize) -> T + std::marker::Sync)) -> Vec<T> {
    let (waiting, done) = (Mutex::new(0..count), Mutex::new(Vec::new()));
    let next = || waiting.lock().ok()?.next();
    let drain = || {
        while let Some(index) = next() {
            let result = work(index);
            let _ = done.lock().map(|mut done| done.push((index, result)));
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..threads.min(count) {
            // On one core the global pool's only thread is this one, which is busy. If no thread starts, it does all.
            let _ = std::thread::Builder::new().spawn_scoped(scope, || {
                let _pool = rayon::ThreadPoolBuilder::new().use_current_thread().num_threads(1).build();
                drain();
            });
        }
        drain();
    });
    let mut done = done.into_inner().unwrap_or_default();
    done.sort_by_key(|(index, _)| *index);
    done.into_iter().map(|(_, result)| result).collect()
}
