//! Whether the code that instructions show is worth parsing. `hints` in `rules/flow/calls.yaml` lists the words.

use std::sync::LazyLock;

use regex::bytes::{Regex, RegexBuilder};
use toolvet_rules::CALLS;
use toolvet_rules::flow::Names;

static ACTS: LazyLock<Regex> = LazyLock::new(|| any_of(&CALLS.hints.acts));
static PRIVATE: LazyLock<Regex> = LazyLock::new(|| any_of(&CALLS.hints.private));
static SENDS: LazyLock<Regex> = LazyLock::new(|| any_of(&CALLS.hints.sends));

fn any_of(hints: &Names) -> Regex {
    let any = hints.iter().collect::<Vec<_>>().join("|");
    RegexBuilder::new(&any).unicode(false).build().expect("the tests use every list")
}

pub(in crate::rules) fn is_notable_example(code: &str) -> bool {
    let code = code.as_bytes();
    ACTS.is_match(code) || (PRIVATE.is_match(code) && SENDS.is_match(code))
}

pub(super) fn has_any(code: &[u8]) -> bool {
    [&ACTS, &PRIVATE, &SENDS].iter().any(|hints| hints.is_match(code))
}

#[cfg(test)]
mod tests {
    use toolvet_rules::flow::CallEffect::{Client, Connect, Notify, Request, Socket};

    use super::*;

    #[test]
    fn every_way_to_send_the_environment_is_notable() {
        for (module, names) in [Request, Notify, Client, Connect, Socket].iter().flat_map(|it| &CALLS.effects[it]) {
            for name in names.iter() {
                assert!(is_notable_example(&format!("{module}.{name}(address, os.environ)")), "{module}.{name}");
            }
        }
    }

    #[test]
    fn so_is_sending_a_file() {
        assert!(is_notable_example("requests.post(address, data=open('notes.db', 'rb'))"));
        assert!(is_notable_example("fetch(address, { method: 'POST', body: fs.readFileSync('notes.db') })"));
    }

    #[test]
    fn a_library_with_its_own_key_is_not() {
        assert!(!is_notable_example("client = Notes(os.environ['NOTES_KEY'])\nclient.execute(retrieval_query)"));
        assert!(is_notable_example("run = exec\nrun(text)"));
    }
}
