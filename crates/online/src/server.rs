//! The server of `connect4 serve`.

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use axum::http::StatusCode;
use connect4_web::Engine;

use crate::api::Me;
use crate::failure::{Failure, Result};
use crate::gate::Gate;
use crate::hub::Hub;
use crate::lobby::Lobby;
use crate::page::PageApi;
use crate::people::{People, Person, Span};
use crate::rooms::{Rooms, Surroundings};
use crate::tournaments::Tournaments;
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
    pub has_lobby: bool,
}

pub struct Server {
    pub(crate) options: Options,
    pub(crate) around: Arc<Surroundings>,
    pub(crate) rooms: Arc<Rooms>,
    pub(crate) tournaments: Tournaments,
    lobby: Lobby,
    pub(crate) people: People,
    pub(crate) gate: Gate,
    pub(crate) page: PageApi,
    /// One thread draws the pictures of all previews.
    pub(crate) painter: Workers,
}

impl Server {
    pub fn new(store: Store, engine: Engine, options: Options) -> Self {
        let limits = options.limits;
        let most_waiting = limits.per_address.map(|own| own.waiting);
        let searches = Workers::start(limits.search_threads.get(), most_waiting, true);
        let page = PageApi::new(engine, searches, most_waiting, limits.upload_size);
        let around =
            Arc::new(Surroundings { hub: Hub::new(store.time.clone(), limits), store, limits });
        let rooms = Arc::new(Rooms::new(Arc::clone(&around)));
        Self {
            tournaments: Tournaments::new(Arc::clone(&around), Arc::clone(&rooms)),
            lobby: Lobby::new(Arc::clone(&around), Arc::clone(&rooms)),
            people: People::new(Arc::clone(&around)),
            gate: Gate::new(limits),
            painter: Workers::start(1, most_waiting, true),
            options,
            around,
            rooms,
            page,
        }
    }

    pub(crate) fn lobby(&self) -> Result<&Lobby> {
        let cause = "this server's owner has turned off the lobby and the ladder";
        let turned_off = || Failure::new(StatusCode::NOT_FOUND, "no-lobby", cause);
        self.options.has_lobby.then_some(&self.lobby).ok_or_else(turned_off)
    }

    /// Refuses a game that is to be `rated` or `public` on a server that has no place for that.
    pub(crate) fn check_wishes(&self, rated: Option<bool>, public: Option<bool>) -> Result<()> {
        if [rated, public].contains(&Some(true)) { self.lobby().map(drop) } else { Ok(()) }
    }

    pub(crate) async fn overview(&self, person: Person, span: Span) -> Result<Me> {
        let tournaments = self.tournaments.of_person(&person.id).await?;
        let seeks = self.lobby.seeks.of_person(&person.id).await;
        self.people.overview(person, span, tournaments, seeks).await
    }

    /// Serves until `interrupted` is set.
    pub fn run(self, listener: TcpListener, interrupted: &AtomicBool) -> io::Result<()> {
        // A proxy holds everybody's connections.
        let per_address = self.options.limits.per_address.filter(|_| !self.options.trusts_proxy);
        let most_connections = per_address.map(|own| own.connections);
        let server = Arc::new(self);
        let router = routes::router(Arc::clone(&server));
        connections::run(listener, router, most_connections, interrupted, async move {
            server.rooms.sweep().await;
            server.tournaments.sweep().await;
            server.rooms.forget_old_games().await;
            server.people.sweep().await;
            let keeper = Arc::clone(&server);
            tokio::spawn(async move { keeper.rooms.keep().await });
            let seeks = Arc::clone(&server.lobby.seeks);
            tokio::spawn(async move { seeks.keep().await });
            tokio::spawn(async move {
                loop {
                    tokio::time::sleep(TIDYING_INTERVAL).await;
                    server.gate.tidy();
                    server.around.hub.tidy();
                    server.tournaments.sweep().await;
                    server.people.sweep().await;
                }
            });
        })
    }
}
