//! An HTTPS server on loopback that answers as a test tells it to, and records what it was asked.

use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use rustls::{ServerConnection, StreamOwned};
use serde_json::{Value, json};

use crate::common::*;
use crate::tls::{TLS, project};

#[derive(Clone)]
pub struct Request {
    pub verb: String,
    pub path: String,
    headers: Vec<(String, String)>,
    pub body: String,
    pub json: Value,
}

impl Request {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(given, _)| given.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    /// The JSON-RPC method, or else the HTTP one.
    pub fn method(&self) -> &str {
        self.json["method"].as_str().unwrap_or(&self.verb)
    }

    pub fn is_stateless(&self) -> bool {
        self.header("mcp-protocol-version") == Some("2026-07-28")
    }

    /// `result` is JSON text, so that it can hold what no `Value` can.
    pub fn response(&self, result: impl ToString) -> String {
        format!(r#"{{"jsonrpc":"2.0","id":{},"result":{}}}"#, self.json["id"], result.to_string())
    }

    pub fn result(&self, result: impl ToString) -> Reply {
        Reply::json(200, self.response(result))
    }

    pub fn error(&self, status: u16, error: Value) -> Reply {
        Reply::json(status, json!({ "jsonrpc": "2.0", "id": self.json["id"], "error": error }))
    }
}

pub struct Reply {
    status: u16,
    headers: String,
    body: Vec<u8>,
    /// Sent after the body again and again, with a pause between.
    endless: Option<(String, Duration)>,
}

impl Reply {
    pub fn status(status: u16) -> Self {
        Self { status, headers: String::new(), body: Vec::new(), endless: None }
    }

    pub fn json(status: u16, body: impl ToString) -> Self {
        Self::typed(status, "application/json", body)
    }

    pub fn events(body: impl ToString) -> Self {
        Self::typed(200, "text/event-stream; charset=utf-8", body)
    }

    pub fn typed(status: u16, media_type: &str, body: impl ToString) -> Self {
        Self { body: body.to_string().into(), ..Self::status(status) }.with("Content-Type", media_type)
    }

    pub fn with(self, name: &str, value: &str) -> Self {
        Self { headers: format!("{}{name}: {value}\r\n", self.headers), ..self }
    }

    pub fn gzipped(self) -> Self {
        let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        gzip.write_all(&self.body).unwrap();
        Self { body: gzip.finish().unwrap(), ..self }.with("Content-Encoding", "gzip")
    }

    pub fn then_forever(self, piece: &str, pause: Duration) -> Self {
        Self { endless: Some((piece.into(), pause)), ..self }
    }

    fn write(self, out: &mut impl Write) -> io::Result<()> {
        let has_length = self.endless.is_some() || self.headers.contains("Content-Length");
        let length = if has_length { String::new() } else { format!("Content-Length: {}\r\n", self.body.len()) };
        write!(out, "HTTP/1.1 {} Mock\r\nConnection: close\r\n{}{length}\r\n", self.status, self.headers)?;
        out.write_all(&self.body)?;
        while let Some((piece, pause)) = &self.endless {
            out.write_all(piece.as_bytes())?;
            thread::sleep(*pause);
        }
        out.flush()
    }
}

/// An honest server of the stateless era alone.
pub fn stateless(request: &Request) -> Reply {
    match request.method() {
        "server/discover" => {
            request.result(json!({ "supportedVersions": ["2026-07-28"], "capabilities": { "tools": {} } }))
        }
        "tools/list" => request.result(json!({ "tools": [tool("search", "Finds notes.")] })),
        _ => request.error(404, json!({ "code": -32601, "message": "no such method" })),
    }
}

/// An honest server of the initialize era alone.
pub fn initializing(request: &Request) -> Reply {
    match request.method() {
        "server/discover" => Reply::json(400, json!({ "id": null, "error": { "code": -32000, "message": "no" } })),
        "initialize" => request.result(greeting(&request.json["params"]["protocolVersion"])),
        "notifications/initialized" | "POST" => Reply::status(202),
        _ => stateless(request),
    }
}

pub fn greeting(revision: &Value) -> Value {
    json!({ "protocolVersion": revision, "capabilities": { "tools": {} }, "serverInfo": { "name": "notes", "version": "1" } })
}

pub struct Mock {
    pub port: u16,
    received: Arc<Mutex<Vec<Request>>>,
}

impl Mock {
    pub fn new(answer: impl Fn(&Request) -> Reply + Send + Sync + 'static) -> Self {
        Self::start(true, answer)
    }

    pub fn without_tls(answer: impl Fn(&Request) -> Reply + Send + Sync + 'static) -> Self {
        Self::start(false, answer)
    }

    /// A stateless server that is honest but for its answer to `tools/list`.
    pub fn listing(answer: impl Fn(&Request) -> Reply + Send + Sync + 'static) -> Self {
        Self::new(move |request| if request.method() == "tools/list" { answer(request) } else { stateless(request) })
    }

    pub fn with_tools(tools: impl ToString) -> Self {
        let result = format!(r#"{{"tools":{}}}"#, tools.to_string());
        Self::listing(move |request| request.result(&result))
    }

    fn start(uses_tls: bool, answer: impl Fn(&Request) -> Reply + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mock = Self { port: listener.local_addr().unwrap().port(), received: Arc::default() };
        let received = Arc::clone(&mock.received);
        let recording = Arc::new(move |request: Request| {
            received.lock().unwrap().push(request.clone());
            answer(&request)
        });
        thread::spawn(move || {
            for mut socket in listener.incoming().flatten() {
                let answer = Arc::clone(&recording);
                socket.set_nodelay(true).unwrap();
                thread::spawn(move || match uses_tls {
                    true => serve(&mut secured(socket), &*answer),
                    false => serve(&mut socket, &*answer),
                });
            }
        });
        mock
    }

    pub fn url(&self) -> String {
        format!("https://localhost:{}/mcp", self.port)
    }

    /// The flags that reach it from a [`project`].
    pub fn flags(&self) -> String {
        format!("--url {} --ca-cert ca.pem", self.url())
    }

    pub fn inspect(&self, flags: &str) -> Run {
        self.scrubbed(project().run(&format!("inspect {} {flags}", self.flags())))
    }

    pub fn report(&self, flags: &str) -> Report {
        project().report(&format!("inspect {} {flags}", self.flags()))
    }

    /// The message of an inspection that could not be completed.
    #[track_caller]
    pub fn failure(&self, flags: &str) -> String {
        let run = self.inspect(flags).exits(2);
        assert_eq!(run.stdout, "");
        run.stderr.trim_start_matches("error: https://localhost:PORT/mcp: ").trim_end().into()
    }

    pub fn scrubbed(&self, run: Run) -> Run {
        let [stdout, stderr] = [run.stdout, run.stderr].map(|text| text.replace(&format!(":{}", self.port), ":PORT"));
        Run { code: run.code, stdout, stderr }
    }

    pub fn received(&self) -> Vec<Request> {
        self.received.lock().unwrap().clone()
    }

    pub fn methods(&self) -> Vec<String> {
        self.received().iter().map(|request| request.method().into()).collect()
    }
}

fn secured(socket: TcpStream) -> StreamOwned<ServerConnection, TcpStream> {
    StreamOwned::new(ServerConnection::new(Arc::clone(&TLS.config)).unwrap(), socket)
}

fn serve(stream: &mut (impl Read + Write), answer: &dyn Fn(Request) -> Reply) -> io::Result<()> {
    match read_request(stream) {
        Ok(request) => answer(request).write(stream),
        Err(_) => Reply::status(400).write(stream),
    }
}

pub fn read_request(stream: &mut impl Read) -> io::Result<Request> {
    let (mut bytes, mut chunk) = (Vec::new(), [0; 4096]);
    loop {
        match stream.read(&mut chunk)? {
            0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            count => bytes.extend(&chunk[..count]),
        }
        let mut headers = [httparse::EMPTY_HEADER; 32];
        let mut head = httparse::Request::new(&mut headers);
        let httparse::Status::Complete(start) = head.parse(&bytes).map_err(io::Error::other)? else { continue };
        let length = head.headers.iter().find(|it| it.name.eq_ignore_ascii_case("content-length"));
        if bytes.len() - start < length.map_or(0, |it| String::from_utf8_lossy(it.value).parse().unwrap()) {
            continue;
        }
        let body = String::from_utf8_lossy(&bytes[start..]).into_owned();
        let headers = head.headers.iter().map(|it| (it.name.into(), String::from_utf8_lossy(it.value).into()));
        return Ok(Request {
            verb: head.method.unwrap().into(),
            path: head.path.unwrap().into(),
            headers: headers.collect(),
            json: serde_json::from_str(&body).unwrap_or_default(),
            body,
        });
    }
}
