//! The command analyser, in each dialect and on text that only holds commands.

use serde_json::json;

use toolvet_core::command::{Dialect, Piece, analyse_launch, analyse_script, analyse_text};
use toolvet_core::doc::Document;
use toolvet_core::flow::{Place, SavedFiles};

/// Every place lies in the text, and no script hides a package that is started before it.
pub fn shell(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let place = Place::new(0, 0..text.len());
    let run = |dialect| analyse_script(&[Piece { text: &text, place, dialect }], &SavedFiles::new());
    for facts in
        [Dialect::Posix, Dialect::Cmd, Dialect::PowerShell].map(run).into_iter().chain([analyse_text(&text, place)])
    {
        for sink in facts.actions.iter().chain(&facts.guesses).map(|action| action.sink) {
            assert!(sink.start <= sink.end && sink.end <= text.len(), "{sink:?}");
        }
    }
    for (shell, option) in [("sh", "-c"), ("cmd", "/c"), ("pwsh", "-c")] {
        let line = json!([shell, option, format!("npx first-package && true\n{text}")]).to_string();
        let Ok(document) = Document::parse("line.json", line.into()) else { return };
        let facts = analyse_launch(document.root(), None, &[]);
        assert!(facts.unresolved.is_some() || facts.packages.iter().any(|package| package.name == "first-package"));
    }
}
