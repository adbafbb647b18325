//! Servers as processes, and just enough HTTP to load them without taking their processor time.

use std::io::BufRead;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

/// Dropping it is `kill -9`.
pub struct Process {
    child: Child,
    pub host: String,
}

impl Process {
    pub fn start(command: &mut Command) -> Result<Self> {
        let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let (mut process, mut line) = (Self { child, host: String::new() }, String::new());
        std::io::BufReader::new(process.child.stdout.take().context("no output")?)
            .read_line(&mut line)?;
        let (_, host) = line.split_once("http://").context("the server printed no address")?;
        process.host = host.trim().trim_end_matches('/').into();
        Ok(process)
    }

    /// The most memory that it has held, as Linux tells it.
    pub fn peak_mb(&self) -> Result<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id()))?;
        let peak =
            status.lines().find_map(|line| line.strip_prefix("VmHWM:")).context("no peak")?;
        Ok(peak.trim().trim_end_matches(" kB").parse::<f64>()? / 1024.0)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

pub struct Connection(BufReader<TcpStream>);

impl Connection {
    pub async fn open(host: &str) -> Result<Self> {
        let stream = TcpStream::connect(host).await?;
        stream.set_nodelay(true)?;
        Ok(Self(BufReader::with_capacity(2048, stream)))
    }

    /// Opens the stream of events at `path`.
    pub async fn stream(host: &str, path: &str, token: &str) -> Result<Self> {
        let mut stream = Self::open(host).await?;
        stream.send(&format!("GET {path}"), token, "").await?;
        ensure!(stream.line().await?.contains("200"), "a stream was refused");
        Ok(stream)
    }

    /// `target` is a method and a path.
    pub async fn send(&mut self, target: &str, token: &str, body: &str) -> Result<()> {
        let bearer = if token.is_empty() {
            String::new()
        } else {
            format!("Authorization: Bearer {token}\r\n")
        };
        let head = format!(
            "{target} HTTP/1.1\r\nHost: load\r\nContent-Type: application/json\r\n{bearer}"
        );
        Ok(self
            .0
            .write_all(format!("{head}Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes())
            .await?)
    }

    pub async fn line(&mut self) -> Result<String> {
        let mut line = String::new();
        ensure!(self.0.read_line(&mut line).await? > 0, "the server closed the connection");
        Ok(line)
    }

    /// Any answer but a success is an error.
    pub async fn call(&mut self, target: &str, token: &str, body: &str) -> Result<Value> {
        self.send(target, token, body).await?;
        let (status, mut length) = (self.line().await?, 0);
        loop {
            match self.line().await?.trim_end().split_once(": ") {
                Some(("content-length", value)) => length = value.parse()?,
                Some(_) => {}
                None => break,
            }
        }
        let mut answer = vec![0; length];
        self.0.read_exact(&mut answer).await?;
        ensure!(status.starts_with("HTTP/1.1 20"), "{status}{}", String::from_utf8_lossy(&answer));
        Ok(serde_json::from_slice(&answer)?)
    }
}
