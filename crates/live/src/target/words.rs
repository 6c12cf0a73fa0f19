//! The words of a command line: splitting, expanding and naming them.

use std::path::Path;

use super::error::CommandError;

pub(super) fn last_part(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

/// The script's name, or its folder's where that says nothing.
pub(super) fn id_of(words: &[String]) -> String {
    const VAGUE: [&str; 9] = ["index", "main", "server", "cli", "dist", "build", "src", "bin", "lib"];
    let module = words.windows(2).find(|pair| pair[0] == "-m").map(|pair| &pair[1]);
    let script = words.get(1).filter(|word| Path::new(word).extension().is_some() && Path::new(word).is_file());
    let path = Path::new(module.or(script).or(words.first()).map_or("", String::as_str));
    let mut names = path.ancestors().filter_map(|part| part.file_stem()?.to_str());
    let first = names.clone().next();
    names.find(|name| !VAGUE.contains(name)).or(first).unwrap_or("server").into()
}

/// At spaces, with quotes honoured. No shell is involved.
pub(super) fn split(command: &str) -> Result<Vec<String>, CommandError> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    let mut chars = command.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '\\' if quote != Some('\'') && matches!(chars.peek(), Some('"' | '\'' | ' ')) => {
                word.get_or_insert_default().extend(chars.next())
            }
            _ if quote == Some(c) => quote = None,
            '"' | '\'' if quote.is_none() => (quote, _) = (Some(c), word.get_or_insert_default()),
            _ if quote.is_none() && c.is_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(c),
        }
    }
    words.extend(word);
    match quote {
        Some(_) => Err(CommandError::OpenQuote),
        None if words.is_empty() => Err(CommandError::Empty),
        None => Ok(words),
    }
}

/// Fills in `${NAME}`, `${env:NAME}`, `${env.NAME}` and `${NAME:-default}`. Any other variable stays as written.
pub(super) fn expand(text: &str, variables: &[(String, String)]) -> String {
    let mut parts = text.split("${");
    let mut out = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let filled = part.split_once('}').and_then(|(inside, after)| {
            let (name, default) =
                inside.split_once(":-").map_or((inside, None), |(name, default)| (name, Some(default)));
            let name = name.strip_prefix("env:").or(name.strip_prefix("env.")).unwrap_or(name);
            let value = variables.iter().rfind(|(known, _)| known == name).map(|(_, value)| value.as_str());
            Some([value.or(default)?, after])
        });
        out.extend(filled.unwrap_or(["${", part]));
    }
    out
}
