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
struct Census {
    total: usize,
    by_address: HashMap<IpAddr, usize>,
}

/// One connection's place in the census, until it is dropped.
pub(crate) struct Pass {
    census: Arc<Mutex<Census>>,
    address: IpAddr,
}

impl Pass {
    fn issue(census: &Arc<Mutex<Census>>, address: IpAddr, config: &Config) -> Option<Self> {
        let address = match address.to_canonical() {
            // One household has a whole /64.
            IpAddr::V6(it) if !it.is_loopback() => Ipv6Addr::from_bits(it.to_bits() >> 64 << 64).into(),
            address => address,
        };
        let counts = &mut *locked(census);
        let own = counts.by_address.get(&address).copied().unwrap_or(0);
        if counts.total >= config.max_connections || own >= config.max_per_address && !address.is_loopback() {
            return None;
        }
        counts.total += 1;
        counts.by_address.insert(address, own + 1);
        Some(Self { census: census.clone(), address })
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        let counts = &mut *locked(&self.census);
        counts.total -= 1;
        if let Some(own @ 2..) = counts.by_address.remove(&self.address) {
            counts.by_address.insert(self.address, own - 1);
        }
    }
}

pub(crate) async fn keep(listener: TcpListener, router: Router, config: Config) {
    let census = Arc::default();
    loop {
        match listener.accept().await {
            Ok((stream, from)) => {
                if let Some(pass) = Pass::issue(&census, from.ip(), &config) {
                    tokio::spawn(serve(stream, Arc::new(pass), router.clone()));
                }
            }
            // Out of files, most likely. Some will be closed soon.
            Err(_) => tokio::time::sleep(Duration::from_millis(50)).await,
        }
    }
}

async fn serve(stream: TcpStream, pass: Arc<Pass>, router: Router) {
    // Without it the connection is only slower.
    let _ = stream.set_nodelay(true);
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: Request<_>| {
        request.extensions_mut().insert(pass.clone());
        router.call(request)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEADER_TIMEOUT)
        .max_buf_size(MAX_HEADER_BYTES)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    // A client's failures are its own affair.
    let _ = tokio::time::timeout(HTTP_LIFETIME, connection).await;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_address_cannot_take_every_connection() {
        let (census, config) = (Arc::default(), Config { max_per_address: 1, ..Config::default() });
        let issue = |address: &str| Pass::issue(&census, address.parse().unwrap(), &config);
        let held = ["192.0.2.1", "192.0.2.2", "2001:db8::1", "127.0.0.1", "127.0.0.1"].map(issue);
        assert!(held.iter().all(Option::is_some));
        assert!(["192.0.2.1", "::ffff:192.0.2.1", "2001:db8::2"].map(issue).iter().all(Option::is_none));
        drop(held);
        assert!(issue("192.0.2.1").is_some());
        assert!(locked(&census).by_address.is_empty());
    }
}
