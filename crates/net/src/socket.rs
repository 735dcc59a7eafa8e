//! What a room needs of the network.

use std::time::Duration;

/// Opens WebSockets.
pub trait Dialer {
    /// Begins to connect to a `ws://` or `wss://` address, and returns at once. A failure is reported by
    /// the socket, as [`Heard::Closed`].
    fn dial(&self, url: &str) -> Box<dyn Socket>;
}

/// A WebSocket that never blocks. Dropping it sends what is queued, and closes it.
pub trait Socket {
    /// Queues a binary message. None is queued before the first message has been received.
    fn send(&mut self, message: Vec<u8>);

    /// The oldest news that has not been taken.
    fn receive(&mut self) -> Option<Heard>;
}

/// News from a [`Socket`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Heard {
    /// A binary message.
    Message {
        /// Its content.
        bytes: Vec<u8>,
        /// How long ago it arrived, or zero if that is unknown. It keeps the ping exact.
        waited: Duration,
    },
    /// The connection failed or ended, for this reason.
    Closed(String),
}
