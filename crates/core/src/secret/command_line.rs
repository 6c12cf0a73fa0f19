//! The secrets in a command line that is a list of words.

use super::{Context, Redactor, argument_label};

/// Each word with its context: a flag or a program says whether a word after it is a secret.
pub fn in_context(words: &[String]) -> impl Iterator<Item = (&str, Context<'_>)> {
    words.iter().enumerate().map(|(at, word)| {
        let label = argument_label(word, words[..at].iter().rev().map(String::as_str));
        (word.as_str(), Context { label, is_setting: true })
    })
}

/// The line as reports and attestations show it.
pub fn redacted(words: &[String]) -> String {
    let redactor = Redactor::default();
    in_context(words).map(|(word, context)| redactor.mask(word, context)).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_option_is_read_as_its_own_program_reads_it() {
        let redacted = |line: &str| super::redacted(&line.split(' ').map(String::from).collect::<Vec<_>>());
        for line in ["curl -s -u ada:§ a.test", "curl --user=ada:§", "env mysql -uroot -p§ shop", "redis-cli -a §"]
        {
            assert_eq!(redacted(&line.replace('§', "Winter-2031")), line.replace('§', "[REDACTED]"));
        }
        for line in ["docker run -u app:staff2031 -p8080:80 image", "mysql -p shop2031", "npx -p notes@2031 notes"] {
            assert_eq!(redacted(line), line);
        }
    }
}
