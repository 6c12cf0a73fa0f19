//! The command analyser, in each dialect and on text that only holds commands.

use serde_json::json;

use toolvet_core::command::{Dialect, TextKind, analyse_launch, analyse_text};
use toolvet_core::doc::Document;

/// Every place lies in the text, and no script hides a package that is started before it.
pub fn shell(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let Ok(document) = Document::of_text("script", &text) else { return };
    let scripts = [Dialect::Posix, Dialect::Cmd, Dialect::PowerShell].map(TextKind::Script);
    for kind in scripts.into_iter().chain([TextKind::Other]) {
        for act in analyse_text(&text, document.root(), kind).acts {
            assert!(act.span.start <= act.span.end && act.span.end <= text.len(), "{:?}", act.span);
        }
    }
    for (shell, option) in [("sh", "-c"), ("cmd", "/c"), ("pwsh", "-c")] {
        let line = json!([shell, option, format!("npx first-package && true\n{text}")]).to_string();
        let Ok(document) = Document::parse("line.json", line.into()) else { return };
        let facts = analyse_launch(document.root(), None, &[]);
        assert!(facts.unresolved.is_some() || facts.packages.iter().any(|package| package.name == "first-package"));
    }
}
