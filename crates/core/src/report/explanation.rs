//! What `toolvet rules explain` prints.

use std::io::{self, Write};

use super::style::{FAINT, STRONG, WIDTH, of_severity, paint, wrap};
use crate::rules::{ExplainedSentence, ExplainedVerdict, Explanation, Score, Step};
use crate::secret::Safe;
use crate::text::listed;

pub fn write(explanation: &Explanation, shows_words: bool, out: &mut impl Write) -> io::Result<()> {
    for trace in &explanation.traces {
        for sentence in &trace.sentences {
            write_sentence(sentence, shows_words, out)?;
        }
        if !trace.verdicts.is_empty() {
            writeln!(out, "{}", paint(STRONG, "Verdicts"))?;
            trace.verdicts.iter().try_for_each(|verdict| write_verdict(verdict, out))?;
            writeln!(out)?;
        }
    }
    explanation.score.iter().try_for_each(|score| write_score(score, out))?;
    if explanation.findings.is_empty() {
        let has_verdicts = explanation.traces.iter().any(|trace| !trace.verdicts.is_empty());
        let reason =
            if has_verdicts { "no verdict holds and counts" } else { "no rule has a verdict on these signals" };
        return writeln!(out, "{}: no pattern is reported, and {reason}.", paint(STRONG, "No finding"));
    }
    writeln!(out, "{}", paint(STRONG, "Findings"))?;
    for finding in &explanation.findings {
        let (rule, severity) = (&finding.rule, paint(of_severity(finding.severity), finding.severity));
        item(out, "  ", &format!("{severity} {} {}: {}", rule.id, rule.name, finding.message))?;
        if let Some(evidence) = &finding.evidence {
            item(out, "      ", &format!("at: {}", evidence.excerpt.parts()[1]))?;
        }
        finding.notes.iter().try_for_each(|note| item(out, "      ", note.as_str()))?;
    }
    Ok(())
}

fn write_sentence(sentence: &ExplainedSentence, shows_words: bool, out: &mut impl Write) -> io::Result<()> {
    let origin = sentence.decoded_from.map(|encoding| format!(" (decoded from {})", encoding.name()));
    let heading = paint(STRONG, format!("Sentence{}", origin.unwrap_or_default()));
    item(out, "", &format!("{heading}: {}", Safe::new(&sentence.text)))?;
    for (word, classes) in sentence.words.iter().filter(|_| shows_words) {
        let line = format!("    {:<16} {}", Safe::new(word).as_str(), classes.join(" "));
        writeln!(out, "{}", paint(FAINT, line.trim_end()))?;
    }
    for step in &sentence.steps {
        match step {
            Step::Given { signal, says, matched } => {
                item(out, "  ", &format!("+ {}: {says}", paint(STRONG, signal)))?;
                if let Some((words, phrase)) = matched {
                    item(out, "      ", &format!("\"{}\" matches {phrase}", Safe::new(words)))?;
                }
            }
            Step::Cancelled { signals, because } => {
                item(out, "  ", &format!("- {}: cancelled, because {because}", paint(STRONG, signals.join(", "))))?
            }
        }
    }
    writeln!(out, "{}", if sentence.steps.is_empty() { "  no signal\n" } else { "" })
}

fn write_verdict(verdict: &ExplainedVerdict, out: &mut impl Write) -> io::Result<()> {
    let places = [(&verdict.lacks_nearby, "in or next to that sentence"), (&verdict.lacks_anywhere, "anywhere")];
    let lacks = places.into_iter().flat_map(|(lists, place)| {
        lists.iter().map(move |list| format!("{} {place}", listed(list.iter().copied(), "or")))
    });
    let lacks: Vec<String> = lacks.collect();
    let outcome = match (verdict.holds(), verdict.applies) {
        (true, true) => paint(STRONG, "holds"),
        (true, false) => "holds, but does not count in a text of this role".into(),
        (false, _) => format!("needs {}", lacks.join(", and ")),
    };
    item(out, "  ", &format!("{} ({}), on {}: {outcome}", verdict.rule.name, verdict.severity, verdict.signal))
}

fn write_score(score: &Score, out: &mut impl Write) -> io::Result<()> {
    let Score { value, thresholds, .. } = score;
    let scale = format!("{} warns, and {} blocks with a structural signal", thresholds.warn, thresholds.block);
    item(out, "", &format!("{}: score {value}; {scale}", paint(STRONG, "Classifier")))?;
    if !score.passes_screen {
        item(out, "  ", "the score does not count: no sentence passes the screen")?;
    }
    if *value >= thresholds.warn {
        item(out, "  ", &format!("heaviest words: {}", Safe::new(score.heaviest_words.join(", "))))?;
        item(out, "  ", &format!("structural signal: {}", score.structural_signal.unwrap_or("none")))?;
    }
    writeln!(out)
}

/// Wraps a line, with the rest hanging under its start.
fn item(out: &mut impl Write, indent: &str, text: &str) -> io::Result<()> {
    let lines = wrap(text, WIDTH - indent.len() - 4);
    writeln!(out, "{indent}{}", lines.join(&format!("\n{indent}    ")))
}
