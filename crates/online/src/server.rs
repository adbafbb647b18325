//! The server of `connect4 serve`.

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use connect4_web::Engine;

use crate::gate::Gate;
use crate::page::PageApi;
use crate::rooms::Rooms;
use crate::workers::Workers;
use crate::{Limits, Store, connections, routes};

const TIDYING_INTERVAL: Duration = Duration::from_secs(60);

pub struct Options {
    pub limits: Limits,
    /// What links start with, ending in a slash.
    pub public_url: Option<String>,
    /// The address under which other devices reach this one, for a request from this one.
    pub own_url: String,
    pub trusts_proxy: bool,
}

pub struct Server {
    pub(crate) options: Options,
    pub(crate) rooms: Rooms,
    pub(crate) gate: Arc<Gate>,
    pub(crate) page: PageApi,
}

impl Server {
    pub fn new(store: Store, engine: Engine, options: Options) -> Self {
        let limits = options.limits;
        let most_waiting = limits.per_address.map(|own| own.waiting);
        let searches = Workers::start(limits.search_threads.get(), most_waiting, true);
        let page = PageApi::new(engine, searches, most_waiting, limits.upload_size);
        Self { options, rooms: Rooms::new(store, limits), gate: Gate::new(limits), page }
    }

    /// Serves until `interrupted` is set.
    pub fn run(self, listener: TcpListener, interrupted: &AtomicBool) -> io::Result<()> {
        let server = Arc::new(self);
        connections::run(listener, routes::router(Arc::clone(&server)), interrupted, async move {
            server.rooms.sweep().await;
            let gate = Arc::clone(&server.gate);
            tokio::spawn(async move { server.rooms.keep().await });
            tokio::spawn(async move {
                loop {
                    tokio::time::sleep(TIDYING_INTERVAL).await;
                    gate.tidy();
                }
            });
        })
    }
}
