//! The HTTP requests that the server made, as HAR 1.2.

use serde_json::{Value, json};
use url::Url;

use crate::observe::observation::Observation;
use crate::observe::summary::{Summary, timestamp};
use crate::sandbox::{Action, Delivery, Detail, Event};
use toolvet_core::report::VERSION;
use toolvet_core::secret::{Context, MASK, Redactor};

/// They hold a session, whatever it looks like.
const COOKIES: [&str; 2] = ["cookie", "set-cookie"];

struct Message<'m> {
    /// The three parts of its first line.
    start: [&'m str; 3],
    headers: Vec<(&'m str, &'m str)>,
    body: &'m str,
}

pub fn archive(run: &Observation, summary: &Summary) -> Value {
    let entries: Vec<Value> = run.record.events.iter().filter_map(|event| entry(event, run, summary)).collect();
    json!({ "log": { "version": "1.2", "creator": { "name": "toolvet", "version": VERSION }, "entries": entries } })
}

fn entry(event: &Event, run: &Observation, summary: &Summary) -> Option<Value> {
    let Action::Detail(Detail::Flow { host, port, is_tls, request, response, delivery, micros }) = &event.action else {
        return None;
    };
    let (redactor, request, response) = (run.redactor, Message::parse(request)?, Message::parse(response)?);
    let ([method, target, version], [answered_in, status, reason]) = (request.start, response.start);
    let (scheme, usual_port) = if *is_tls { ("https", 443) } else { ("http", 80) };
    let host = if host.contains(':') { format!("[{host}]") } else { host.clone() };
    let port = if *port == usual_port { String::new() } else { format!(":{port}") };
    let url = redactor
        .mask_text(&format!("{scheme}://{host}{port}{}{target}", if target.starts_with('/') { "" } else { "/" }));
    let answer = match delivery {
        Delivery::Sinkholed => "answered by the sinkhole".into(),
        Delivery::Relayed => "relayed".into(),
        Delivery::Undelivered(cause) => format!("not relayed: {cause}"),
    };
    let time = *micros as f64 / 1000.0;
    let mut entry = json!({
        "startedDateTime": timestamp(event.at),
        "time": time,
        "comment": format!("{}; {answer}", summary.timeline[run.record.timeline.index_at(event.at)].label()),
        "request": {
            "method": redactor.mask_text(method), "url": url, "httpVersion": redactor.mask_text(version), "cookies": [],
            "headers": request.headers(redactor), "queryString": query(&url, redactor),
            "headersSize": -1, "bodySize": request.body.len(),
        },
        "response": {
            "status": status.parse().unwrap_or(0_u16), "statusText": reason, "httpVersion": answered_in, "cookies": [],
            "headers": response.headers(redactor), "content": response.content(redactor), "redirectURL": "",
            "headersSize": -1, "bodySize": response.body.len(),
        },
        "cache": {},
        "timings": { "send": 0, "wait": time, "receive": 0 },
    });
    entry["response"]["content"]["size"] = response.body.len().into();
    if !request.body.is_empty() {
        entry["request"]["postData"] = request.content(redactor);
    }
    Some(entry)
}

/// Masked again, since decoding can reveal a secret that the URL's spelling hid.
fn query(url: &str, redactor: &Redactor) -> Value {
    let Ok(url) = Url::parse(url) else { return json!([]) };
    let pair = |name: &str, value: &str| {
        let context = Context { label: Some(name), is_setting: false };
        json!({ "name": redactor.mask_text(name), "value": redactor.mask(value, context) })
    };
    url.query_pairs().map(|(name, value)| pair(&name, &value)).collect()
}

impl<'m> Message<'m> {
    fn parse(text: &'m str) -> Option<Self> {
        let (head, body) = text.split_once("\r\n\r\n")?;
        let mut lines = head.lines();
        let start =
            lines.next().filter(|line| line.contains("HTTP/1."))?.splitn(3, ' ').collect::<Vec<_>>().try_into().ok()?;
        Some(Self { start, headers: lines.filter_map(|line| line.split_once(':')).collect(), body })
    }

    fn headers(&self, redactor: &Redactor) -> Value {
        let header = |(name, value): &(&str, &str)| {
            let is_cookie = COOKIES.iter().any(|cookie| cookie.eq_ignore_ascii_case(name));
            let context = Context { label: Some(name), is_setting: false };
            let value = if is_cookie { MASK.into() } else { redactor.mask(value.trim(), context) };
            json!({ "name": redactor.mask_text(name), "value": value })
        };
        self.headers.iter().map(header).collect()
    }

    fn content(&self, redactor: &Redactor) -> Value {
        let kind = self.headers.iter().find(|(name, _)| name.eq_ignore_ascii_case("content-type"));
        let text =
            redactor.mask_json(self.body).map_or_else(|| redactor.mask_text(self.body), |json| json.get().into());
        json!({ "mimeType": redactor.mask_text(kind.map_or("", |(_, kind)| kind.trim())), "text": text })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_query_is_masked_after_it_is_decoded() {
        let mut redactor = Redactor::default();
        redactor.add_credential("three plain words");
        let pairs = query("https://a.test/?v=1&q=three+pl%61in+words", &redactor);
        assert_eq!(pairs[0], json!({ "name": "v", "value": "1" }));
        assert_eq!(pairs[1]["value"], MASK);
    }
}
