//! Tables and patterns are built when they are first needed. A thread with nothing else to do can build them ahead.

use std::sync::atomic::{AtomicBool, Ordering};

use super::rule_set::RuleSet;
use super::{sentences, skills};
use crate::{context, secret};

/// Does work that keeps only one thread busy, while another builds what the rules will need.
pub fn while_preparing<T: Send>(expects_skills: bool, work: impl FnOnce() -> T + Send) -> T {
    let is_done = AtomicBool::new(false);
    let work = || {
        let result = work();
        is_done.store(true, Ordering::Relaxed);
        result
    };
    // Any part of the work that can be shared comes first.
    let has_time = || {
        while rayon::yield_now() == Some(rayon::Yield::Executed) {}
        !is_done.load(Ordering::Relaxed)
    };
    let prepare = || {
        let tables: [fn(); 3] = [|| _ = RuleSet::built_in(), sentences::prepare, secret::prepare];
        tables.into_iter().take_while(|_| has_time()).for_each(|build| build());
        if expects_skills {
            skills::compile_while(has_time);
            context::compile_while(has_time);
        }
        if has_time() {
            RuleSet::built_in().compile_while(has_time);
        }
    };
    rayon::join(work, prepare).0
}
