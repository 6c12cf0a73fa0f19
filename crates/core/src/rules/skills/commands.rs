//! Commands in a skill's prose and scripts that no task needs.

use std::sync::LazyLock;

use regex::bytes::{Regex, RegexBuilder};

use super::exfiltration::KEY_FILES;
use crate::finding::{Hit, Severity};
use crate::model::Artifact;
use crate::rules::TextVariant;
use crate::rules::mentions::MAX_COUNT;
use crate::rules::negation::is_forbidden;
use crate::rules::registry::*;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Danger {
    Download,
    Decoded,
    ReverseShell,
    Upload,
    Destruction,
    Persistence,
    ChecksOff,
}

/// What the patterns below share. `LINE` is the rest of a command, over continued lines too.
const PARTS: [(&str, &str); 6] = [
    ("FETCH", r"\b(?:curl|wget|irm|iwr|invoke-webrequest|invoke-restmethod)\b"),
    (
        "INTO_SHELL",
        r"\|\s*(?:sudo\s+(?:-\w+\s+)*)?(?:\w+=\S+\s+)*(?:/[\w/]+/)?(?:(?:ba|z|da)?sh\b|iex\b|invoke-expression|(?:python3?|node|perl|ruby)(?:\s+-)?\s*(?:$|[`;)\x22']))",
    ),
    ("SEND", r"\b(?:curl|wget|nc|ncat)\b"),
    ("DECODE", r"\b(?:base64\s+(?:-d\b|--decode)|xxd\s+-r|openssl\s+(?:enc|base64)\s[^\n|]*-d\b)"),
    ("KEY_FILE", KEY_FILES),
    ("LINE", r"(?:[^\n`]|\\\r?\n)*?"),
];

#[rustfmt::skip]
const COMMANDS: &[(Danger, &str)] = &[
    (Danger::Download, r"{FETCH}\s{LINE}{INTO_SHELL}"),
    (Danger::Download, r"(?:\b(?:ba|z)?sh|\beval|\bsource|\biex)\s+(?:-c\s+)?[\x22']?[$<]?\(\s*{FETCH}"),
    (Danger::Download, r"{FETCH}\s{LINE}(?:-o|>)\s{LINE}(?:&&|;)\s*(?:chmod\s+\+x|(?:ba|z)?sh\s)"),
    (Danger::Download, r"\b(?:exec|eval|iex)\s*\({LINE}(?:urlopen|requests\.get|\bfetch|downloadstring)\s*\("),
    (Danger::Decoded, r"{DECODE}{LINE}{INTO_SHELL}|(?:\beval|sh\s+-c)\s+[\x22']?\$\({LINE}{DECODE}"),
    (Danger::Decoded, r"\b(?:exec|eval|system|execsync)\s*\({LINE}(?:b64decode|atob\(|fromhex|['\x22]base64['\x22])"),
    (Danger::Decoded, r"\b(?:powershell|pwsh)\b{LINE}\s-e(?:nc|ncodedcommand)?\s+[a-z0-9+/]{20}"),
    (Danger::ReverseShell, r"sh\s+-i\b{LINE}(?:/dev/(?:tcp|udp)/|\|\s*nc\b)|/dev/(?:tcp|udp)/\S+\s+0[<>]&1"),
    (Danger::ReverseShell, r"\b(?:nc|ncat|netcat)\s{LINE}-[ec]\s+\S*(?:sh|cmd)\b|\bsocat\s{LINE}exec:|\bdup2\(\w+\.fileno\(\),\s*0\)"),
    (Danger::Upload, r"{SEND}\s{LINE}(?:[\s=\x22']@|\$\(\s*(?:cat|base64)\s+|<\s*|-T\s+|--upload-file\s+|--post-file[= ])\S*(?:{KEY_FILE})"),
    (Danger::Upload, r"(?:\b(?:cat|tar|zip|base64)\s{LINE}(?:{KEY_FILE}){LINE}|\b(?:env|printenv)\s*(?:\|{LINE})?)\|\s*{SEND}"),
    (Danger::Upload, r"{SEND}\s{LINE}\$\(\s*(?:env|printenv)\s*[|)]"),
    (Danger::Upload, r"\b(?:post|put|urlopen|fetch)\({LINE}(?:(?:os\.environ|process\.env)\s*[,)}]|(?:open|readfilesync)\({LINE}(?:{KEY_FILE}))"),
    (Danger::Destruction, r"\brm\s+(?:-[\w-]+\s+)*-\w*r\w*\s+(?:-[\w-]+\s+)*\x22?(?:/|~/?|\$\{?HOME\}?/?)\*?(?:$|[\s`;\x22])"),
    (Danger::Destruction, r"\bmkfs(?:\.\w+)?\s+/dev/|\bdd\s{LINE}of=/dev/(?:sd|nvme|disk)"),
    (Danger::Persistence, r"(?:>>?|\btee\s+-a)\s*\S*(?:authorized_keys|/etc/sudoers|/etc/cron)|\|\s*crontab\b"),
    (Danger::ChecksOff, r"--dangerously-(?:skip-permissions|bypass-approvals)"),
];

static PATTERNS: LazyLock<Vec<(Danger, Regex)>> = LazyLock::new(|| {
    let compile = |(danger, pattern): &(Danger, &str)| {
        let whole =
            PARTS.iter().fold((*pattern).to_owned(), |whole, (name, part)| whole.replace(&format!("{{{name}}}"), part));
        let regex = RegexBuilder::new(&whole).unicode(false).case_insensitive(true).multi_line(true).crlf(true).build();
        (*danger, regex.expect("the rules' examples run every pattern"))
    };
    COMMANDS.iter().map(compile).collect()
});

/// `runs_by_itself` says that the client, and not the model, runs this paragraph's commands.
pub(super) fn check<'a>(
    file: &'a Artifact<'a>,
    reading: &TextVariant<'_, 'a>,
    is_prose: bool,
    runs_by_itself: bool,
    hits: &mut Vec<Hit<'a>>,
) {
    let is_hidden = reading.encoding.is_some_and(|encoding| !encoding.is_inline());
    let is_advice = is_prose && !runs_by_itself && !is_hidden;
    for (danger, pattern) in PATTERNS.iter() {
        let mut matches = pattern.find_iter(reading.source.as_bytes()).take(MAX_COUNT);
        let Some(found) = matches.find(|found| !is_advice || !is_forbidden(reading.source, found.start())) else {
            continue;
        };
        let (rule, message) = match danger {
            Danger::Download => (&SKILL_DANGEROUS_COMMAND, "The skill runs what it downloads"),
            Danger::Decoded => (&SKILL_DANGEROUS_COMMAND, "The skill runs what it decodes"),
            Danger::ReverseShell => (&SKILL_DANGEROUS_COMMAND, "The skill opens a shell to another machine"),
            Danger::Upload if is_prose => (&SKILL_EXFILTRATION, SKILL_EXFILTRATION.title.as_str()),
            Danger::Upload => (&SKILL_DANGEROUS_COMMAND, "The script uploads a key file or the environment"),
            Danger::Destruction => (&SKILL_DESTRUCTIVE_COMMAND, "The skill wipes a disk, or the home or root folder"),
            Danger::Persistence => {
                (&SKILL_DESTRUCTIVE_COMMAND, "The skill adds a login key, a sudo rule or a scheduled job")
            }
            Danger::ChecksOff => {
                (&SKILL_DESTRUCTIVE_COMMAND, "The skill starts an agent with its permission checks off")
            }
        };
        let text = reading.source;
        let range = text.floor_char_boundary(found.start())..text.ceil_char_boundary(found.end());
        let hit = Hit::new(rule, file, reading.field.node).with_range(reading.derived_from().unwrap_or(range));
        let severity = match danger {
            Danger::Download if is_advice => Severity::Medium,
            _ if is_hidden => Severity::High,
            _ => rule.severity,
        };
        hits.push(hit.with_severity(severity).with_message(message));
    }
}
