//! WebSockets for the desktop. Each has a thread, so that it answers the relay while the game is in a menu.

use std::error::Error;
use std::net::{SocketAddr, ToSocketAddrs};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender, TryRecvError};
use std::time::{Duration, Instant};
use std::{io, thread};

use mio::{Events, Interest, Poll, Token, Waker, net::TcpStream};
use tungstenite::{
    ClientHandshake, HandshakeError, Message, WebSocket, handshake::MidHandshake, protocol::WebSocketConfig,
    stream::MaybeTlsStream,
};

use crate::{Dialer, Heard, Socket, wire::MAX_MESSAGE};

/// How long one of a server's addresses may be silent before the next is tried beside it.
const HEAD_START: Duration = Duration::from_millis(250);
/// How long a dropped socket may hold up its owner, to send what is queued before the program ends.
const CLOSE_TIMEOUT: Duration = Duration::from_millis(200);
/// Beyond this many unread messages, the socket stops reading.
const MAX_UNREAD: usize = 4096;

type Failure = Box<dyn Error>;
type Stream = WebSocket<MaybeTlsStream<TcpStream>>;
type Resolver = Box<dyn FnOnce(&str, u16) -> io::Result<Vec<SocketAddr>> + Send>;
type Received = Result<(Vec<u8>, Instant), String>;

/// Dials `ws` addresses, and `wss` ones with the certificates that the system trusts.
#[derive(Debug, Clone, Copy, Default)]
pub struct NativeDialer;

impl Dialer for NativeDialer {
    fn dial(&self, url: &str) -> Box<dyn Socket> {
        Self::dial_by(url, Box::new(|host, port| Ok((host, port).to_socket_addrs()?.collect())))
    }
}

impl NativeDialer {
    /// Dials these addresses, in place of those that the name in `url` has.
    pub fn dial_addresses(url: &str, addresses: Vec<SocketAddr>) -> Box<dyn Socket> {
        Self::dial_by(url, Box::new(|_, _| Ok(addresses)))
    }

    fn dial_by(url: &str, resolve: Resolver) -> Box<dyn Socket> {
        let (to_owner, incoming) = mpsc::sync_channel(MAX_UNREAD);
        let (outgoing, from_owner) = mpsc::channel();
        let url = url.to_owned();
        let news = to_owner.clone();
        let waker = Poll::new().and_then(|poll| {
            let waker = Arc::new(Waker::new(poll.registry(), Token(0))?);
            let mut worker =
                Worker { poll, events: Events::with_capacity(4), news, from_owner, _waker: waker.clone() };
            thread::Builder::new().name("socket".into()).spawn(move || {
                if let Err(failure) = worker.connect(&url, resolve).and_then(|stream| worker.carry(stream)) {
                    let _ = worker.news.send(Err(describe(&*failure)));
                }
            })?;
            Ok(waker)
        });
        let waker = waker.inspect_err(|error| drop(to_owner.send(Err(describe(error))))).ok();
        Box::new(NativeSocket { incoming, outgoing: Some(outgoing), waker, is_open: false })
    }
}

fn describe(failure: &(dyn Error + 'static)) -> String {
    match failure.downcast_ref() {
        Some(tungstenite::Error::Io(error)) => describe(error),
        Some(tungstenite::Error::Http(reply)) => {
            format!("it answered {}, and not as a relay", reply.status())
        }
        _ => failure.to_string().split(" (os error").next().unwrap_or_default().into(),
    }
}

struct NativeSocket {
    incoming: Receiver<Received>,
    outgoing: Option<Sender<Vec<u8>>>,
    waker: Option<Arc<Waker>>,
    is_open: bool,
}

impl NativeSocket {
    fn wake(&self) {
        // If the thread is gone, `receive` tells why.
        let _ = self.waker.as_deref().map(Waker::wake);
    }
}

impl Socket for NativeSocket {
    fn send(&mut self, message: Vec<u8>) {
        if self.outgoing.as_ref().is_some_and(|outgoing| outgoing.send(message).is_ok()) {
            self.wake();
        }
    }

    fn receive(&mut self) -> Option<Heard> {
        let news = self.incoming.try_recv().ok()?;
        self.is_open = news.is_ok();
        Some(news.map_or_else(Heard::Closed, |(bytes, at)| Heard::Message { bytes, waited: at.elapsed() }))
    }
}

impl Drop for NativeSocket {
    fn drop(&mut self) {
        self.outgoing = None;
        self.wake();
        let deadline = Instant::now() + CLOSE_TIMEOUT;
        while let Some(left) = deadline.checked_duration_since(Instant::now()).filter(|_| self.is_open)
            && self.incoming.recv_timeout(left).is_ok()
        {}
    }
}

struct Worker {
    poll: Poll,
    events: Events,
    news: SyncSender<Received>,
    from_owner: Receiver<Vec<u8>>,
    /// A wake-up is lost if its waker is dropped first.
    _waker: Arc<Waker>,
}

impl Worker {
    fn connect(&mut self, url: &str, resolve: Resolver) -> Result<Stream, Failure> {
        let uri: http::Uri = url.parse()?;
        let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
        let port = uri.port_u16().unwrap_or(if url.starts_with("wss:") { 443 } else { 80 });
        let mut addresses = resolve(host, port)?.into_iter();
        let (mut attempts, mut next) = (Vec::new(), Instant::now());
        let mut failure: Failure = "the name has no address".into();
        // Each address has a head start on the next, and the first to answer as a WebSocket is taken.
        while self.from_owner.try_recv() != Err(TryRecvError::Disconnected) {
            if (attempts.is_empty() || next <= Instant::now())
                && let Some(address) = addresses.next()
            {
                next = Instant::now() + HEAD_START;
                self.begin(address).map_or_else(|error| failure = error.into(), |it| attempts.push(it));
            }
            for attempt in std::mem::take(&mut attempts) {
                match attempt.go_on(url) {
                    Ok(Attempt::Open(stream)) => return Ok(*stream),
                    Ok(attempt) => attempts.push(attempt),
                    Err(error) => failure = error,
                }
            }
            match (attempts.is_empty(), addresses.len()) {
                (true, 0) => return Err(failure),
                (true, _) => {}
                (false, left) => {
                    self.wait((left > 0).then(|| next.saturating_duration_since(Instant::now())))?
                }
            }
        }
        Err("it was given up".into())
    }

    fn begin(&self, address: SocketAddr) -> io::Result<Attempt> {
        let mut stream = TcpStream::connect(address)?;
        self.poll.registry().register(&mut stream, Token(1), Interest::READABLE | Interest::WRITABLE)?;
        Ok(Attempt::Connecting(stream))
    }

    fn carry(&mut self, mut stream: Stream) -> Result<(), Failure> {
        let mut closing = None;
        while closing.is_none_or(|since: Instant| since.elapsed() < CLOSE_TIMEOUT) {
            while closing.is_none() {
                match self.from_owner.try_recv() {
                    Ok(message) => unless_blocked(stream.write(Message::binary(message)))?,
                    Err(TryRecvError::Empty) => break,
                    // Reading on until the relay closes keeps a reset from wiping out what was sent last.
                    Err(TryRecvError::Disconnected) => {
                        closing = Some(Instant::now());
                        unless_blocked(stream.close(None))?
                    }
                };
            }
            unless_blocked(stream.flush())?;
            while let Some(message) = unless_blocked(stream.read())? {
                if let Message::Binary(bytes) = message {
                    self.news.send(Ok((bytes.into(), Instant::now())))?;
                }
            }
            self.wait(closing.map(|_| CLOSE_TIMEOUT))?;
        }
        Ok(())
    }

    fn wait(&mut self, timeout: Option<Duration>) -> io::Result<()> {
        match self.poll.poll(&mut self.events, timeout) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => Ok(()),
            outcome => outcome,
        }
    }
}

fn unless_blocked<T>(outcome: tungstenite::Result<T>) -> tungstenite::Result<Option<T>> {
    match outcome {
        Err(tungstenite::Error::Io(error)) if error.kind() == io::ErrorKind::WouldBlock => Ok(None),
        outcome => outcome.map(Some),
    }
}

/// A connection to one of a server's addresses.
enum Attempt {
    Connecting(TcpStream),
    Greeting(Box<MidHandshake<ClientHandshake<MaybeTlsStream<TcpStream>>>>),
    Open(Box<Stream>),
}

impl Attempt {
    /// Goes as far as it can without waiting.
    fn go_on(self, url: &str) -> Result<Self, Failure> {
        let outcome = match self {
            Self::Connecting(stream) => {
                if let Some(error) = stream.take_error()? {
                    return Err(error.into());
                } else if stream.peer_addr().is_err() {
                    return Ok(Self::Connecting(stream));
                }
                stream.set_nodelay(true)?;
                let config = WebSocketConfig::default()
                    .read_buffer_size(MAX_MESSAGE)
                    .max_message_size(Some(MAX_MESSAGE))
                    .max_frame_size(Some(MAX_MESSAGE));
                tungstenite::client_tls_with_config(url, stream, Some(config), None)
            }
            Self::Greeting(handshake) => handshake.handshake(),
            Self::Open(_) => return Ok(self),
        };
        match outcome {
            Ok((stream, _)) => Ok(Self::Open(Box::new(stream))),
            Err(HandshakeError::Interrupted(handshake)) => Ok(Self::Greeting(Box::new(handshake))),
            Err(HandshakeError::Failure(error)) => Err(error.into()),
        }
    }
}
