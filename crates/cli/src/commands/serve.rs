use std::io::{self, ErrorKind, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener, ToSocketAddrs};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use connect4_engine::solver::SolverOptions;
use connect4_engine::spec::parse_duration;
use connect4_online::{Link, Options, Server, Store, StoreError};
use connect4_web::{Engine, RoomLinks, Settings};

use crate::options::{LimitOptions, parse_size};
use crate::{exit, interrupt, output};

const USUAL_PORT: u16 = 4445;

/// Let people play each other from their own devices
///
/// It serves the page of `connect4 web` to the whole network, with rooms: whoever presses "Play a
/// friend" gets a link to send. It also runs tournaments, and has a lobby with a ladder. Rooms and
/// tournaments outlast a restart.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The address and the port to listen on, or only one of them; port 0 takes any
    /// [default: 0.0.0.0:4445, or with --trust-proxy 127.0.0.1:4445]
    #[arg(long, value_name = "ADDRESS", value_parser = parse_address)]
    listen: Option<Listen>,
    /// The folder that keeps the rooms
    #[arg(long, value_name = "FOLDER", default_value = "connect4-rooms")]
    data: PathBuf,
    /// What links start with, where people reach the server under another address
    #[arg(long, value_name = "URL")]
    public_url: Option<Link>,
    /// Believe the X-Forwarded headers, and listen only for a proxy on this computer unless --listen has an address
    #[arg(long)]
    trust_proxy: bool,
    /// Offer no lobby, quick matches or ladder; rooms and tournaments still work by their links
    #[arg(long)]
    no_lobby: bool,
    /// The longest that any search for the page may take
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = parse_duration, help_heading = "Limits")]
    timeout: Duration,
    /// Size of the table behind analysis and reviews, such as 512MB
    #[arg(long, value_name = "SIZE", default_value = "64MB", value_parser = parse_size, help_heading = "Limits")]
    memory: usize,
    #[command(flatten)]
    limits: LimitOptions,
}

const EXAMPLES: &str = "\
Examples:
  connect4 serve                             For the people on your network
  connect4 serve --listen 127.0.0.1:0 --trust-proxy --public-url https://example.org/c4/";

#[derive(Clone, Copy)]
enum Listen {
    Port(u16),
    At(SocketAddr),
}

fn parse_address(text: &str) -> Result<Listen, String> {
    let port_alone = text.strip_prefix(':').unwrap_or(text).parse().map(Listen::Port);
    let address_alone = || text.parse().ok().map(|address| SocketAddr::new(address, USUAL_PORT));
    let whole = || text.to_socket_addrs().ok()?.next();
    port_alone
        .ok()
        .or_else(|| address_alone().or_else(whole).map(Listen::At))
        .ok_or("write an address and a port, as in 0.0.0.0:4445".into())
}

fn socket_address(listen: Option<Listen>, trusts_proxy: bool) -> SocketAddr {
    // Whoever reaches a trusting server past its proxy can claim any address, and escape the limits.
    let usual = if trusts_proxy { Ipv4Addr::LOCALHOST } else { Ipv4Addr::UNSPECIFIED };
    match listen.unwrap_or(Listen::Port(USUAL_PORT)) {
        Listen::Port(port) => (usual, port).into(),
        Listen::At(address) => address,
    }
}

pub fn run(args: Args) -> Result<()> {
    let interrupted = interrupt::catch();
    let wanted = socket_address(args.listen, args.trust_proxy);
    let listener = TcpListener::bind(wanted).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => anyhow!("{wanted} is in use: name another port with --listen"),
        _ => anyhow!("cannot listen on {wanted}: {error}"),
    })?;
    let store = Store::open(&args.data, report).with_context(|| args.data.display().to_string())?;
    if let count @ 1.. = store.damaged_rooms {
        output::warning(format!(
            "the table damaged_rooms keeps what could not be read: {count} in all"
        ));
    }
    let mut limits = args.limits.limits();
    // Each stream is an open file, and some files must be left for everything else.
    if let Ok(files) = rlimit::increase_nofile_limit(u64::MAX) {
        let room = usize::try_from(files - files / 8).unwrap_or(usize::MAX);
        if cfg!(unix) && room < limits.streams {
            output::warning(format!(
                "the system allows {files} open files, so {room} streams at most"
            ));
            limits.streams = room;
        }
    }

    let (bound, public_url) = (listener.local_addr()?, args.public_url.map(|link| link.server));
    let addresses = reachable_addresses(bound.ip());
    let url_of = |address: &IpAddr| format!("http://{}/", SocketAddr::new(*address, bound.port()));
    let (own_url, mut out) = (url_of(&addresses[0]), io::stdout());
    writeln!(out, "Serving at {own_url}")?;
    // Whoever started the server may have read only the first line.
    let _ =
        addresses[1..].iter().try_for_each(|address| writeln!(out, "Also at {}", url_of(address)));
    let _ = public_url.iter().try_for_each(|url| writeln!(out, "Links start with {url}"));
    output::note(format_args!(
        "the rooms are kept in {}; press Ctrl-C to stop",
        args.data.display()
    ));

    let rooms = Some(RoomLinks {
        is_public: public_url.is_some(),
        has_lobby: !args.no_lobby,
        url: public_url.clone().unwrap_or(own_url.clone()),
    });
    let solver = SolverOptions::new().with_memory(args.memory);
    let engine =
        Engine::new(Settings { time_limit: args.timeout, solver, rooms, ..Settings::default() });
    let options = Options {
        limits,
        public_url,
        own_url,
        trusts_proxy: args.trust_proxy,
        has_lobby: !args.no_lobby,
    };
    Server::new(store, engine, options).run(listener, interrupted)?;
    Err(exit::interrupted())
}

/// Never empty. The one that other devices are likeliest to reach comes first.
fn reachable_addresses(bound: IpAddr) -> Vec<IpAddr> {
    if !bound.is_unspecified() {
        return vec![bound];
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let mut addresses: Vec<Ipv4Addr> = (interfaces.iter())
        .filter_map(
            |interface| if let IpAddr::V4(address) = interface.ip() { Some(address) } else { None },
        )
        .filter(|address| !address.is_loopback() && !address.is_link_local())
        .collect();
    // Home routers hand out 192.168, and 172 is mostly a container's bridge.
    addresses
        .sort_by_key(|address| (address.octets()[..2] != [192, 168], address.octets()[0] == 172));
    addresses.into_iter().chain([Ipv4Addr::LOCALHOST]).map(IpAddr::V4).collect()
}

fn report(failure: Option<&StoreError>) {
    match failure {
        Some(error) => {
            output::warning(format!("moves are refused and the clocks stand, since {error}"))
        }
        None => output::note("moves are being stored again"),
    }
}

#[test]
fn a_server_that_trusts_a_proxy_is_local_unless_it_is_given_an_address() {
    for (listen, usual, trusting) in [
        (None, "0.0.0.0:4445", "127.0.0.1:4445"),
        (Some("80"), "0.0.0.0:80", "127.0.0.1:80"),
        (Some("::1"), "[::1]:4445", "[::1]:4445"),
        (Some("0.0.0.0"), "0.0.0.0:4445", "0.0.0.0:4445"),
        (Some("[::1]:80"), "[::1]:80", "[::1]:80"),
    ] {
        let listen = listen.map(|text| parse_address(text).unwrap());
        let addresses = [false, true].map(|trusts| socket_address(listen, trusts).to_string());
        assert_eq!(addresses, [usual, trusting]);
    }
}
