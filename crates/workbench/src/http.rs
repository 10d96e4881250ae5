//! The server, and whom it answers: only this machine, and only a page that was given the address.

use std::io::{self, Cursor, Read};
use std::net::{Ipv4Addr, TcpListener};
use std::thread;

use serde_json::json;
use tiny_http::{Header, Method, Request, Response};

use crate::api::Workbench;
use crate::{Result, Shelf, assets};

/// The browser keeps unsaved work by port, so one port is preferred to any other.
const USUAL_PORT: u16 = 1879;
/// Room for three scenario files of the largest size, as JSON.
pub(crate) const MAX_REQUEST_BYTES: usize = 4 << 20;
/// A report may run its own scripts, but not as the workbench, and may load nothing.
const REPORT_POLICY: &str = "sandbox allow-scripts; default-src data: 'unsafe-inline'";

type Reply = Response<Cursor<Vec<u8>>>;

/// The workbench, listening on loopback.
pub struct Server {
    http: tiny_http::Server,
    port: u16,
    /// The first step of every path. Other sites and other users of the machine cannot guess it.
    token: String,
    workbench: Workbench,
}

impl Server {
    /// Listens on a port, where 0 is any. Without one it takes the usual port if that is free.
    pub fn bind(shelf: Shelf, port: Option<u16>) -> Result<Self> {
        let listen = |port: u16| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = port.map_or_else(|| listen(USUAL_PORT).or_else(|_| listen(0)), listen)?;
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(|error| error.to_string())?;
        Ok(Self {
            port: listener.local_addr()?.port(),
            http: tiny_http::Server::from_listener(listener, None)?,
            token: format!("{:032x}", u128::from_le_bytes(secret)),
            workbench: Workbench::new(shelf)?,
        })
    }

    /// The address to open.
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.token)
    }

    /// Answers requests until the program ends.
    pub fn run(&self) {
        thread::scope(|scope| {
            for mut request in self.http.incoming_requests() {
                scope.spawn(move || {
                    let reply = self.answer(&mut request);
                    // A browser that has gone away needs no answer.
                    let _ = request.respond(reply);
                });
            }
        });
    }

    pub(crate) fn answer(&self, request: &mut Request) -> Reply {
        let Some(path) = self.admit(request) else {
            return refusal(403, "Open the address that `sandtable serve` printed: it is new each time.");
        };
        match (request.method(), path.strip_prefix("reports/")) {
            (Method::Post, _) if path == "api" => self.call(request),
            (Method::Get, Some(task)) => match task.parse().ok().and_then(|task| self.workbench.page(task)) {
                Some(page) => reply(200, "text/html", page, REPORT_POLICY),
                None => refusal(404, "This report is no longer kept. Run it again."),
            },
            (Method::Get, None) => match assets::find(&path, &self.token) {
                Some((kind, text)) => reply(200, kind, text, &self.policy()),
                None => refusal(404, "There is no such page."),
            },
            _ => refusal(405, "That cannot be done here."),
        }
    }

    /// The path after the token, if the request may be answered.
    fn admit(&self, request: &Request) -> Option<String> {
        let header = |name: &'static str| {
            request
                .headers()
                .iter()
                .find(|header| header.field.equiv(name))
                .map(|header| header.value.as_str())
        };
        // A site that points its own name at this machine still sends that name.
        let host = header("Host")?;
        let is_local = ["127.0.0.1", "localhost"].iter().any(|name| host == format!("{name}:{}", self.port));
        let is_own = header("Origin").is_none_or(|origin| origin.strip_prefix("http://") == Some(host));
        let (token, path) = request.url().split('?').next()?.strip_prefix('/')?.split_once('/')?;
        (is_local && is_own && token == self.token).then(|| path.to_owned())
    }

    fn call(&self, request: &mut Request) -> Reply {
        if request.body_length().is_none_or(|length| length > MAX_REQUEST_BYTES) {
            return refusal(413, &format!("A request may hold at most {} MiB.", MAX_REQUEST_BYTES >> 20));
        }
        let body = io::BufReader::new(request.as_reader().take(MAX_REQUEST_BYTES as u64));
        let answer = match serde_json::from_reader(body).map(|call| self.workbench.answer(call)) {
            Ok(Ok(value)) => json!({ "value": value }),
            Ok(Err(failure)) => json!({ "refusal": failure.to_string() }),
            Err(error) => return refusal(400, &format!("The request cannot be read: {error}")),
        };
        reply(200, "application/json", answer.to_string(), "sandbox")
    }

    fn policy(&self) -> String {
        let scripts = format!("script-src 'self' 'nonce-{}'", self.token);
        format!("default-src 'self'; {scripts}; img-src data:; base-uri 'none'; frame-ancestors 'none'")
    }
}

fn refusal(status: u16, reason: &str) -> Reply {
    reply(status, "text/plain", reason.to_owned(), "sandbox")
}

fn reply(status: u16, kind: &str, body: String, policy: &str) -> Reply {
    let headers = [
        ("Content-Type", &*format!("{kind}; charset=utf-8")),
        ("Content-Security-Policy", policy),
        ("Cache-Control", "no-store"),
        ("Referrer-Policy", "same-origin"),
        ("X-Content-Type-Options", "nosniff"),
    ]
    .map(|(name, value)| Header::from_bytes(name, value).expect("the headers are ASCII"));
    headers.into_iter().fold(Response::from_data(body).with_status_code(status), Response::with_header)
}
