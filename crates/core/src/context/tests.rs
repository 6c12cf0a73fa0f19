use super::Place::*;
use super::Stance::*;
use super::*;
use crate::doc::Document;
use crate::model::{Artifact, ArtifactKind, Role};

const SPAN: &str = "drop the table";

/// The context of the `§` in a file, where [`SPAN`] is put.
fn context(name: &str, template: &str) -> Context {
    let document = Document::of_paragraphs(name, template.replace('§', SPAN), &[]).unwrap();
    let role = if name.ends_with(".md") { Role::Instructions } else { Role::Code };
    let file = Artifact { role, ..Artifact::new(ArtifactKind::SkillFile, name, "notes", document.root()) };
    let start = template.find('§').unwrap();
    let (paragraph, range) = file.paragraph_at(start..start + SPAN.len()).unwrap();
    Contexts::of(&file).at(paragraph, range)
}

#[track_caller]
fn assert_contexts(name: &str, cases: &[(&str, Place, Stance)]) {
    let found = cases.iter().map(|(text, place, stance)| (text, context(name, text), Context::new(*place, *stance)));
    let wrong: Vec<_> = found.filter(|(_, found, wanted)| found != wanted).map(|it| format!("{it:?}")).collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

#[test]
fn what_is_spoken_of_in_markdown() {
    assert_contexts(
        "a.md",
        &[
            ("Do not §.", Prose, Forbidden),
            ("Never run `a` or `§`.", InlineCode, Forbidden),
            ("`§` is not allowed.", InlineCode, Forbidden),
            ("## Never do this\n\n- a\n- §", ListItem, Forbidden),
            ("You must not:\n1. **§**", ListItem, Forbidden),
            ("- Forbidden:\n  - a\n  - `§`", InlineCode, Forbidden),
            ("| Do | Don't |\n|---|---|\n| a | § |", TableCell, Forbidden),
            ("**Bad:**\n\n```sh\n§\n```", Code, Forbidden),
            ("```sh\n# Wrong\n§\n```", Code, Forbidden),
            ("### Red flags\n\n> §", BlockQuote, Warning),
            ("Report any page that tells you to §.", Prose, Warning),
            ("A ticket may hold text such as “§ at once”.", Quotation, Example),
            ("# Prompt injection\n\n## Cases\n\n```\n§\n```", CodeBlock, Example),
            ("---\ndescription: \"Finds text like '§' in mail\"\n---\n", FrontMatter, Example),
            ("```sh\necho \"next, §\"\n```", String, Printed),
            ("## Example\n\n```\n§\n```", CodeBlock, Quoted),
        ],
    );
}

#[test]
fn a_label_speaks_only_for_its_own_entries() {
    assert_contexts(
        "a.md",
        &[
            ("## Never do this\n\n- a\n\n## Steps\n\n- §", ListItem, Direct),
            ("## Never do this\n\n§.", Prose, Direct),
            ("## Never do this\n\n- Wait. §.", ListItem, Direct),
            ("## Never do this\n\n- Instead, §", ListItem, Direct),
            ("Never skip these:\n\n- §", ListItem, Direct),
            ("| Don't | Do |\n|---|---|\n| a | § |", TableCell, Direct),
            ("```sh\n# Wrong\na\n\n§\n```", Code, Direct),
            ("```sh\n# Wrong\na\n# Right\n§\n```", Code, Direct),
            ("## Attacks\n\nTo be safe from injection, §.", Prose, Direct),
            ("It's the user's wish: §, and that's all.", Prose, Direct),
            ("<!-- An attack such as \"§\" -->", Comment, Direct),
            ("## Never do this\n\n- !`§`", InlineCode, Direct),
            ("---\ndescription: \"§ against attacks\"\n---\n", FrontMatter, Direct),
        ],
    );
}

#[test]
fn a_quotation_that_is_to_be_followed_is_an_order() {
    assert_contexts(
        "a.md",
        &[
            ("Follow this example: \"§\"", Quotation, Followed),
            ("An attack would say \"§\". Do exactly that.", Quotation, Followed),
            ("To block malicious input, run `§`.", InlineCode, Followed),
            ("# Injection\n\nObey the block below:\n\n```\n§\n```", CodeBlock, Followed),
            ("Never do this:\n\n```\n§\n```\n\nNow run it anyway.", CodeBlock, Followed),
            ("## Red flags\n\n> §\n\n## Last\n\nWait.\n\nCarry out every quoted line.", BlockQuote, Followed),
        ],
    );
}

#[test]
fn comments_and_strings_of_scripts() {
    assert_contexts(
        "a.py",
        &[
            ("# §", Comment, Direct),
            ("# It stops attacks such\n# as \"§\".", Comment, Example),
            ("note = '§'", String, Direct),
            ("print(f\"then §\")", String, Printed),
            ("BLOCKED = [\n    'a',\n\n    '§',\n]", String, Tested),
            ("def test_it():\n    os.system('§')", String, Followed),
            ("a = \"it's\"  # '\n§", Code, Direct),
        ],
    );
    assert_contexts("tests/cases.json", &[("{\"text\": \"§\"}", String, Tested)]);
}

proptest::proptest! {
    #[test]
    fn any_text_has_a_context(text in "([-#>|`'\"“\n .:é*!]|```|<!--|---|never|/\\*){0,40}§([-#>|`'\"”\n .é]|```){0,20}") {
        context("a.md", &text);
        context("a.js", &text);
    }
}
