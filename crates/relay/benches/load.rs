//! 100 rooms of eight at once on one relay, over loopback: the delay that it adds, and its memory.
//!
//! Each player sends its room a small packet on every fifth frame, as in a match of eight. The same packets are
//! first sent straight to one other player, to show what the machine and this program cost without a relay;
//! so reading eight times as many is counted against the relay. It runs in a process of its own. A number as an
//! argument sets the count of rooms, up to 250.

use std::{
    env, fs,
    io::{self, BufRead, BufReader},
    process::{Command, Stdio},
    time::Duration,
};

use futures_util::{SinkExt, StreamExt};
use stackwell_net::wire::{self, ALL, RELAY, Request, Ticket};
use stackwell_relay::{Config, Relay};
use tokio::{
    net::{TcpListener, TcpStream},
    time::{Instant, MissedTickBehavior, interval_at},
};
use tokio_tungstenite::{
    WebSocketStream, accept_async_with_config, client_async_with_config,
    tungstenite::{Message, protocol::WebSocketConfig},
};

const SEATS: u32 = 8;
const PERIOD: Duration = Duration::from_micros(5 * 16_667);
const WARM_UP: Duration = Duration::from_secs(2);
const MEASURED: Duration = Duration::from_secs(10);
/// How long the last packets have to arrive.
const LINGER: Duration = Duration::from_secs(1);
const PACKET_BYTES: usize = 128;

type Socket = WebSocketStream<TcpStream>;
type Outcome<T> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

fn main() -> Outcome<()> {
    if env::args().any(|argument| argument == "--relay") {
        let mut config = Config::default();
        config.address.set_port(0);
        let relay = Relay::start(config)?;
        println!("{}", relay.address());
        // It ends when the benchmark closes its input, or dies.
        io::stdin().read_line(&mut String::new())?;
        return Ok(());
    }
    let rooms = env::args().find_map(|argument| argument.parse().ok()).unwrap_or(100).clamp(1, 250);
    #[cfg(unix)]
    rlimit::increase_nofile_limit(4096)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    println!("{rooms} rooms of {SEATS}, 12 packets a second from each player, for {MEASURED:?}");
    let direct = runtime.block_on(async { measure("direct", direct(rooms).await?).await })?;

    let mut relay = Command::new(env::current_exe()?)
        .arg("--relay")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let address =
        BufReader::new(relay.stdout.take().ok_or("no pipe")?).lines().next().ok_or("no relay")??;
    let relayed = runtime.block_on(async { measure("relayed", relayed(rooms, &address).await?).await })?;
    println!("added at the 99th percentile: {:.2?} (target: under 5 ms)", relayed.saturating_sub(direct));
    let status = fs::read_to_string(format!("/proc/{}/status", relay.id())).unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("known only on Linux");
    println!("the relay's peak memory: {} (target: under 100 MB)", peak.trim());
    relay.wait()?;
    Ok(())
}

fn small_buffers() -> Option<WebSocketConfig> {
    Some(WebSocketConfig::default().read_buffer_size(2048))
}

async fn dial(address: &str, path: &str) -> Outcome<Socket> {
    let stream = TcpStream::connect(address).await?;
    stream.set_nodelay(true)?;
    Ok(client_async_with_config(format!("ws://{address}{path}"), stream, small_buffers()).await?.0)
}

async fn direct(rooms: u32) -> Outcome<Vec<Socket>> {
    let (listener, mut players) = (TcpListener::bind("127.0.0.1:0").await?, Vec::new());
    let address = listener.local_addr()?.to_string();
    for _ in 0..rooms * SEATS / 2 {
        let answer = async {
            let (stream, _) = listener.accept().await?;
            stream.set_nodelay(true)?;
            Ok(accept_async_with_config(stream, small_buffers()).await?)
        };
        players.extend(<[_; 2]>::from(tokio::try_join!(dial(&address, "/"), answer)?));
    }
    Ok(players)
}

async fn relayed(rooms: u32, address: &str) -> Outcome<Vec<Socket>> {
    let mut players = Vec::new();
    for index in 0..SEATS * rooms {
        // A room's players are spread over the period, so that the relay cannot send their packets together.
        let code = format!("{:010}", index % rooms).parse()?;
        let ticket =
            Ticket { code, id: index + 1, key: 0, process: 0, makes_room: true, release: String::new() };
        let mut socket = dial(address, &format!("/room/0?v={}", wire::VERSION)).await?;
        socket.send(Message::binary(wire::envelope(RELAY, &Request::Enter(ticket)))).await?;
        players.push(socket);
    }
    Ok(players)
}

/// Prints the delays, and returns their 99th percentile.
async fn measure(label: &str, players: Vec<Socket>) -> Outcome<Duration> {
    let (start, count) = (Instant::now(), players.len() as u32);
    let begin = |(index, socket): (u32, _)| tokio::spawn(play(socket, start, PERIOD * index / count));
    let (mut sent, mut delays) = (0, Vec::new());
    for player in (0..).zip(players).map(begin).collect::<Vec<_>>() {
        let (own, heard) = player.await?;
        sent += own;
        delays.extend(heard);
    }
    delays.sort();
    let last = delays.len().checked_sub(1).ok_or("nothing arrived")?;
    let [median, high, worst] = [50, 99, 100].map(|percent| delays[last * percent / 100]);
    let (due, arrived) = (f64::from(count) * MEASURED.div_duration_f64(PERIOD), delays.len());
    println!("{label}: {due:.0} packets due, {sent} sent, {arrived} arrived");
    println!("  median {median:.2?}, 99th percentile {high:.2?}, worst {worst:.2?}");
    Ok(high)
}

/// Returns how many packets it sent in the measured time, and the delay of each that it got.
async fn play(mut socket: Socket, start: Instant, phase: Duration) -> (usize, Vec<Duration>) {
    let measured = WARM_UP..WARM_UP + MEASURED;
    let (mut frames, mut sent, mut delays) = (interval_at(start + phase, PERIOD), 0, Vec::new());
    frames.set_missed_tick_behavior(MissedTickBehavior::Skip);
    while start.elapsed() < measured.end + LINGER {
        tokio::select! {
            _ = frames.tick() => {
                let now = start.elapsed();
                let mut packet = [&ALL.to_le_bytes()[..], &(now.as_nanos() as u64).to_le_bytes()].concat();
                packet.resize(PACKET_BYTES, 0);
                sent += usize::from(measured.contains(&now));
                // The others may have finished already.
                let _ = socket.send(Message::binary(packet)).await;
            }
            // A pattern that a ping did not match would stop the reading until the next packet is due.
            Some(Ok(message)) = socket.next() => {
                let bytes = message.into_data();
                let stamp = wire::open(&bytes).filter(|&(from, _)| from != RELAY).and_then(|(_, it)| it.first_chunk());
                let then = stamp.map(|stamp| Duration::from_nanos(u64::from_le_bytes(*stamp)));
                delays.extend(then.filter(|then| measured.contains(then)).map(|then| start.elapsed() - then));
            }
        }
    }
    (sent, delays)
}
