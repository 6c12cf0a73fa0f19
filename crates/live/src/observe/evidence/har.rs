//! The HTTP requests that the server made, as HAR 1.2.

use serde_json::{Value, json};
use url::Url;

use crate::observe::case::Case;
use crate::observe::mask::Masker;
use crate::observe::summary::{Summary, stamp};
use crate::sandbox::{Action, Detail, Event, Fate};
use toolvet_core::report::VERSION;
use toolvet_core::secret::MASK;

/// They hold a session, whatever it looks like.
const COOKIES: [&str; 2] = ["cookie", "set-cookie"];

struct Message<'m> {
    /// The three parts of its first line.
    start: [&'m str; 3],
    headers: Vec<(&'m str, &'m str)>,
    body: &'m str,
}

pub fn archive(case: &Case, summary: &Summary) -> Value {
    let entries: Vec<Value> = case.record.events.iter().filter_map(|event| entry(event, case, summary)).collect();
    json!({ "log": { "version": "1.2", "creator": { "name": "toolvet", "version": VERSION }, "entries": entries } })
}

fn entry(event: &Event, case: &Case, summary: &Summary) -> Option<Value> {
    let Action::Detail(Detail::Flow { host, port, is_tls, request, response, fate, micros }) = &event.action else {
        return None;
    };
    let (masker, request, response) = (&case.masker, Message::parse(request)?, Message::parse(response)?);
    let ([method, target, version], [answered_in, status, reason]) = (request.start, response.start);
    let (scheme, usual_port) = if *is_tls { ("https", 443) } else { ("http", 80) };
    let host = if host.contains(':') { format!("[{host}]") } else { host.clone() };
    let port = if *port == usual_port { String::new() } else { format!(":{port}") };
    let url =
        masker.text(&format!("{scheme}://{host}{port}{}{target}", if target.starts_with('/') { "" } else { "/" }));
    let query = Url::parse(&url)
        .map(|url| url.query_pairs().map(|(name, value)| json!({ "name": name, "value": value })).collect());
    let answer = match fate {
        Fate::Sinkholed => "answered by the sinkhole".into(),
        Fate::Relayed => "relayed".into(),
        Fate::Undelivered(cause) => format!("not relayed: {cause}"),
    };
    let time = *micros as f64 / 1000.0;
    let mut entry = json!({
        "startedDateTime": stamp(event.at),
        "time": time,
        "comment": format!("{}; {answer}", summary.timeline[case.timeline.index_at(event.at)].label()),
        "request": {
            "method": masker.text(method), "url": url, "httpVersion": masker.text(version), "cookies": [],
            "headers": request.headers(masker), "queryString": query.unwrap_or(json!([])),
            "headersSize": -1, "bodySize": request.body.len(),
        },
        "response": {
            "status": status.parse().unwrap_or(0_u16), "statusText": reason, "httpVersion": answered_in, "cookies": [],
            "headers": response.headers(masker), "content": response.content(masker), "redirectURL": "",
            "headersSize": -1, "bodySize": response.body.len(),
        },
        "cache": {},
        "timings": { "send": 0, "wait": time, "receive": 0 },
    });
    entry["response"]["content"]["size"] = response.body.len().into();
    if !request.body.is_empty() {
        entry["request"]["postData"] = request.content(masker);
    }
    Some(entry)
}

impl<'m> Message<'m> {
    fn parse(text: &'m str) -> Option<Self> {
        let (head, body) = text.split_once("\r\n\r\n")?;
        let mut lines = head.lines();
        let start =
            lines.next().filter(|line| line.contains("HTTP/1."))?.splitn(3, ' ').collect::<Vec<_>>().try_into().ok()?;
        Some(Self { start, headers: lines.filter_map(|line| line.split_once(':')).collect(), body })
    }

    fn headers(&self, masker: &Masker) -> Value {
        let header = |(name, value): &(&str, &str)| {
            let is_cookie = COOKIES.iter().any(|cookie| cookie.eq_ignore_ascii_case(name));
            json!({ "name": masker.text(name), "value": if is_cookie { MASK.into() } else { masker.labelled(value.trim(), Some(name)) } })
        };
        self.headers.iter().map(header).collect()
    }

    fn content(&self, masker: &Masker) -> Value {
        let kind = self.headers.iter().find(|(name, _)| name.eq_ignore_ascii_case("content-type"));
        let text = masker.json(self.body).map_or_else(|| masker.text(self.body), |json| json.get().into());
        json!({ "mimeType": masker.text(kind.map_or("", |(_, kind)| kind.trim())), "text": text })
    }
}
