//! What the detector is told about a text, and what it finds there.

use std::ops::Range;

/// Ordered from the most specific to the most general: where two overlap, the first names both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SecretKind {
    PrivateKey,
    GitHub,
    GitLab,
    AwsKeyId,
    SkKey,
    Slack,
    Npm,
    PyPi,
    Google,
    OtherVendor,
    Jwt,
    DatabaseUrl,
    UrlPassword,
    Bearer,
    Basic,
    UrlToken,
    Flag,
    Named,
    Encoded,
    /// After an option such as curl's `-u`, which says nothing of a secret without its program.
    ProgramOption,
    /// In a .netrc entry, an XML element, or a YAML value on lines of its own.
    FileEntry,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Secret {
    pub kind: SecretKind,
    pub span: Range<usize>,
    /// A doubtful value is masked, but not reported.
    pub certain: bool,
}

/// What stands around a text in its document.
#[derive(Clone, Copy, Debug, Default)]
pub struct Context<'a> {
    /// The key, variable or flag that the text is the value of.
    pub label: Option<&'a str>,
    /// A setting is used as written. Prose quotes examples, so it takes more to count there.
    pub is_setting: bool,
}
