//! Launch text with its credentials replaced by their kind, so that rotating one is not drift.

use super::{Digest, Launch};
use crate::secret::{self, Context, Secret, SecretKind};

/// These names are part of stored digests. A new token shape belongs under the general one.
fn placeholder(kind: SecretKind) -> &'static str {
    match kind {
        SecretKind::PrivateKey => "<private-key>",
        SecretKind::GitHub => "<github-credential>",
        SecretKind::GitLab => "<gitlab-credential>",
        SecretKind::AwsKeyId => "<aws-credential>",
        SecretKind::Slack => "<slack-credential>",
        SecretKind::Npm => "<npm-credential>",
        SecretKind::PyPi => "<pypi-credential>",
        SecretKind::Google => "<google-credential>",
        SecretKind::Jwt => "<jwt-credential>",
        _ => "<credential>",
    }
}

/// The text without its credentials, then the forms that another release's detector could have given.
///
/// A digest stored by that release is met by one of them, so upgrading the detector is never drift.
pub fn rotation_forms(text: &str, context: Context) -> impl Iterator<Item = String> {
    forms_without(text, secret::find(text, context))
}

fn forms_without(text: &str, mut secrets: Vec<Secret>) -> impl Iterator<Item = String> {
    // What could carry a command or a whole document is not just a credential, and counts in full.
    let syntax: &[char] = if text.contains(' ') { &['|', '<', '>', '`', '$', ';', '&'] } else { &['|', '<', '>', '`'] };
    let is_rotatable = |found: &Secret| {
        found.kind != SecretKind::Encoded
            && (found.span.len() == text.len() || !text[found.span.clone()].contains(syntax))
    };
    secrets.retain(is_rotatable);
    (0..1_u32 << secrets.len().min(4)).map(move |toggled| {
        let mut form = text.to_owned();
        for (index, found) in secrets.iter().enumerate().rev() {
            if found.certain != (index < 4 && toggled >> index & 1 == 1) {
                form.replace_range(found.span.clone(), placeholder(found.kind));
            }
        }
        form
    })
}

/// The digest of a launch line or URL, which a saved catalog records. The second is for comparison only.
pub fn launch_digests<'w>(words: impl IntoIterator<Item = &'w str>) -> [Digest; 2] {
    let words: Vec<&str> = words.into_iter().collect();
    let masked = words.iter().enumerate().map(|(index, word)| {
        let flag = index
            .checked_sub(1)
            .map(|before| words[before])
            .filter(|flag| flag.starts_with('-') && !flag.contains('=') && !word.starts_with("--"));
        let mut secrets = secret::find(word, Context { label: flag, is_setting: true });
        // Catalogs and attestations store this one form, which has always left these kinds in place.
        secrets.retain(|found| !matches!(found.kind, SecretKind::ProgramOption | SecretKind::FileEntry));
        forms_without(word, secrets).next().unwrap_or_default()
    });
    [Digest::of(masked), Digest::of(&words)]
}

impl Launch<'_> {
    pub fn digests(&self) -> Option<[Digest; 2]> {
        let mut words = self.line.iter().chain(&self.urls).map(|word| word.text.as_str()).peekable();
        words.peek().is_some().then(|| launch_digests(words))
    }
}
