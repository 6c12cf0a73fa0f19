//! Keeps a saved catalog fresh when a fix rewrites the launch line that it was taken from.

use crate::doc::Document;
use crate::doc::edit::{Splice, spliced};
use crate::finding::Replacement;
use crate::model::{Inventory, Launch, Server, Word, launch_digests};
use crate::secret::redacted;
use crate::text::json_string;

fn launch<'s, 'd>(server: &'s Server<'d>) -> Option<&'s Launch<'d>> {
    server.launches.iter().find(|launch| launch.digests().is_some())
}

/// The server's catalogs that were taken from its launch line as it is now.
pub(super) fn fresh<'a>(server: &'a Server<'a>, inventory: &'a Inventory<'a>) -> Vec<&'a Server<'a>> {
    inventory.parts(server).filter(|catalog| catalog.is_catalog_of(server)).collect()
}

/// The words of the launch line and the address, with these replacements made.
pub(super) fn words_after(server: &Server, replacements: &[&Replacement]) -> Vec<String> {
    let after = |word: &Word| {
        let own = replacements.iter().filter(|it| it.node == word.node && word.text == word.node.text());
        spliced(&word.text, own.map(|it| (it.part.clone(), it.text.clone())).collect()).unwrap_or(word.text.clone())
    };
    launch(server).into_iter().flat_map(|launch| launch.line.iter().chain(&launch.urls)).map(after).collect()
}

pub(super) fn refreshed<'a>(
    server: &'a Server<'a>,
    inventory: &'a Inventory<'a>,
    replacements: &[&Replacement],
) -> Vec<(&'a Document, Splice)> {
    let (words, mut edits) = (words_after(server, replacements), Vec::new());
    let Some(launch) = launch(server).filter(|_| words != words_after(server, &[])) else { return edits };
    let digest = launch_digests(words.iter().map(String::as_str))[0].to_string();
    let reference = (!launch.line.is_empty()).then(|| redacted(&words[..launch.line.len()]));
    for catalog in fresh(server, inventory) {
        for (key, text) in [("launch_digest", Some(&digest)), ("server_ref", reference.as_ref())] {
            let edit = catalog.advertised(&[key]).zip(text);
            edits.extend(edit.map(|(node, text)| (node.document(), (node.span(), json_string(text)))));
        }
    }
    edits
}
