//! The hosts inside a value that is a credential as a whole, such as a connection string under a secret's name.

const HOST_KEYS: [&str; 9] =
    ["host", "hostname", "server", "data source", "address", "addr", "endpoint", "accountendpoint", "accountname"];
/// Each is searched for in the text, so their number is bounded.
const MAX_HOSTS: usize = 64;

/// The hosts of `text` that are gone from `without_credentials`. A new password is no drift, but a new host is.
pub(super) fn hidden_hosts<'t>(text: &'t str, without_credentials: &str) -> Vec<&'t str> {
    if text == without_credentials {
        return Vec::new();
    }
    let in_urls = text.split("://").skip(1).filter_map(|rest| rest.split(['/', '?', '#', ' ']).next());
    let in_urls = in_urls.filter_map(|authority| authority.rsplit('@').next());
    // As in `user:password@host:5432/name` and `user:password@tcp(host)/name`. A password alone may hold an `@` too.
    let after_password = text.rsplit_once('@').filter(|(before, _)| before.contains(':') && !before.contains("://"));
    let after_password = after_password.and_then(|(_, rest)| rest.split(['/', '?', ' ']).next());
    let in_pairs = text.split(';').chain(text.split(' ')).filter_map(|pair| {
        let (key, value) = pair.split_once('=')?;
        let is_host = HOST_KEYS.iter().any(|known| key.trim().eq_ignore_ascii_case(known));
        value.trim().split([';', ' ']).next().filter(|_| is_host)
    });
    let mut hosts: Vec<&str> = in_urls.chain(after_password).chain(in_pairs).take(MAX_HOSTS).collect();
    hosts.retain(|host| !without_credentials.contains(host));
    hosts.sort_unstable();
    hosts.dedup();
    hosts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_is_found_and_no_part_of_a_password() {
        for (text, expected) in [
            ("Data Source=db.test,1433; Password=a b", &["db.test,1433"][..]),
            ("host=db.test password=p@ss.word", &["db.test"]),
            ("app:p@ss@tcp(db.test:3306)/notes", &["tcp(db.test:3306)"]),
            ("redis://:p@ss@db.test/0", &["db.test"]),
            ("p@ss.word", &[]),
        ] {
            assert_eq!(hidden_hosts(text, "<credential>"), expected, "{text}");
        }
    }
}
