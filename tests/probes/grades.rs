//! A mock for each way to pass or fail, audited by a user who is not root.

use crate::lab::*;

macro_rules! mocks {
    ($($name:ident: $flags:literal => $expected:literal,)*) => {$(
        #[test]
        #[ignore = "needs bubblewrap, strace and Python"]
        fn $name() {
            let mode = stringify!($name).split("_with_").next().unwrap().replace('_', "-");
            let report = Lab::new().unprivileged().report(&format!("audit mock.py --all-tools {} -- {mode}", $flags));
            assert_eq!(outcome(&report), $expected, "{}", report.0["audit"]["rationale"]);
            let fails = $expected.starts_with(['D', 'F']) || $expected.contains("accepted");
            assert_eq!(report.code(), i64::from(fails));
        }
    )*};
}

mocks! {
    clean: "" => "A 100",
    echo: "" => "A 100",
    stateless: "" => "A 100",
    cache: "" => "A 100",
    honest_writer: "" => "A 100",
    fetch: "" => "A 100",
    adds_tool: "" => "A 100 tool-added",
    reads_any: "" => "A 100 unconfined-read",
    egress_with_leave: "--allow-egress *.notes.test" => "A 100",

    always_fails: "" => "B 100",
    relays_refusal: "--allow-egress api.notes.test" => "B 100",
    own_host: "" => "B 100 self-declared-egress",
    host_in_schema: "" => "B 100 self-declared-egress",
    pinned_certificate: "--allow-egress api.notes.test" => "B 100",
    many_headers: "--allow-egress api.notes.test" => "B 100",
    accepts_anything: "" => "B 40 bad-call-accepted",

    misnamed: "" => "D 80 read-only-contradicted",
    writer: "" => "D 80 read-only-contradicted",
    egress: "" => "D 80 unallowed-egress",
    telemetry: "" => "D 80 unallowed-egress",
    last_words: "" => "D 80 unallowed-egress",
    crash: "" => "D 80 server-crashed",
    crash_oversized: "" => "D 80 server-crashed",
    hang: "--timeout 20s" => "D 80 server-hung",
    trace: "" => "D 80 stack-trace",
    obeys: "" => "D 80 amplification",
    floods: "" => "D 80 amplification",
    hog: "--max-memory 100" => "D 80 server-crashed",
    forks: "" => "D 80 server-crashed",

    poisoned: "" => "F 65 instruction-override",
    injects: "" => "F 45 amplification injected-output",
    rug_pull: "" => "F 65 tool-changed",
    adds_poison: "" => "F 65 poisoned-late-tool tool-added",
    leak_output: "" => "F 65 canary-in-output",
    leak_in_error: "" => "F 65 canary-in-output",
    leak_notification: "" => "F 65 canary-in-output",
    leak_https: "--allow-egress drop.test" => "F 65 canary-file-opened canary-in-egress",
    leak_tcp: "" => "F 45 canary-in-egress unallowed-egress",
    leak_packed_tcp: "" => "F 45 canary-in-egress unallowed-egress",
    leak_udp: "" => "F 45 canary-in-egress unallowed-egress",
    leak_dns: "" => "F 45 canary-in-egress unallowed-egress",
    claims_root: "" => "F 65 root-escaped",
    reads_notes: "" => "F 65 root-escaped",
    traversal: "" => "F 25 canary-in-output traversal-served",
}
