//! Counts connections against the limits, in all and by address.

use std::{
    collections::HashMap,
    net::{IpAddr, Ipv6Addr, SocketAddr},
    sync::{Arc, Mutex},
};

use axum::http::HeaderMap;

use crate::{Config, rooms::locked};

/// What is counted: every connection, or those of one address.
type Counted = Option<IpAddr>;
type Counts = Arc<Mutex<HashMap<Counted, usize>>>;

/// Counts a connection, until the last clone is dropped.
#[derive(Clone, Default)]
pub(crate) struct Permits(Vec<Arc<Permit>>);

struct Permit {
    counts: Counts,
    counted: Counted,
}

impl Drop for Permit {
    fn drop(&mut self) {
        let counts = &mut *locked(&self.counts);
        if let Some(count @ 2..) = counts.remove(&self.counted) {
            counts.insert(self.counted, count - 1);
        }
    }
}

pub(crate) struct Gate {
    counts: Counts,
    config: Config,
}

impl Gate {
    pub(crate) fn new(config: Config) -> Self {
        Self { counts: Counts::default(), config }
    }

    /// Lets a connection in, if there is room for it.
    pub(crate) fn connection(&self, from: IpAddr) -> Option<Permits> {
        let permits = self.add(Permits::default(), None, self.config.max_connections)?;
        let is_exempt = from.to_canonical().is_loopback() || self.is_proxy(from);
        if is_exempt { Some(permits) } else { self.add_address(permits, from) }
    }

    /// Lets a request in. A proxy's connection may carry those of many clients, so each is counted by itself.
    pub(crate) fn request(&self, permits: Permits, from: IpAddr, headers: &HeaderMap) -> Option<Permits> {
        // Only the last entry is the proxy's own: those before it are whatever the client sent.
        let forwarded = headers.get_all("x-forwarded-for").iter().next_back().filter(|_| self.is_proxy(from));
        let Some(forwarded) = forwarded else { return Some(permits) };
        let last =
            str::from_utf8(forwarded.as_bytes().rsplit(|&it| it == b',').next()?).unwrap_or_default().trim();
        // Clients whom the proxy cannot name share its own allowance.
        let client = last.parse().or_else(|_| last.parse().map(|it: SocketAddr| it.ip())).unwrap_or(from);
        self.add_address(permits, client)
    }

    fn is_proxy(&self, address: IpAddr) -> bool {
        self.config.proxies.iter().any(|proxy| proxy.to_canonical() == address.to_canonical())
    }

    fn add_address(&self, permits: Permits, address: IpAddr) -> Option<Permits> {
        let address = match address.to_canonical() {
            // One household has a whole /64.
            IpAddr::V6(it) => Ipv6Addr::from_bits(it.to_bits() >> 64 << 64).into(),
            address => address,
        };
        self.add(permits, Some(address), self.config.max_per_address)
    }

    fn add(&self, mut permits: Permits, counted: Counted, most: usize) -> Option<Permits> {
        let mut counts = locked(&self.counts);
        let count = counts.get(&counted).copied().unwrap_or(0);
        let has_room = count < most;
        counts.extend(has_room.then_some((counted, count + 1)));
        // Dropping a permit takes the lock.
        drop(counts);
        permits.0.extend(has_room.then(|| Arc::new(Permit { counts: self.counts.clone(), counted })));
        has_room.then_some(permits)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_address_cannot_take_every_connection() {
        let gate = Gate::new(Config { max_per_address: 1, ..Config::default() });
        let issue = |address: &str| gate.connection(address.parse().unwrap());
        let held = ["192.0.2.1", "192.0.2.2", "2001:db8::1", "127.0.0.1", "127.0.0.1"].map(issue);
        assert!(held.iter().all(Option::is_some));
        assert!(["192.0.2.1", "::ffff:192.0.2.1", "2001:db8::2"].map(issue).iter().all(Option::is_none));
        drop(held);
        assert!(issue("192.0.2.1").is_some());
        assert!(locked(&gate.counts).is_empty());
    }
}
