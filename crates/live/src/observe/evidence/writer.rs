//! Writes the evidence while it is gathered, so that a run that is killed keeps it.
//!
//! The raw logs are appended to. Every other file is derived from the whole record, and is replaced at checkpoints.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use rayon::{ThreadPoolBuildError, ThreadPoolBuilder};
use tracing::debug;

use super::{EvidenceFolder, files, logs};
use crate::observe::observation::Observation;
use crate::observe::run::{Cursor, Record, Recorder};
use crate::observe::source::SourceScan;
use crate::observe::summarise::summarise;
use crate::observe::{Request, Summary, credentials};
use crate::sandbox::Program;
use toolvet_core::doc::Problem;
use toolvet_core::secret::Redactor;

const TICK: Duration = Duration::from_millis(200);
const MIN_PAUSE: Duration = Duration::from_secs(1);
/// A checkpoint costs more as the record grows. The pause after one is this many times as long as it took.
const PAUSE_FACTOR: u32 = 5;
/// Even while nothing happens, the summary says for how long that has been so.
const MAX_QUIET: Duration = Duration::from_secs(30);

pub struct EvidenceWriter<'w> {
    folder: EvidenceFolder,
    request: &'w Request<'w>,
    program: &'w Program,
    source: &'w SourceScan,
    recorder: &'w Recorder,
    redactor: Redactor,
}

impl<'w> EvidenceWriter<'w> {
    pub fn new(
        folder: EvidenceFolder,
        request: &'w Request<'w>,
        program: &'w Program,
        source: &'w SourceScan,
        recorder: &'w Recorder,
    ) -> Self {
        let redactor = credentials::redactor(request).with_recognizer(recorder.canaries.clone());
        Self { folder, request, program, source, recorder, redactor }
    }

    /// Does `work` on this thread, and writes what it gathers on another.
    pub fn write_during<T>(&mut self, work: impl FnOnce() -> T) -> Result<T, ThreadPoolBuildError> {
        // A checkpoint scans the listings. The global pool may have no thread for that but this busy one.
        let pool = ThreadPoolBuilder::new().num_threads(1).build()?;
        Ok(pool.in_place_scope(|scope| {
            let (_working, ended) = mpsc::channel();
            scope.spawn(move |_| self.follow(&ended));
            work()
        }))
    }

    /// Writes every file in its final form.
    pub fn finish(mut self) -> Result<Summary, Problem> {
        let record = self.recorder.snapshot();
        for (name, lines) in logs::raw(&record.transcript, &record.events, &self.redactor) {
            self.folder.write(name, lines.as_bytes())?;
        }
        let summary = self.write_derived(&record)?;
        self.folder.close().map(|()| summary)
    }

    /// A failed write does not end the run: all is written again at its end, and reported then.
    fn follow(&mut self, ended: &Receiver<()>) {
        let (mut cursor, mut written) = (Cursor::default(), Cursor::default());
        let mut due = Instant::now();
        while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            if !self.recorder.has_started() {
                continue;
            }
            let mut outcome = self.append_logs(&mut cursor);
            let started = Instant::now();
            if started >= if cursor == written { due + MAX_QUIET } else { due } {
                outcome = outcome.and(self.checkpoint());
                (written, due) = (cursor, Instant::now() + MIN_PAUSE.max(started.elapsed() * PAUSE_FACTOR));
            }
            if let Err(problem) = outcome {
                debug!("the evidence so far was not written: {problem}");
            }
        }
    }

    fn append_logs(&mut self, cursor: &mut Cursor) -> Result<(), Problem> {
        let (entries, events) = self.recorder.read_on(cursor);
        let mut new = logs::raw(&entries, &events, &self.redactor).into_iter().filter(|(_, lines)| !lines.is_empty());
        new.try_for_each(|(name, lines)| self.folder.append(name, &lines))
    }

    fn checkpoint(&mut self) -> Result<(), Problem> {
        let mut record = self.recorder.snapshot();
        record.conversation.mark_unfinished();
        self.write_derived(&record).map(drop)
    }

    fn write_derived(&mut self, record: &Record) -> Result<Summary, Problem> {
        let Self { request, program, source, ref redactor, .. } = *self;
        let run = Observation { request, program, source, record, redactor };
        let summary = summarise(&run);
        let files = files::render(&run, &summary);
        let files = files.map_err(|cause| self.folder.problem(&format!("the evidence cannot be written: {cause}")))?;
        // A summary must not name a call whose files are not there yet.
        let (summaries, others): (Vec<_>, Vec<_>) = files.iter().partition(|(name, _)| name.starts_with("summary."));
        others.into_iter().chain(summaries).try_for_each(|(name, content)| self.folder.write(name, content))?;
        Ok(summary)
    }
}
