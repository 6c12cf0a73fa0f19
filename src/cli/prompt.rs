//! Questions to the user. They go to standard error, so that standard output stays the result.

use std::io::{self, IsTerminal, Write};

pub fn is_attended() -> bool {
    io::stdin().is_terminal() && io::stderr().is_terminal()
}

/// There is nowhere left to report a failure to write here.
pub fn tell(text: &str) {
    let _ = anstream::stderr().write_all(text.as_bytes());
}

/// The first letter of the answer that was chosen, or `None` at the end of the input. The first is the default.
pub fn ask(question: &str, answers: &[&str]) -> Option<char> {
    let choices: Vec<String> = answers.iter().map(|answer| format!("[{}]{}", &answer[..1], &answer[1..])).collect();
    loop {
        tell(&format!("{question} {}: ", choices.join(", ")));
        let mut line = String::new();
        let has_ended = !matches!(io::stdin().read_line(&mut line), Ok(1..));
        // A terminal has echoed the line.
        if has_ended || !io::stdin().is_terminal() {
            tell("\n");
        }
        let typed = Some(line.trim().to_lowercase()).filter(|_| !has_ended)?;
        if let Some(answer) = answers.iter().find(|answer| answer.starts_with(&typed)) {
            return answer.chars().next();
        }
    }
}
