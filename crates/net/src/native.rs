//! WebSockets for the desktop. Each has a thread, so that it answers the relay while the game is in a menu.

use std::error::Error;
use std::net::{TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender, TryRecvError};
use std::time::{Duration, Instant};
use std::{io, thread};

use mio::{Events, Interest, Poll, Token, Waker};
use tungstenite::{
    HandshakeError, Message, WebSocket, client::IntoClientRequest, protocol::WebSocketConfig,
    stream::MaybeTlsStream,
};

use crate::{Dialer, Heard, Socket, wire::MAX_MESSAGE};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(4);
/// How long a dropped socket may hold up its owner, to send what is queued before the program ends.
const CLOSE_TIMEOUT: Duration = Duration::from_millis(200);
/// Beyond this many unread messages, the socket stops reading.
const MAX_UNREAD: usize = 4096;

type Failure = Box<dyn Error>;
type Stream = WebSocket<MaybeTlsStream<mio::net::TcpStream>>;
type Received = Result<(Vec<u8>, Instant), String>;

/// Dials `ws` addresses, and `wss` ones with the certificates that the system trusts.
#[derive(Debug, Clone, Copy, Default)]
pub struct NativeDialer;

impl Dialer for NativeDialer {
    fn dial(&self, url: &str) -> Box<dyn Socket> {
        let (to_owner, incoming) = mpsc::sync_channel(MAX_UNREAD);
        let (outgoing, from_owner) = mpsc::channel();
        let url = url.to_owned();
        let news = to_owner.clone();
        let waker = Poll::new().and_then(|poll| {
            let waker = Arc::new(Waker::new(poll.registry(), Token(0))?);
            let mut worker =
                Worker { poll, events: Events::with_capacity(4), news, from_owner, _waker: waker.clone() };
            thread::Builder::new().name("socket".into()).spawn(move || {
                if let Err(failure) = worker.connect(&url).and_then(|stream| worker.carry(stream)) {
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
    fn connect(&mut self, url: &str) -> Result<Stream, Failure> {
        let request = url.into_client_request()?;
        let host = request.uri().host().unwrap_or_default().trim_matches(['[', ']']);
        let port = request.uri().port_u16().unwrap_or(if url.starts_with("wss:") { 443 } else { 80 });
        let mut stream = Err(io::Error::other("the name has no address"));
        for address in (host, port).to_socket_addrs()? {
            stream = stream.or_else(|_| TcpStream::connect_timeout(&address, CONNECT_TIMEOUT));
        }
        let stream = stream?;
        stream.set_nodelay(true)?;
        stream.set_nonblocking(true)?;
        let mut stream = mio::net::TcpStream::from_std(stream);
        self.poll.registry().register(&mut stream, Token(1), Interest::READABLE | Interest::WRITABLE)?;
        let config = WebSocketConfig::default()
            .read_buffer_size(MAX_MESSAGE)
            .max_message_size(Some(MAX_MESSAGE))
            .max_frame_size(Some(MAX_MESSAGE));
        let mut attempt = tungstenite::client_tls_with_config(request, stream, Some(config), None);
        loop {
            attempt = match attempt {
                Ok((stream, _)) => return Ok(stream),
                Err(HandshakeError::Failure(error)) => return Err(error.into()),
                Err(_) if self.from_owner.try_recv() == Err(TryRecvError::Disconnected) => {
                    return Err("it was given up".into());
                }
                Err(HandshakeError::Interrupted(handshake)) => {
                    self.wait(None)?;
                    handshake.handshake()
                }
            };
        }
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
