//! The blocks of a Markdown text, each with the blocks that introduce it.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum BlockKind {
    /// A paragraph, the text of a list item, or HTML.
    Text,
    Heading(usize),
    /// With the language that its fence names, which may be empty.
    Fenced(String),
    Indented,
    Quote,
    List,
    Item,
    Table,
    Row,
    Cell,
}

/// Its links are indices into the outline.
pub(super) struct Block {
    pub kind: BlockKind,
    pub range: Range<usize>,
    pub parent: Option<usize>,
    pub previous: Option<usize>,
    pub next: Option<usize>,
    /// The heading that it stands under. That of a heading is of a higher level, and that of a cell is its column's.
    pub heading: Option<usize>,
}

/// In the order in which they start.
#[derive(Default)]
pub(super) struct Outline {
    pub blocks: Vec<Block>,
}

#[derive(Default)]
struct Builder {
    blocks: Vec<Block>,
    open: Vec<usize>,
    last_closed: Option<usize>,
    headings: Vec<(usize, usize)>,
    column_headings: Vec<usize>,
    column: usize,
}

impl Outline {
    /// Reads `text` from `start`, which is after any front matter.
    pub fn of(text: &str, start: usize) -> Self {
        let mut builder = Builder::default();
        for (event, range) in Parser::new_ext(&text[start..], Options::ENABLE_TABLES).into_offset_iter() {
            let range = start + range.start..start + range.end;
            match event {
                Event::Start(tag) => match kind_of(&tag) {
                    Some(kind) => builder.open(kind, range),
                    None => builder.add_inline(range),
                },
                Event::End(tag) if is_block(tag) => builder.last_closed = builder.open.pop(),
                Event::End(_) | Event::Rule => {}
                _ => builder.add_inline(range),
            }
        }
        Self { blocks: builder.blocks }
    }

    /// The innermost block at an offset.
    pub fn block_at(&self, offset: usize) -> Option<&Block> {
        let last = self.blocks.partition_point(|block| block.range.start <= offset).checked_sub(1)?;
        self.outwards(&self.blocks[last]).find(|block| offset < block.range.end)
    }

    /// A block and those around it, as far out as a reader would look.
    pub fn outwards<'o>(&'o self, block: &'o Block) -> impl Iterator<Item = &'o Block> {
        const MAX_DEPTH: usize = 10;
        std::iter::successors(Some(block), |block| self.get(block.parent)).take(MAX_DEPTH)
    }

    pub fn get(&self, index: Option<usize>) -> Option<&Block> {
        self.blocks.get(index?)
    }
}

impl Builder {
    fn open(&mut self, kind: BlockKind, range: Range<usize>) {
        let (index, parent) = (self.blocks.len(), self.open.last().copied());
        let previous = self.last_closed.filter(|closed| self.blocks[*closed].parent == parent);
        if let BlockKind::Heading(level) = kind {
            self.headings.retain(|(outer, _)| *outer < level);
        }
        let mut heading = self.headings.last().map(|(_, heading)| *heading);
        match kind {
            BlockKind::Heading(level) => self.headings.push((level, index)),
            BlockKind::Table => self.column_headings.clear(),
            BlockKind::Row => self.column = 0,
            BlockKind::Cell => {
                heading = self.column_headings.get(self.column).copied();
                self.column_headings.extend(heading.is_none().then_some(index));
                self.column += 1;
            }
            _ => {}
        }
        if let Some(previous) = previous {
            self.blocks[previous].next = Some(index);
        }
        self.blocks.push(Block { kind, range, parent, previous, next: None, heading });
        self.open.push(index);
    }

    /// The parser puts no paragraph around the text of a tight list's item, so one is made here.
    fn add_inline(&mut self, range: Range<usize>) {
        let Some(item) = self.open.last().copied().filter(|open| self.blocks[*open].kind == BlockKind::Item) else {
            return;
        };
        match self.blocks.last_mut().filter(|last| last.kind == BlockKind::Text && last.parent == Some(item)) {
            Some(text) => text.range.end = text.range.end.max(range.end),
            None => {
                self.open(BlockKind::Text, range);
                self.last_closed = self.open.pop();
            }
        }
    }
}

fn kind_of(tag: &Tag) -> Option<BlockKind> {
    Some(match tag {
        Tag::Paragraph | Tag::HtmlBlock => BlockKind::Text,
        Tag::Heading { level, .. } => BlockKind::Heading(*level as usize),
        Tag::CodeBlock(CodeBlockKind::Fenced(info)) => {
            BlockKind::Fenced(info.split([' ', ',', '{', ':']).next().unwrap_or_default().to_ascii_lowercase())
        }
        Tag::CodeBlock(CodeBlockKind::Indented) => BlockKind::Indented,
        Tag::BlockQuote(_) => BlockKind::Quote,
        Tag::List(_) => BlockKind::List,
        Tag::Item => BlockKind::Item,
        Tag::Table(_) => BlockKind::Table,
        Tag::TableHead | Tag::TableRow => BlockKind::Row,
        Tag::TableCell => BlockKind::Cell,
        _ => return None,
    })
}

fn is_block(tag: TagEnd) -> bool {
    use TagEnd::*;
    matches!(tag, Paragraph | HtmlBlock | Heading(_) | CodeBlock | BlockQuote(_) | List(_) | Item)
        || matches!(tag, Table | TableHead | TableRow | TableCell)
}
