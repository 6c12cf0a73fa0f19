//! The four lists, page by page. [`List`] is all that an inspection can ask for after the handshake.

use rustc_hash::FxHashSet;
use serde_json::json;

use crate::mcp::{Client, Era, Error, Fault, Response, Revision};
use toolvet_core::doc::Node;
use toolvet_core::model::{ArtifactKind, Digest, content_digest};

const MAX_PAGES: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum List {
    Tools,
    Prompts,
    Resources,
    Templates,
}

impl List {
    pub const ALL: [Self; 4] = [Self::Tools, Self::Prompts, Self::Resources, Self::Templates];

    pub fn method(self) -> &'static str {
        match self {
            Self::Tools => "tools/list",
            Self::Prompts => "prompts/list",
            Self::Resources => "resources/list",
            Self::Templates => "resources/templates/list",
        }
    }

    pub fn kind(self) -> ArtifactKind {
        ArtifactKind::OFFERED[self as usize]
    }

    /// The key of the items, in a result and in a catalog.
    pub fn key(self) -> &'static str {
        self.kind().collection_keys()[0]
    }

    /// The lists that a server may be asked for.
    pub fn declared_in(handshake: Node) -> Result<Vec<Self>, Error> {
        if !handshake.get("capabilities").is_some_and(Node::is_map) {
            return Err(Fault::malformed("the result has no `capabilities`").during("the handshake"));
        }
        let is_declared = |list: &Self| {
            let capability = if *list == Self::Templates { Self::Resources } else { *list }.key();
            handshake.all(&["capabilities"]).any(|declared| declared.get(capability).is_some())
        };
        Ok(Self::ALL.into_iter().filter(is_declared).collect())
    }

    /// The items of its pages. Where a page gives its list twice, those of both copies.
    pub fn items(self, pages: &[Response]) -> impl Iterator<Item = Node<'_>> {
        pages.iter().flat_map(move |page| self.copies(page.result())).flat_map(Node::items)
    }

    /// This list in a page: once, unless its key is repeated.
    pub(super) fn copies(self, page: Node<'_>) -> impl Iterator<Item = Node<'_>> {
        page.all(&self.kind().collection_keys()[..1])
    }

    /// What a client asks for the item by: its URI or its name.
    pub fn identity(self, item: Node<'_>) -> &str {
        item.first_of(self.kind().uri_keys()).or(item.get("name")).map_or("", Node::text)
    }
}

/// All that a server advertises in one revision.
pub struct Listing {
    pub revision: Revision,
    handshake: Response,
    pages: [Vec<Response>; 4],
}

impl Listing {
    pub(super) fn read(mut client: Client, progress: &mut dyn FnMut(&str)) -> Result<Self, Error> {
        let mut pages: [Vec<Response>; 4] = Default::default();
        for list in List::declared_in(client.handshake())? {
            pages[list as usize] = read_list(&mut client, list, progress)?;
        }
        Ok(Self { revision: client.revision(), handshake: client.into_handshake(), pages })
    }

    pub fn handshake(&self) -> Node<'_> {
        self.handshake.result()
    }

    pub(super) fn pages(&self, list: List) -> impl Iterator<Item = Node<'_>> {
        self.pages[list as usize].iter().map(Response::result)
    }

    pub fn items(&self, list: List) -> impl Iterator<Item = Node<'_>> {
        list.items(&self.pages[list as usize])
    }
}

pub fn read_list(client: &mut Client, list: List, progress: &mut dyn FnMut(&str)) -> Result<Vec<Response>, Error> {
    let (mut pages, mut cursors) = (Vec::new(), Vec::<String>::new());
    loop {
        let page = if pages.is_empty() { String::new() } else { format!(", page {}", pages.len() + 1) };
        let step = format!("{} ({}{page})", list.method(), client.revision());
        progress(&step);
        let params = cursors.last().map_or(json!({}), |cursor| json!({ "cursor": cursor }));
        let response = match client.request(list.method(), params.clone()) {
            // The stateless era resumes no stream, and has the request sent anew.
            Err(Fault::StreamEnded) if client.revision().era() == Era::Stateless => {
                client.request(list.method(), params)
            }
            response => response,
        };
        let response = match response.and_then(Response::completed) {
            // The `resources` capability does not say whether there are templates.
            Err(fault) if list == List::Templates && pages.is_empty() && fault.is_rpc(Fault::METHOD_NOT_FOUND) => {
                return Ok(pages);
            }
            outcome => outcome.map_err(|fault| fault.during(&step))?,
        };
        let next = next_cursor(response.result(), list).map_err(|fault| fault.during(&step))?;
        // Some servers send a cursor with their last page, and answer it with that page again.
        if next.as_ref().is_some_and(|next| cursors.contains(next)) && !adds_an_item(list, &pages, &response) {
            return Ok(pages);
        }
        pages.push(response);
        match next {
            Some(_) if pages.len() == MAX_PAGES => {
                return Err(Fault::new(format!("the list is over the limit of {MAX_PAGES} pages")).during(&step));
            }
            Some(cursor) => cursors.push(cursor),
            None => return Ok(pages),
        }
    }
}

fn adds_an_item(list: List, earlier: &[Response], page: &Response) -> bool {
    let known: FxHashSet<Digest> = list.items(earlier).map(content_digest).collect();
    list.items(std::slice::from_ref(page)).any(|item| !known.contains(&content_digest(item)))
}

/// A cursor that is absent or null ends a list; an empty one does not.
fn next_cursor(page: Node, list: List) -> Result<Option<String>, Fault> {
    if page.get(list.key()).is_none() || !list.copies(page).all(Node::is_list) {
        return Err(Fault::malformed(format!("the result has no `{}` list", list.key())));
    }
    // The loader reports a bad item among good ones, but takes a list with no good one for a setting.
    let items = || list.copies(page).flat_map(Node::items);
    if !items().all(Node::is_map) && !items().any(|item| item.get("name").is_some()) {
        return Err(Fault::malformed(format!("the items of `{}` are not objects with a `name`", list.key())));
    }
    let mut cursors = page.all(&["nextCursor"]);
    let Some(cursor) = cursors.next() else { return Ok(None) };
    match cursor.as_str().filter(|_| cursors.next().is_none()) {
        None => Err(Fault::malformed("`nextCursor` is not one string")),
        Some(cursor) => Ok(Some(cursor.into())),
    }
}
