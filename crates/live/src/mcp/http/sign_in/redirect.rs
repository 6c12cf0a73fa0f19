//! The loopback address to which the browser brings the issuer's answer (RFC 8252).

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crate::mcp::Fault;

const PATH: &str = "/callback";
const TICK: Duration = Duration::from_millis(20);
/// Browsers open connections in advance, and may never use them.
const TIME_TO_ASK: Duration = Duration::from_secs(30);
const MAX_REQUEST_BYTES: u64 = 1 << 17;

pub(super) struct Redirect {
    listener: TcpListener,
    pub uri: String,
}

/// The query of the issuer's answer.
pub(super) struct Callback(Vec<(String, String)>);

impl Callback {
    pub fn all<'c>(&'c self, name: &'c str) -> impl Iterator<Item = &'c str> {
        self.0.iter().filter(move |(own, _)| own == name).map(|(_, value)| value.as_str())
    }
}

impl Redirect {
    /// Port 0 stands for any free one.
    pub fn listen(port: u16) -> Result<Self, Fault> {
        let open = || {
            let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
            listener.set_nonblocking(true)?;
            Ok(Self { uri: format!("http://{}{PATH}", listener.local_addr()?), listener })
        };
        open().map_err(|error| {
            Fault::new(format!(
                "port {port} cannot be used ({}); choose another with --redirect-port",
                toolvet_fs::describe(&error)
            ))
        })
    }

    /// The first answer that carries `state`. Any page can make the browser call here, so all else is turned away.
    pub fn wait(&self, state: &str, patience: Duration) -> Result<Callback, Fault> {
        let (deadline, (found, answers)) = (Instant::now() + patience, mpsc::channel());
        while Instant::now() < deadline {
            if let Ok((connection, _)) = self.listener.accept() {
                let (state, found) = (state.to_owned(), found.clone());
                thread::spawn(move || serve(&connection, &state, &found));
            }
            if let Ok(callback) = answers.recv_timeout(TICK) {
                return Ok(callback);
            }
        }
        Err(Fault::new(format!(
            "the browser did not come back within {} s; try again, or raise --wait",
            patience.as_secs()
        )))
    }
}

fn serve(mut connection: &TcpStream, state: &str, found: &Sender<Callback>) {
    let _ = connection.set_nonblocking(false).and_then(|()| connection.set_read_timeout(Some(TIME_TO_ASK)));
    let lines = BufReader::new(connection.take(MAX_REQUEST_BYTES)).split(b'\n').map_while(Result::ok);
    let head: Vec<Vec<u8>> = lines.take_while(|line| !line.trim_ascii().is_empty()).collect();
    let callback = head.first().and_then(|line| parse(&String::from_utf8_lossy(line), state));
    let (status, text) = match callback {
        Some(_) => ("200 OK", "toolvet has received the answer. Close this tab; the terminal shows the result."),
        None => ("400 Bad Request", "This is not the sign-in that toolvet is waiting for."),
    };
    let headers = "Content-Type: text/plain; charset=utf-8\r\nCache-Control: no-store\r\nConnection: close";
    let _ = write!(connection, "HTTP/1.1 {status}\r\n{headers}\r\nContent-Length: {}\r\n\r\n{text}", text.len());
    let _ = callback.map(|callback| found.send(callback));
}

fn parse(request_line: &str, state: &str) -> Option<Callback> {
    let query = request_line.strip_prefix("GET ")?.split(' ').next()?.strip_prefix(PATH)?.strip_prefix('?')?;
    let callback = Callback(url::form_urlencoded::parse(query.as_bytes()).into_owned().collect());
    callback.all("state").eq([state]).then_some(callback)
}
