//! Shows that a running `connect4 web` serves its page.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

/// Reads a server's `output` up to its address, and fetches the page from there.
pub fn check_page(output: impl Read) -> Result<()> {
    let mut printed = String::new();
    for line in BufReader::new(output).lines() {
        let line = line?;
        if let Some((_, rest)) = line.split_once("http://127.0.0.1:") {
            let digits = rest.split(|own: char| !own.is_ascii_digit()).next().unwrap_or_default();
            let page = fetch(digits.parse()?).context("the server does not answer")?;
            ensure!(
                page.starts_with("HTTP/1.0 200") && page.contains("<html"),
                "it served:\n{page}"
            );
            return Ok(());
        }
        printed += &format!("{line}\n");
    }
    bail!("the server printed no address, but:\n{printed}")
}

fn fetch(port: u16) -> Result<String> {
    let address = format!("127.0.0.1:{port}");
    exchange(&address, &format!("GET / HTTP/1.0\r\nHost: {address}\r\n\r\n"))
}

/// Sends a request of HTTP/1.0, and gives the whole reply.
pub fn exchange(address: &str, request: &str) -> Result<String> {
    let (mut stream, mut reply) = (TcpStream::connect(address)?, String::new());
    stream.set_read_timeout(Some(Duration::from_secs(60)))?;
    stream.write_all(request.as_bytes())?;
    stream.read_to_string(&mut reply)?;
    Ok(reply)
}
