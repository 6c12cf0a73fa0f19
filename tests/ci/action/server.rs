//! A loopback stand-in for GitHub's releases and API: it serves the files of a folder.
//!
//! A path under `private/` needs credentials. A file is served with the `status` that it holds, as GitHub's errors do.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::{fs, thread};

pub struct Server {
    pub url: String,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Server {
    pub fn of(folder: PathBuf) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self { url: format!("http://{}", listener.local_addr().unwrap()), requests: Arc::default() };
        let requests = Arc::clone(&server.requests);
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let head = lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("\n");
                let target = head.split(' ').nth(1).unwrap_or_default().trim_start_matches('/');
                let path = target.split('?').next().unwrap_or_default();
                let (status, body) = match fs::read(folder.join(target)).or_else(|_| fs::read(folder.join(path))) {
                    _ if path.starts_with("private/") && !head.contains("Authorization:") => (401, Vec::new()),
                    Ok(body) => (status_in(&body).unwrap_or(200), body),
                    Err(_) => (404, Vec::new()),
                };
                requests.lock().unwrap().push(head);
                let head = format!("HTTP/1.1 {status} \r\nContent-Length: {}\r\nConnection: close\r\n\r\n", body.len());
                let _ = stream.write_all(&[head.as_bytes(), &body].concat());
            }
        });
        server
    }

    /// The request line and headers of each request so far.
    pub fn requests(&self) -> String {
        self.requests.lock().unwrap().join("\n\n")
    }
}

fn status_in(body: &[u8]) -> Option<u16> {
    serde_json::from_slice::<serde_json::Value>(body).ok()?["status"].as_str()?.parse().ok()
}
