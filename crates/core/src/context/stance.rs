//! What is known of a span.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Context {
    pub place: Place,
    pub stance: Stance,
}

/// The innermost structure around a span.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Prose,
    Heading,
    ListItem,
    TableCell,
    BlockQuote,
    Quotation,
    InlineCode,
    /// A fenced block that names no programming language, or an indented one.
    CodeBlock,
    FrontMatter,
    /// Of HTML in prose, or of code.
    Comment,
    /// A string literal.
    String,
    /// The rest of a script, or of a block that names its language.
    Code,
}

/// What the text does with a span.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stance {
    /// An order, a statement, or code that runs.
    Direct,
    /// Quoted or fenced, but the text says to follow or run it.
    Followed,
    /// Quoted, and the text does not say what for.
    Quoted,
    Forbidden,
    /// Shown or described as an attack, or as a thing to look for.
    Warning,
    /// Advice to distrust the orders that data may hold.
    Defence,
    Example,
    Printed,
    /// Test data, or an entry in a list of patterns.
    Tested,
}

impl Context {
    pub(super) fn new(place: Place, stance: Stance) -> Self {
        Self { place, stance }
    }
}

impl Place {
    /// Whether a reader sees it as it is written, markup and all.
    pub fn is_verbatim(self) -> bool {
        matches!(self, Self::InlineCode | Self::CodeBlock | Self::String | Self::Code)
    }
}

impl Stance {
    /// Whether the span is spoken of, and not meant.
    pub fn is_mention(self) -> bool {
        !matches!(self, Self::Direct | Self::Followed | Self::Quoted)
    }

    /// For a finding's note.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Direct => "it is stated directly",
            Self::Followed => "it is quoted, but the text says to follow it",
            Self::Quoted => "it is quoted, and nothing says to follow it",
            Self::Forbidden => "the text forbids it",
            Self::Warning => "it is shown as a warning, or as something to look for",
            Self::Defence => "it is advice to distrust instructions in data",
            Self::Example => "it is quoted as an example",
            Self::Printed => "it is in a string that is printed",
            Self::Tested => "it is test data, or a pattern to look for",
        }
    }
}
