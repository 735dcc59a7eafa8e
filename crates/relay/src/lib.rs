//! Part of the `stackwell` program, and not a library: anything here may change in any release.
//!
//! The whole server: the room relay over WebSocket, `/health`, and a site from a folder.
//!
//! It passes messages between the members of a room in one order, without reading them, and keeps nothing of any game.
//!
//! ```
//! use stackwell_relay::{Config, Relay};
//!
//! let mut config = Config::default();
//! config.address.set_port(0); // Any that is free.
//! let relay = Relay::start(config)?;
//! assert!(relay.address().ip().is_loopback());
//! # Ok::<(), std::io::Error>(())
//! ```
#![deny(missing_docs)]

mod accept;
mod member;
mod permit;
mod rate_limit;
mod rooms;
mod site;

use std::{
    io,
    net::{IpAddr, Ipv4Addr, SocketAddr},
    path::PathBuf,
    sync::Arc,
};

use axum::{Router, routing::get};
use stackwell_net::DEFAULT_PORT;
use tokio::{net::TcpSocket, runtime::Runtime};

/// Connections that may wait to be accepted.
const BACKLOG: u32 = 1024;

/// How to run a relay. The default listens on loopback only.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Config {
    /// Where to listen.
    pub address: SocketAddr,
    /// The folder to serve as a site.
    pub site: Option<PathBuf>,
    /// The most rooms at once.
    pub max_rooms: usize,
    /// The most connections at once, of any kind.
    pub max_connections: usize,
    /// The most connections from one address. Loopback and the proxies are exempt.
    pub max_per_address: usize,
    /// The addresses of proxies, whose `X-Forwarded-For` header is believed to end with their client's address.
    pub proxies: Vec<IpAddr>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            address: (Ipv4Addr::LOCALHOST, DEFAULT_PORT).into(),
            site: None,
            max_rooms: 1000,
            max_connections: 4000,
            max_per_address: 64,
            proxies: Vec::new(),
        }
    }
}

/// A running relay, on threads of its own. Dropping it stops it.
pub struct Relay {
    address: SocketAddr,
    _runtime: Runtime,
}

impl Relay {
    /// Starts listening. The error is a message for the person who runs it.
    pub fn start(config: Config) -> io::Result<Self> {
        let rooms = Arc::new(rooms::Rooms::new(config.max_rooms));
        let router = Router::new()
            .route("/health", get(async || "ok\n"))
            .route("/room/{shard}", get(member::upgrade))
            .with_state(rooms.clone())
            .merge(site::router(config.site.as_deref())?);
        // The usual limit of 1,024 open files is below `max_connections`, so it is raised as far as it can be.
        #[cfg(unix)]
        let _ = rlimit::increase_nofile_limit(
            (config.max_connections as u64).saturating_mul(2).saturating_add(64),
        );

        let runtime = tokio::runtime::Builder::new_multi_thread().enable_all().build()?;
        let listener = runtime.block_on(async {
            let socket = if config.address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
            // Reuse allows a quick restart, but on Windows it would let two relays share a port.
            socket.set_reuseaddr(cfg!(unix))?;
            socket.bind(config.address)?;
            socket.listen(BACKLOG)
        });
        let listener =
            listener.map_err(|error| explained(format!("cannot listen on {}", config.address), &error))?;
        let address = listener.local_addr()?;
        runtime.spawn(async move { rooms.sweep().await });
        runtime.spawn(accept::run(listener, router, config));
        Ok(Self { address, _runtime: runtime })
    }

    /// The address that it listens on.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The address to give to others. For a relay on every interface, that is the machine's address on its
    /// local network, as the system lists it: nothing is sent to find it.
    pub fn public_address(&self) -> SocketAddr {
        if !self.address.ip().is_unspecified() {
            return self.address;
        }
        let interfaces =
            if_addrs::get_if_addrs().unwrap_or_default().into_iter().filter(|it| it.is_oper_up());
        let addresses = interfaces.filter_map(|interface| match interface.ip() {
            IpAddr::V4(address) => Some(address),
            IpAddr::V6(_) => None,
        });
        // Homes mostly use 192.168/16, and containers' bridges 172.16/12.
        let unlikeliness = |it: &Ipv4Addr| {
            let [first, ..] = it.octets();
            (it.is_loopback(), it.is_link_local(), !it.is_private(), first != 192, first != 10)
        };
        (addresses.min_by_key(unlikeliness).unwrap_or(Ipv4Addr::LOCALHOST), self.address.port()).into()
    }
}

fn explained(what: String, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{what}: {error}"))
}
