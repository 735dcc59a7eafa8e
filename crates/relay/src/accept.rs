//! Accepts connections, within the limits.

use std::{
    collections::HashMap,
    net::{IpAddr, Ipv6Addr},
    sync::{Arc, Mutex},
    time::Duration,
};

use axum::Router;
use hyper::{
    Request,
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::net::{TcpListener, TcpStream};

use crate::{Config, rooms::locked};

const HEADER_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_HEADER_BYTES: usize = 32 * 1024;
/// How long a connection may last without becoming a WebSocket.
const HTTP_LIFETIME: Duration = Duration::from_secs(300);

#[derive(Default)]
struct ConnectionCounts {
    total: usize,
    by_address: HashMap<IpAddr, usize>,
}

/// Counts one connection against the limits, until it is dropped.
pub(crate) struct Permit {
    counts: Arc<Mutex<ConnectionCounts>>,
    address: IpAddr,
}

impl Permit {
    fn issue(shared: &Arc<Mutex<ConnectionCounts>>, address: IpAddr, config: &Config) -> Option<Self> {
        let address = match address.to_canonical() {
            // One household has a whole /64.
            IpAddr::V6(it) if !it.is_loopback() => Ipv6Addr::from_bits(it.to_bits() >> 64 << 64).into(),
            address => address,
        };
        let counts = &mut *locked(shared);
        let own = counts.by_address.get(&address).copied().unwrap_or(0);
        if counts.total >= config.max_connections || own >= config.max_per_address && !address.is_loopback() {
            return None;
        }
        counts.total += 1;
        counts.by_address.insert(address, own + 1);
        Some(Self { counts: shared.clone(), address })
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let counts = &mut *locked(&self.counts);
        counts.total -= 1;
        if let Some(own @ 2..) = counts.by_address.remove(&self.address) {
            counts.by_address.insert(self.address, own - 1);
        }
    }
}

pub(crate) async fn run(listener: TcpListener, router: Router, config: Config) {
    let counts = Arc::default();
    loop {
        match listener.accept().await {
            Ok((stream, from)) => {
                if let Some(permit) = Permit::issue(&counts, from.ip(), &config) {
                    tokio::spawn(serve(stream, Arc::new(permit), router.clone()));
                }
            }
            // The likely cause is the limit on open files, which eases as connections close.
            Err(_) => tokio::time::sleep(Duration::from_millis(50)).await,
        }
    }
}

async fn serve(stream: TcpStream, permit: Arc<Permit>, router: Router) {
    // If this fails, the connection is only slower.
    let _ = stream.set_nodelay(true);
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: Request<_>| {
        request.extensions_mut().insert(permit.clone());
        router.call(request)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEADER_TIMEOUT)
        .max_buf_size(MAX_HEADER_BYTES)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    // A failed or overdue connection is just closed: the relay keeps no log.
    let _ = tokio::time::timeout(HTTP_LIFETIME, connection).await;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_address_cannot_take_every_connection() {
        let counts = Arc::default();
        let config = Config { max_per_address: 1, ..Config::default() };
        let issue = |address: &str| Permit::issue(&counts, address.parse().unwrap(), &config);
        let held = ["192.0.2.1", "192.0.2.2", "2001:db8::1", "127.0.0.1", "127.0.0.1"].map(issue);
        assert!(held.iter().all(Option::is_some));
        assert!(["192.0.2.1", "::ffff:192.0.2.1", "2001:db8::2"].map(issue).iter().all(Option::is_none));
        drop(held);
        assert!(issue("192.0.2.1").is_some());
        assert!(locked(&counts).by_address.is_empty());
    }
}
