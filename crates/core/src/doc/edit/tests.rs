use super::*;

fn route(keys: &str) -> Route {
    let step = |route: Route, key: &str| key.parse().map_or_else(|_| route.key(key), |index| route.index(index));
    keys.split('.').fold(Route::default(), step)
}

#[track_caller]
fn edited(name: &str, text: &str, edit: impl Fn(&mut Editor)) -> String {
    let [plain, windows] = [text.to_owned(), text.replace('\n', "\r\n")].map(|text| {
        let mut editor = Editor::open(name, text.into()).unwrap();
        edit(&mut editor);
        String::from_utf8(editor.to_bytes()).unwrap()
    });
    assert!(!text.contains('\n') || windows == plain.replace('\n', "\r\n"), "{windows:?}");
    plain
}

const SERVERS: [(&str, &str); 8] = [
    (
        "a.json",
        "{\n\t// ours\n\t\"s\": {\n\t\t\"command\": \"npx\", // why\n\t\t\"args\": [\"-y\", \"a\"] // last\n\t}\n}\n",
    ),
    (
        "a.json",
        "{\n  \"s\": {\n    \"command\": \"npx\",\n    \"args\": [\n      \"-y\",\n      \"a\",\n    ],\n  },\n}",
    ),
    ("a.json", r#"{"s": {"command": "npx", "args": ["-y", "a"]}}"#),
    ("a.yaml", "# ours\ns:\n  command: \"npx\" # why\n  args:\n    - -y\n    - a # last\nt: 1\n"),
    ("a.yaml", "s:\n    args:\n    - -y\n    - a\n    command: \"npx\"\n    note: |\n      one\n      two\n\n# end\n"),
    ("a.yaml", "s: {command: \"npx\", args: [-y, a]}\n"),
    ("a.toml", "# ours\n[s]\ncommand = \"npx\" # why\nargs = [\"-y\", \"a\"]\n\n[s.env]\nA = \"1\"\n\n[t]\nb = 1\n"),
    ("a.toml", "s.command = \"npx\"\ns.args = [\n  \"-y\",\n  \"a\", # last\n]\nt = 1\n"),
];

#[test]
fn undoing_every_change_gives_the_same_bytes() {
    for (name, text) in SERVERS {
        let restored = edited(name, text, |editor| {
            editor.set(&route("s.command"), "toolvet").unwrap();
            editor.insert(&route("s.args"), 0, "first").unwrap();
            editor.push(&route("s.args"), "a \"last\" one").unwrap();
            editor.set(&route("s.extra.on"), true).unwrap();
            let server = editor.document().root().get("s").unwrap();
            assert_eq!(Value::from(server.get("args").unwrap()), Value::list(["first", "-y", "a", "a \"last\" one"]));
            for added in ["s.extra", "s.args.3", "s.args.0"] {
                editor.remove(&route(added)).unwrap();
            }
            editor.set(&route("s.command"), "npx").unwrap();
        });
        assert_eq!(restored, text);
    }
}

#[test]
fn a_new_entry_is_laid_out_as_the_file_is() {
    let add = |editor: &mut Editor| editor.push(&route("r.list"), Value::map([("a", "x"), ("b", "y")])).unwrap();
    for (name, text, expected) in [
        ("a.yaml", "v: 1\n", "v: 1\nr:\n  list:\n    - a: \"x\"\n      b: \"y\"\n"),
        ("a.yaml", "r:\nv: 1\n", "r:\n  list:\n    - a: \"x\"\n      b: \"y\"\nv: 1\n"),
        ("a.yaml", "r:\n  list: [] # none\n", "r:\n  list: # none\n    - a: \"x\"\n      b: \"y\"\n"),
        ("a.yaml", "r:\n  list:\n  - a: w\n\nv: 1", "r:\n  list:\n  - a: w\n  - a: \"x\"\n    b: \"y\"\n\nv: 1"),
        ("a.toml", "v = 1\n", "v = 1\n\n[[r.list]]\na = \"x\"\nb = \"y\"\n"),
        ("a.toml", "[[r.list]]\na = 1\n\n[t]\n", "[[r.list]]\na = 1\n\n[[r.list]]\na = \"x\"\nb = \"y\"\n\n[t]\n"),
        ("a.json", r#"{"r": {}}"#, r#"{"r": { "list": [{ "a": "x", "b": "y" }] }}"#),
        (
            "a.json",
            "{\n \"r\": {}\n}",
            "{\n \"r\": {\n  \"list\": [\n   {\n    \"a\": \"x\",\n    \"b\": \"y\"\n   }\n  ]\n }\n}",
        ),
    ] {
        assert_eq!(edited(name, text, add), expected);
    }
}

#[test]
fn removing_the_only_item_leaves_an_empty_list() {
    for (name, text, expected) in [
        ("a.yaml", "l: # kept\n  - a: 1\n    b: 2\nv: 1\n", "l: [] # kept\nv: 1\n"),
        ("a.json", "{\"l\": [\n  1\n]}", "{\"l\": []}"),
        ("a.toml", "v = 1\n\n[[l]]\na = 1\n", "v = 1\n"),
    ] {
        assert_eq!(edited(name, text, |editor| editor.remove(&route("l.0")).unwrap()), expected);
    }
}

#[test]
fn the_encoding_is_kept() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<u8>>();
    for encode in [&utf16 as &dyn Fn(&str) -> Vec<u8>, &|text| text.into()] {
        for mark in ["", "\u{feff}"] {
            let mut editor = Editor::open("a.json", encode(&format!("{mark}{{\"é\": \"a\"}}"))).unwrap();
            editor.set(&route("é"), "b").unwrap();
            assert_eq!(editor.to_bytes(), encode(&format!("{mark}{{\"é\": \"b\"}}")));
        }
    }
}

#[test]
fn a_change_that_would_reach_another_value_is_refused() {
    for (name, text, cause) in [
        ("a.yaml", "a: &shared {k: 1}\nb: *shared\n", "a YAML alias may share this"),
        ("a.json", r#"{"a": {"k": 1, "k": 2}}"#, "this key is repeated"),
    ] {
        let mut editor = Editor::open(name, text.into()).unwrap();
        assert!(editor.set(&route("a.k"), "x").unwrap_err().to_string().contains(cause));
        assert_eq!(editor.to_bytes(), text.as_bytes());
    }
}
