//! The edits that put the guard into one entry of a config, and those that take it out.

use toolvet_core::doc::edit::{Editor, Route, Value};
use toolvet_core::doc::{Node, Problem};
use toolvet_core::model::endpoint::{Endpoint, EndpointError};
use toolvet_core::model::{
    ENV_KEYS, Guard, HEADER_HELPER_KEYS, HEADER_KEYS, HEADER_VARIABLE, REMOTE_TYPES, Server, URL_KEYS, has_shell_syntax,
};
use toolvet_core::secret::is_reference;

/// Ways to sign in or to connect that only the client has.
const CLIENT_KEYS: [&str; 7] =
    ["auth", "authProviderType", "bearer_token_env_var", "env_http_headers", "oauth", "requestOptions", "transport"];

#[derive(Debug, thiserror::Error)]
pub enum Unguardable {
    #[error("it gives its launch more than once, or only a part of it")]
    Ambiguous,
    #[error("its command is a whole line; write the program as `command` and the rest as a list in `args`")]
    WholeLine,
    #[error("its id or a path holds a character that a shell would act on")]
    ShellSyntax,
    #[error("it has `{0}`, which the guard cannot take over; remove that, and use `toolvet login` or `headers`")]
    ClientKey(String),
    #[error("the guard cannot use its address: {0}")]
    Address(#[from] EndpointError),
}

pub enum Edit {
    Set(Route, Value),
    Insert(Route, usize, Value),
    Remove(Route),
}

impl Edit {
    pub fn apply(self, editor: &mut Editor) -> Result<(), Problem> {
        match self {
            Self::Set(route, value) => editor.set(&route, value),
            Self::Insert(list, index, item) => editor.insert(&list, index, item),
            Self::Remove(route) => editor.remove(&route),
        }
    }
}

/// How a client spells a local server.
struct Spelling {
    command: &'static str,
    /// `None` where the command is a list of all the words.
    arguments: Option<&'static str>,
    variables: &'static str,
    kind: &'static str,
}

impl Spelling {
    fn of(server: &Server) -> Self {
        let usual = Self { command: "command", arguments: Some("args"), variables: "env", kind: "stdio" };
        let entry = server.artifact.node;
        match server.client.map(str::to_lowercase).as_deref() {
            Some("goose") => Self { command: "cmd", variables: "envs", ..usual },
            client if client == Some("opencode") || entry.get("type").is_some_and(|it| it.text() == "remote") => {
                Self { arguments: None, variables: "environment", kind: "local", ..usual }
            }
            _ => usual,
        }
    }
}

/// `wrapper` is the program, `guard` and its flags.
pub fn install(server: &Server, wrapper: Vec<String>) -> Result<Vec<Edit>, Unguardable> {
    let mut launches = server.launches.iter().filter(|launch| launch.starts_the_server());
    let (Some(launch), None) = (launches.next(), launches.next()) else { return Err(Unguardable::Ambiguous) };
    if wrapper.iter().any(|word| has_shell_syntax(word)) {
        return Err(Unguardable::ShellSyntax);
    }
    match (launch.line.first(), &launch.urls[..]) {
        (Some(program), []) => around_command(program.node, wrapper),
        (None, [url]) => in_place_of_url(server, url.node, wrapper),
        _ => Err(Unguardable::Ambiguous),
    }
}

fn inserted(list: &Route, words: impl IntoIterator<Item = String>) -> impl Iterator<Item = Edit> {
    words.into_iter().enumerate().map(|(index, word)| Edit::Insert(list.clone(), index, word.into()))
}

fn around_command(program: Node, mut wrapper: Vec<String>) -> Result<Vec<Edit>, Unguardable> {
    let holder = program.parent().ok_or(Unguardable::Ambiguous)?;
    if holder.is_list() {
        wrapper.push("--".into());
        return Ok(inserted(&Route::to(holder), wrapper).collect());
    }
    let arguments = holder.get("args");
    let is_path = program.text().split(' ').next().is_some_and(|first| first.contains(['/', '\\']));
    let is_line = program.text().contains(' ') && !(is_path && arguments.is_some() && !program.text().contains(" -"));
    if is_line || arguments.is_some_and(|arguments| !arguments.is_list()) {
        return Err(Unguardable::WholeLine);
    }
    if arguments.is_some_and(|arguments| arguments.count() == 0) {
        wrapper.extend(["--was".into(), "args".into()]);
    }
    wrapper.extend(["--".into(), program.text().into()]);
    let (list, own) = (Route::to(holder).key("args"), wrapper.remove(0));
    let mut edits = vec![Edit::Set(Route::to(program), own.into())];
    match arguments {
        Some(_) => edits.extend(inserted(&list, wrapper)),
        None => edits.push(Edit::Set(list, Value::list(wrapper))),
    }
    Ok(edits)
}

fn in_place_of_url(server: &Server, url: Node, mut wrapper: Vec<String>) -> Result<Vec<Edit>, Unguardable> {
    let (entry, spelling) = (server.artifact.node, Spelling::of(server));
    if let Some(found) =
        [&CLIENT_KEYS[..], &HEADER_HELPER_KEYS, &ENV_KEYS, &["args"]].iter().find_map(|keys| entry.first_of(keys))
    {
        return Err(Unguardable::ClientKey(found.key_text().into()));
    }
    let (route, kind) = (Route::to(entry), entry.get("type"));
    let headers = entry.first_of(&HEADER_KEYS).filter(|headers| headers.count() > 0);
    let is_known = kind.is_none_or(|kind| REMOTE_TYPES.contains(&kind.text())) && headers.is_none_or(Node::is_map);
    if !is_known || url.parent() != Some(entry) {
        return Err(Unguardable::Ambiguous);
    }
    let mut flag = |name: &str, value: String| wrapper.extend([name.into(), value]);
    flag("--url", url.text().into());
    if server.transport == Some("sse") || (kind.is_none() && url.text().trim_end_matches('/').ends_with("/sse")) {
        flag("--transport", "sse".into());
    }
    let keys = [Some(url), headers].into_iter().flatten().map(Node::key_text);
    keys.filter(|key| !matches!(*key, "url" | "headers")).for_each(|key| flag("--was", key.into()));
    kind.inspect(|kind| flag("--was", format!("type={}", kind.text())));

    let mut variables: Vec<(String, Value)> = Vec::new();
    for (name, value) in headers.into_iter().flat_map(Node::members) {
        let suffix = name.text().to_uppercase().replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let mut variable = format!("{HEADER_VARIABLE}{suffix}");
        // `X-Key` and `X_Key` are two headers.
        while variables.iter().any(|(taken, _)| *taken == variable) {
            variable.push('_');
        }
        flag("--header-env", format!("{}={variable}", name.text()));
        variables.push((variable, Value::from(value)));
    }
    match Endpoint::parse(url.text(), false) {
        Err(EndpointError::PlainHttpToLoopback) => wrapper.push("--allow-loopback-http".into()),
        Err(error) if !is_reference(url.text()) => return Err(error.into()),
        _ => {}
    }

    let mut edits = Vec::from_iter(kind.map(|kind| Edit::Set(Route::to(kind), spelling.kind.into())));
    let own = spelling.arguments.map(|_| wrapper.remove(0));
    edits.extend(own.map(|own| Edit::Set(route.key(spelling.command), own.into())));
    edits.push(Edit::Set(route.key(spelling.arguments.unwrap_or(spelling.command)), Value::list(wrapper)));
    edits.extend(headers.map(|_| Edit::Set(route.key(spelling.variables), Value::Map(variables))));
    edits.extend([Some(url), headers].into_iter().flatten().map(|node| Edit::Remove(Route::to(node))));
    Ok(edits)
}

pub fn uninstall(guard: &Guard) -> Vec<Edit> {
    let (command, arguments) = (guard.command_value, guard.arguments_value);
    let Some(program) = guard.command.first() else { return restore_url(guard) };
    let position = program.parent().and_then(|list| list.items().position(|word| word == *program)).unwrap_or_default();
    let Some(arguments) = arguments.filter(|arguments| program.parent() == Some(*arguments)) else {
        return removed_before(command, position).collect();
    };
    let mut edits = vec![Edit::Set(Route::to(command), (*program).into())];
    match guard.command.len() == 1 && guard.former_key(&["args"]).is_none() {
        true => edits.push(Edit::Remove(Route::to(arguments))),
        false => edits.extend(removed_before(arguments, position + 1)),
    }
    edits
}

fn removed_before(list: Node, end: usize) -> impl Iterator<Item = Edit> + use<> {
    let list = Route::to(list);
    (0..end).map(move |_| Edit::Remove(list.index(0)))
}

fn restore_url(guard: &Guard) -> Vec<Edit> {
    let (Some(entry), Some(url)) = (guard.command_value.parent(), guard.url()) else { return Vec::new() };
    let route = Route::to(entry);
    let mut edits = vec![Edit::Set(route.key(guard.former_key(&URL_KEYS).unwrap_or("url")), url.text.as_str().into())];
    let is_sse = guard.flag("--transport").is_some_and(|transport| transport.text == "sse");
    let implied = if guard.command_value.is_list() {
        "remote"
    } else if is_sse {
        "sse"
    } else {
        "http"
    };
    let kind = guard.former_type().or(entry.get("type").map(|_| implied));
    edits.extend(kind.map(|kind| Edit::Set(route.key("type"), kind.into())));

    let moved: Vec<(&str, Node)> = guard.moved_headers().collect();
    let mut gone: Vec<Node> = guard.arguments_value.into_iter().chain([guard.command_value]).collect();
    if let Some(table) = moved.first().and_then(|(_, value)| value.parent()) {
        let key = guard.former_key(&HEADER_KEYS).unwrap_or("headers");
        edits.push(Edit::Set(route.key(key), Value::map(moved.iter().copied())));
        gone.extend(if table.count() == moved.len() { vec![table] } else { moved.iter().map(|it| it.1).collect() });
    }
    edits.extend(gone.into_iter().map(|node| Edit::Remove(Route::to(node))));
    edits
}
