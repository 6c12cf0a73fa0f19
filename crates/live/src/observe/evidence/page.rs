//! A page of evidence, before it is Markdown or HTML. In its text, backticks mark what a server wrote.

use toolvet_core::report::escape;

pub enum Block {
    Heading(String),
    Text(String),
    List(Vec<String>),
    /// The column names, and the rows. A cell may have several lines.
    Table(&'static [&'static str], Vec<Vec<String>>),
    /// Drawn in HTML, and a table in Markdown.
    Timeline(Box<Block>),
    /// Links to files of the evidence in its last column.
    Index(Box<Block>),
}

pub struct Page {
    pub title: String,
    pub blocks: Vec<Block>,
}

impl Page {
    pub fn titled(title: impl Into<String>) -> Self {
        Self { title: title.into(), blocks: Vec::new() }
    }

    pub fn heading(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Heading(text.into()));
    }

    pub fn text(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Text(text.into()));
    }

    pub fn list(&mut self, items: impl IntoIterator<Item = String>) {
        self.blocks.push(Block::List(items.into_iter().collect()));
    }

    /// `otherwise` stands in for a table without rows.
    pub fn table<const N: usize>(
        &mut self,
        columns: &'static [&str; N],
        rows: impl IntoIterator<Item = [String; N]>,
        otherwise: &str,
    ) {
        let rows: Vec<Vec<String>> = rows.into_iter().map(Into::into).collect();
        self.blocks.push(if rows.is_empty() { Block::Text(otherwise.into()) } else { Block::Table(columns, rows) });
    }

    /// Makes the last block one of the kinds that HTML shows in its own way.
    pub fn mark(&mut self, kind: fn(Box<Block>) -> Block) {
        let last = self.blocks.pop();
        self.blocks.extend(last.map(Box::new).map(kind));
    }

    pub fn to_markdown(&self) -> String {
        let blocks: String = self.blocks.iter().map(|block| format!("\n{}", block.to_markdown())).collect();
        format!("# {}\n{blocks}", inline(&self.title))
    }
}

impl Block {
    fn to_markdown(&self) -> String {
        match self {
            Self::Heading(text) => format!("## {}\n", inline(text)),
            Self::Text(text) => format!("{}\n", inline(text)),
            Self::List(items) => items.iter().map(|item| format!("- {}\n", inline(item))).collect(),
            Self::Table(columns, rows) => {
                let cell = |text: &String| text.lines().map(inline).collect::<Vec<_>>().join("<br>");
                let rows =
                    rows.iter().map(|row| format!("| {} |\n", row.iter().map(cell).collect::<Vec<_>>().join(" | ")));
                format!("| {} |\n|{}\n{}", columns.join(" | "), "---|".repeat(columns.len()), rows.collect::<String>())
            }
            Self::Timeline(table) | Self::Index(table) => table.to_markdown(),
        }
    }
}

/// These files are also read as plain text, so only what could be markup is escaped.
fn inline(text: &str) -> String {
    if text.matches('`').count() % 2 == 1 {
        return escape::markdown(text);
    }
    let is_prose = |text: &str| {
        text.chars().all(|c| c.is_ascii_alphanumeric() || " .,:;()'-+".contains(c)) && !text.contains("www.")
    };
    let piece = |(index, text): (usize, &str)| match index % 2 {
        0 if is_prose(text) => text.into(),
        0 => escape::markdown(text),
        _ if text.is_empty() || text.contains(['|', '<']) || text.contains("](") => {
            format!("<code>{}</code>", escape::markdown(text))
        }
        _ => format!("`{text}`"),
    };
    text.split('`').enumerate().map(piece).collect()
}
