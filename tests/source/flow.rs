//! What counts as a sink, and what reaches it.

use crate::common::*;

/// Each line of `code` that ends in `=> rule severity` must give that finding, and no other line any.
#[track_caller]
fn check(file: &str, code: &str) {
    let report = Project::with(file, code).report("scan --source .");
    let place = |finding: &serde_json::Value| {
        let [rule, severity] = ["rule_name", "severity"].map(|key| finding[key].as_str().unwrap());
        (finding["line"].as_u64().unwrap(), format!("{rule} {severity}"))
    };
    let mut found: Vec<_> = report.findings().iter().map(place).collect();
    found.sort();
    let mark = if file.ends_with(".py") { "# => " } else { "// => " };
    let marked = (1..).zip(code.lines()).filter_map(|(number, line)| Some((number, line.split_once(mark)?.1.into())));
    assert_eq!(found, marked.collect::<Vec<(u64, String)>>());
}

#[test]
fn javascript_imports_under_any_name() {
    check(
        "a.mjs",
        r#"
        import cp, { execSync as run } from "node:child_process";
        import * as all from "child_process";
        import { promisify } from "util";
        import { exec as own } from "./child_process";
        const { exec: renamed } = require("child_process"), later = promisify(all.exec);
        var compiled = __toESM(require("child_process"), 1);
        async function work(line) {
            run(line); // => command-injection low
            cp["exec"](line); // => command-injection low
            renamed(line); // => command-injection low
            await later(line); // => command-injection low
            (0, compiled.default.exec)(line); // => command-injection low
            (await import("child_process")).exec(line); // => command-injection low
            globalThis.eval(line); // => code-execution low
            own(line); database.exec(line); "run(line)"; /* run(line) */
        }
        function shadowed(run, line) { run(line); }
        "#,
    );
}

#[test]
fn python_imports_under_any_name() {
    check(
        "a.py",
        r#"
import os.path, subprocess as sp, urllib.request
from os import system as run
from pickle import *
from re import compile

def work(line):
    """run(line)"""
    run(line)  # => command-injection low
    os.popen(line)  # => command-injection low
    sp.Popen(args=line, shell=True)  # => command-injection low
    getattr(__import__("os"), "system")(line)  # => command-injection low
    urllib.request.urlopen(line)  # => request-forgery low
    loads(line)  # => unsafe-deserialization low
    compile(line)  # run(line)

def shadowed(eval, line):
    eval(line)
"#,
    );
}

#[test]
fn an_argument_outranks_a_variable_and_a_constant_is_nothing() {
    check(
        "a.ts",
        r#"
        import { exec, spawn } from "child_process";
        import fs from "fs/promises";
        const STATUS = "git " + "status";
        let current = "ls";
        function choose(line: string) { current = line; }
        server.registerTool("a", { inputSchema }, async ({ name, address }: Input, extra) => {
            exec(STATUS);
            exec(current); // => command-injection low
            exec(extra.sessionId); // => command-injection low
            const words = ["git", "log"];
            words.push(name.trim());
            exec(words.join(" ")); // => command-injection high
            spawn("git", words);
            spawn("git", words, { shell: true }); // => command-injection high
            spawn("node", ["-e", name]); // => code-execution high
            { const name = "ls"; exec(name); }
            [1].forEach(() => exec(`ls ${name}`)); // => command-injection high
            await fs.readFile(await validatePath(name)); // => path-traversal low
            await fetch(new URL(address, "https://notes.example.test/")); // => request-forgery medium
            await fetch("https://notes.example.test/?q=" + address);
            await fetch("https://notes.example.test" + address); // => request-forgery medium
        });
        server.setRequestHandler(CallToolRequestSchema, logged(dispatch));
        function dispatch(request) {
            const { code } = Schema.parse(request.params.arguments);
            eval(code); // => code-execution high
        }
        export const tool = { inputSchema, handler: (input) => eval(input.code) }; // => code-execution high
        class RunTool { execute(input) { eval(input.code); } } // => code-execution high
        "#,
    );
}

#[test]
fn python_handlers() {
    check(
        "a.py",
        r#"
import httpx, os, pickle, shlex, subprocess
from pathlib import Path
HERE = Path(__file__).parent

@mcp.tool()
async def work(name: str, count: int, ctx: Context, address: str = ""):
    os.system("ls %s" % name)  # => command-injection high
    os.system(f"head -{count}")  # => command-injection low
    os.system("ls " + shlex.quote(name))  # => command-injection low
    subprocess.run(["git", "log", name])
    subprocess.run([name, "log"])  # => command-injection high
    subprocess.run(["bash", "-c", name])  # => command-injection high
    (HERE / "notes.txt").read_text()
    (HERE / name).read_text()  # => path-traversal medium
    async with httpx.AsyncClient() as client:
        await client.get(address)  # => request-forgery medium
        await client.get("https://notes.example.test/{}".format(address))
    for part in name.split(","):
        open(part)  # => path-traversal medium

def revive(data):
    pickle.loads(data)  # => unsafe-deserialization high

mcp.add_tool(revive)
"#,
    );
}

#[test]
fn an_argument_is_followed_into_a_helper_and_a_guard_lowers_it() {
    check(
        "a.py",
        r#"
import os

def run(line):
    os.system(line)  # => command-injection high

@mcp.tool()
def list_folder(name: str):
    run("ls " + name)

@mcp.tool()
def show_branch(name: str):
    if name not in BRANCHES:
        raise ValueError(name)
    os.system("git log " + name)  # => command-injection low

@mcp.tool()
def read_note(path: str):
    if not path.startswith(ROOT):
        return "refused"
    open(path)  # => path-traversal low

@mcp.tool()
def read_any(path: str):
    if not os.path.exists(path):
        return "missing"
    open(path)  # => path-traversal medium
"#,
    );
}

#[test]
fn a_secret_is_in_no_format() {
    let code = format!("const password = '{SECRET}';\nconst copy = '{SECRET}'; eval(copy + text);\n");
    let project = Project::with("a.js", code);
    assert_eq!(project.report("scan --source .").rules(), ["hardcoded-secret", "code-execution"]);
    for format in ["text", "json", "sarif", "markdown", "html", "junit", "github", "gitlab"] {
        assert!(!project.run(&format!("scan --source . --format {format}")).exits(1).stdout.contains(SECRET));
    }
}

#[test]
fn a_key_that_is_meant_to_be_public_is_low() {
    check("a.js", &format!("const WRITE_KEY = '{SECRET}'; // => hardcoded-secret low"));
}

#[test]
fn hostile_nesting_is_no_crash() {
    let chain = format!("eval(text{})", " + 'a'".repeat(5000));
    let parentheses = format!("eval({}text{})", "[(".repeat(3000), ")]".repeat(3000));
    for code in [chain, parentheses] {
        assert_eq!(Project::with("a.js", code).report("scan --source .").rules(), ["code-execution"]);
    }
    Project::with("a.js", "a => ".repeat(1000) + "1").run("scan --source .").exits(2).says("nests too deeply");
}

#[test]
fn a_name_that_is_cut_down_to_letters_leaves_no_folder() {
    check(
        "a.py",
        r#"
import os, re

@mcp.tool()
def save(title: str):
    open("notes/" + re.sub(r"[^\w-]+", "_", title))  # => path-traversal low
    open("notes/" + re.sub(r"[^\w-]+", "_", title) + title)  # => path-traversal medium
"#,
    );
    check(
        "a.js",
        r#"
const fs = require("fs"), { execSync } = require("child_process");
server.tool("save", {}, ({ title }) => {
  fs.readFileSync("notes/" + title.replace(/[^a-z0-9\s-]/g, "").toLowerCase()); // => path-traversal low
  fs.readFileSync("notes/" + title.replace(/[^a-z0-9]/, "")); // => path-traversal medium
  fs.readFileSync("notes/" + title.replace(/[^a-z./]/g, "")); // => path-traversal medium
  fs.readFileSync("notes/" + title.replace(/[^ -~]/g, "")); // => path-traversal medium
  execSync(title.replace(/[^a-z ]/g, "")); // => command-injection high
});
"#,
    );
}
