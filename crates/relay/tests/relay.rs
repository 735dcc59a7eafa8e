//! A real relay on loopback.

use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    rc::Rc,
    thread::sleep,
    time::{Duration, Instant},
};

use stackwell_engine::{Buttons, PlayerId, Setup};
use stackwell_net::{
    Conclusion, Connection, Fault, Heard, Invitation, NativeDialer, Profile, Role, Room,
    wire::{self, ALL, MAX_MEMBERS, MAX_MESSAGE, Notice, PRIVATE, RELAY, Refusal, Request, Ticket},
};
use stackwell_relay::{Config, Relay};
use tokio_tungstenite::tungstenite::{self, Message, WebSocket, client::IntoClientRequest};

const LONGEST_WAIT: Duration = Duration::from_secs(30);

fn start(change: impl FnOnce(&mut Config)) -> Relay {
    let mut config = Config::default();
    config.address.set_port(0);
    change(&mut config);
    Relay::start(config).unwrap()
}

fn connect(relay: &Relay) -> TcpStream {
    let stream = TcpStream::connect(relay.address()).unwrap();
    stream.set_read_timeout(Some(LONGEST_WAIT)).unwrap();
    stream
}

fn get(relay: &Relay, path: &str) -> String {
    let (mut stream, mut reply) = (connect(relay), String::new());
    let request = format!("GET {path} HTTP/1.1\r\nHost: test\r\nConnection: close\r\n\r\n");
    // A refused connection is reset, and has no reply.
    let _ = stream.write_all(request.as_bytes()).and_then(|()| stream.read_to_string(&mut reply));
    reply
}

fn ticket(room: u8, id: u32) -> Ticket {
    let code = format!("AAAAA-AAAA{room}").parse().unwrap();
    Ticket { code, id, key: 5, process: 0, makes_room: true, release: "1".into() }
}

struct Client(WebSocket<TcpStream>);

impl Client {
    /// None if the relay does not answer as a WebSocket.
    fn dial(relay: &Relay, query: &str, forwarded: &[&str]) -> Option<Self> {
        let mut request = format!("ws://{}/room/7?{query}", relay.address()).into_client_request().unwrap();
        for line in forwarded {
            request.headers_mut().append("X-Forwarded-For", line.parse().unwrap());
        }
        Some(Self(tungstenite::client(request, connect(relay)).ok()?.0))
    }

    fn showing(relay: &Relay, ticket: Ticket) -> Self {
        let mut client = Self::dial(relay, &format!("v={}", wire::VERSION), &[]).unwrap();
        assert!(matches!(client.next(), Some((RELAY, _))));
        client.0.send(Message::binary(wire::envelope(RELAY, &Request::Enter(ticket)))).unwrap();
        client
    }

    fn seated(relay: &Relay, room: u8, seat: u8) -> Self {
        let mut client = Self::showing(relay, ticket(room, u32::from(seat) + 1));
        assert!(matches!(client.next(), Some((RELAY, _))));
        client
    }

    fn send(&mut self, to: u32, payload: &[u8]) {
        self.0.send(Message::binary([&to.to_le_bytes(), payload].concat())).unwrap();
    }

    /// None once the relay has hung up.
    fn next(&mut self) -> Option<(u32, Vec<u8>)> {
        let started = Instant::now();
        loop {
            assert!(started.elapsed() < LONGEST_WAIT, "the relay only pings");
            match self.0.read().ok()? {
                Message::Binary(bytes) => return wire::open(&bytes).map(|(from, it)| (from, it.into())),
                Message::Close(_) => return None,
                _ => {}
            }
        }
    }

    /// Waits until the relay has dealt with all that was sent before.
    fn await_echo(&mut self) {
        self.0.send(Message::binary(wire::envelope(RELAY, &Request::Echo(7)))).unwrap();
        let echo = wire::envelope(RELAY, &Notice::Echo(7));
        let (_, echo) = wire::open(&echo).unwrap();
        while self.next().expect("the relay hung up") != (RELAY, echo.into()) {}
    }

    fn assert_refused(mut self, refusal: Refusal) {
        let expected = refusal.message();
        assert_eq!(self.next(), wire::open(&expected).map(|(from, it)| (from, it.into())));
        assert_eq!(self.next(), None);
    }
}

#[test]
fn serves_health_and_a_site_and_nothing_outside_it() {
    let folder = tempfile::tempdir().unwrap();
    let site = folder.path().join("site");
    fs::create_dir(&site).unwrap();
    for name in ["site/index.html", "site/game.wasm", "site/game.js", "site/.hidden", "secret.txt"] {
        fs::write(folder.path().join(name), name).unwrap();
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink("../secret.txt", site.join("link.txt")).unwrap();
    let relay = start(|config| config.site = Some(site));
    assert!(get(&relay, "/health").starts_with("HTTP/1.1 200"));
    for (path, kind) in
        [("/", "text/html"), ("/game.wasm", "application/wasm"), ("/game.js", "text/javascript")]
    {
        assert!(get(&relay, path).contains(&format!("content-type: {kind}")), "{path}");
    }
    for path in ["/../secret.txt", "/%2e%2e/secret.txt", "/..%2fsecret.txt", "/.hidden", "/link.txt", "/%00"]
    {
        assert!(get(&relay, path).starts_with("HTTP/1.1 404"), "{path}");
    }
}

#[test]
fn says_why_it_cannot_start() {
    let (relay, mut config) = (start(|_| {}), Config::default());
    config.address = relay.address();
    assert!(
        Relay::start(config.clone()).err().unwrap().to_string().starts_with("cannot listen on 127.0.0.1:")
    );
    config.site = Some("no-such-folder".into());
    assert!(Relay::start(config).err().unwrap().to_string().starts_with("cannot serve no-such-folder: "));
}

#[test]
fn refuses_with_a_reason() {
    let relay = start(|config| config.max_rooms = 1);
    let _first = Client::seated(&relay, 1, 0);
    let refusal = |ticket, refusal| Client::showing(&relay, ticket).assert_refused(refusal);
    // As release 0.1.0 asks.
    let mut old = Client::dial(&relay, "v=1&as=player&id=9&key=1", &[]).unwrap();
    assert_eq!(old.next(), Some((RELAY, vec![0, 0, wire::VERSION as u8])));
    refusal(Ticket { makes_room: false, ..ticket(2, 9) }, Refusal::NoRoom);
    refusal(ticket(2, 9), Refusal::Busy);
    refusal(ticket(1, ALL), Refusal::Version(wire::VERSION));
    refusal(Ticket { release: "2".into(), ..ticket(1, 9) }, Refusal::Release("1".into()));
    // A member's id is no use without its key.
    refusal(Ticket { key: 6, ..ticket(1, 1) }, Refusal::Full);
    let _others: Vec<_> = (1..MAX_MEMBERS as u8).map(|seat| Client::seated(&relay, 1, seat)).collect();
    refusal(ticket(1, 99), Refusal::Full);
}

#[test]
fn everybody_hears_what_is_said_to_all_in_one_order() {
    let relay = start(|_| {});
    let mut clients = [0, 1, 2].map(|seat| Client::seated(&relay, 1, seat));
    (0..100).for_each(|number| clients.iter_mut().for_each(|client| client.send(ALL, &[number])));
    let heard = clients.map(|mut client| {
        std::iter::from_fn(|| client.next()).filter(|it| it.0 != RELAY).take(300).collect::<Vec<_>>()
    });
    assert!(heard[0].len() == 300 && heard[0] == heard[1] && heard[0] == heard[2]);
}

#[test]
fn only_a_named_proxy_is_believed_and_only_for_its_own_entry() {
    let behind = |proxy: &str| {
        start(|config| (config.max_per_address, config.proxies) = (1, vec![proxy.parse().unwrap()]))
    };
    let dial =
        |relay: &Relay, forwarded: &[&str]| Client::dial(relay, &format!("v={}", wire::VERSION), forwarded);
    let relay = behind("127.0.0.1");
    let _held =
        [["192.0.2.1"], ["192.0.2.1, 192.0.2.2"], ["[2001:db8::1]:80"]].map(|it| dial(&relay, &it).unwrap());
    for forwarded in
        [&["192.0.2.1"][..], &["192.0.2.9, 192.0.2.1"], &["192.0.2.9", "192.0.2.2"], &["2001:db8::2"]]
    {
        assert!(dial(&relay, forwarded).is_none(), "{forwarded:?}");
    }
    assert!(get(&relay, "/health").starts_with("HTTP/1.1 200"));
    // Anybody else who sends the header does not use up the allowance of the address in it.
    let relay = behind("192.0.2.7");
    let _held = [(); 2].map(|()| dial(&relay, &["192.0.2.1"]).unwrap());
}

#[test]
fn a_request_tells_neither_the_code_nor_the_key() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let server = listener.local_addr().unwrap().into();
    let invitation = Invitation::parse("4F7KQ-M2XW9", &server).unwrap();
    let requests = [Role::Host, Role::Spectator].map(|role| {
        let _room = enter(&invitation, role);
        let lines = BufReader::new(listener.accept().unwrap().0).lines().map(Result::unwrap);
        // That key is the WebSocket's own, and random.
        lines
            .take_while(|line| !line.is_empty())
            .filter(|it| !it.starts_with("Sec-WebSocket-Key"))
            .collect::<Vec<_>>()
    });
    assert_eq!(requests[0], requests[1]);
    let shard = requests[0][0].strip_prefix("GET /room/").and_then(|it| it.strip_suffix("?v=2 HTTP/1.1"));
    assert!(shard.unwrap().parse::<u32>().unwrap() < 1024);
    assert!(!requests[0].concat().contains("4F7KQ") && !requests[0].concat().contains("M2XW9"));
}

#[test]
fn a_dial_gets_past_addresses_that_refuse_or_stay_silent() {
    let (relay, silent) = (start(|_| {}), TcpListener::bind("127.0.0.1:0").unwrap());
    let closed = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let url = format!("ws://{}/room/7?v={}", relay.address(), wire::VERSION);
    let first_news = |addresses: &[_]| {
        let (mut socket, started) = (NativeDialer::dial_addresses(&url, addresses.into()), Instant::now());
        loop {
            assert!(started.elapsed() < LONGEST_WAIT);
            match socket.receive() {
                Some(heard) => return heard,
                None => sleep(Duration::from_millis(5)),
            }
        }
    };
    assert!(matches!(
        first_news(&[silent.local_addr().unwrap(), closed, relay.address()]),
        Heard::Message { .. }
    ));
    assert!(matches!(first_news(&[closed]), Heard::Closed(_)));
}

#[test]
fn a_websocket_counts_as_a_connection_until_it_closes() {
    let relay = start(|config| config.max_connections = 1);
    let client = Client::seated(&relay, 1, 0);
    assert_eq!(get(&relay, "/health"), "");
    drop(client);
    let started = Instant::now();
    while get(&relay, "/health").is_empty() {
        assert!(started.elapsed() < LONGEST_WAIT);
        sleep(Duration::from_millis(10));
    }
}

#[test]
fn a_flood_and_an_oversized_message_stay_in_their_room() {
    let relay = start(|_| {});
    let [mut noisy, _deaf] = [0, 1].map(|seat| Client::seated(&relay, 1, seat));
    let [mut first, mut second] = [0, 1].map(|seat| Client::seated(&relay, 2, seat));
    (0..1500).for_each(|_| noisy.send(2, b"noise"));
    noisy.send(2, &[0; MAX_MESSAGE]);
    first.send(2, &[7; MAX_MESSAGE - 4]);
    assert_eq!(second.next(), Some((1 | PRIVATE, vec![7; MAX_MESSAGE - 4])));
    while let Some((from, _)) = noisy.next() {
        assert_eq!(from, RELAY);
    }
}

#[test]
fn a_member_who_does_not_read_is_cut_off_and_the_room_goes_on() {
    // Far more than the system's buffers and the relay's queue hold together.
    const BURSTS: u32 = 32;
    const BURST: u32 = 30;
    let relay = start(|_| {});
    let mut slow = Client::seated(&relay, 1, 0);
    // Each connection may send one burst at full speed.
    for burst in 0..BURSTS {
        let mut sender = Client::seated(&relay, 1, 1);
        for number in burst * BURST..(burst + 1) * BURST {
            sender.send(1, &number.to_le_bytes().repeat(MAX_MESSAGE / 4 - 1));
        }
        sender.await_echo();
    }
    let from_sender = std::iter::from_fn(|| slow.next()).filter(|(from, _)| *from != RELAY);
    let numbers: Vec<_> =
        from_sender.map(|(_, bytes)| u32::from_le_bytes(bytes[..4].try_into().unwrap())).collect();
    let count = numbers.len() as u32;
    assert!((1..BURSTS * BURST).contains(&count), "{count} messages came");
    assert!(numbers.into_iter().eq(0..count), "what came before the cut has a gap");
    Client::seated(&relay, 1, 0).await_echo();
}

/// One frame, in which a player hard-drops as fast as the button can be tapped.
fn frame(room: &mut Room, now: Duration) {
    room.poll(now);
    let held = room.round().and_then(|round| Some(Buttons::UP - round.view(round.seat()?).held()));
    room.step(&[held.unwrap_or_default(); 2], &mut |_, _| {});
    room.flush();
}

fn enter(invitation: &Invitation, role: Role) -> Room {
    let rules = stackwell_rules::RuleFile::preset("modern").unwrap().rules().clone();
    let profile = Profile::new("Ann", "Modern", &Setup::plain(rules, 0)).unwrap();
    Room::open(Rc::new(NativeDialer), invitation.clone(), role, profile, 1).unwrap()
}

fn run(rooms: &mut [Room], clock: Instant, until: impl Fn(&Room) -> bool) {
    while !rooms.iter().all(&until) {
        assert!(clock.elapsed() < LONGEST_WAIT * 2);
        rooms.iter_mut().for_each(|room| frame(room, clock.elapsed()));
        sleep(Duration::from_millis(5));
    }
}

#[test]
fn real_clients_play_a_match_across_a_restart_of_the_relay() {
    let (relay, clock) = (start(|_| {}), Instant::now());
    let (address, invitation) = (relay.address(), Invitation::fresh(relay.address().into()).unwrap());
    let mut rooms = vec![enter(&invitation, Role::Host)];
    run(&mut rooms, clock, |room| room.seat().is_some());
    rooms.extend([Role::Guest, Role::Spectator].map(|role| enter(&invitation, role)));
    run(&mut rooms, clock, |room| room.players().count() == 2);
    rooms.iter_mut().for_each(|room| room.set_ready(true));
    run(&mut rooms, clock, |room| room.round().is_some());

    drop(relay);
    let _relay = start(|config| config.address = address);
    run(&mut rooms, clock, |room| room.round().unwrap().conclusion().is_some());
    for round in rooms.iter().filter_map(Room::round) {
        assert!(matches!(round.conclusion(), Some(Conclusion::Played(_))));
        assert_eq!(round.confirmed().digest(), rooms[0].round().unwrap().confirmed().digest());
    }

    rooms.remove(1);
    run(&mut rooms, clock, |room| room.player(PlayerId::new(1)).is_none());
}

#[test]
fn a_client_says_when_the_address_is_no_relay() {
    let relay = start(|_| {});
    let server = format!("http://{}/elsewhere", relay.address()).parse().unwrap();
    let mut rooms = [enter(&Invitation::fresh(server).unwrap(), Role::Host)];
    run(&mut rooms, Instant::now(), |room| room.wake().is_none());
    let Connection::Closed(Some(fault @ Fault::Unreachable { .. })) = rooms[0].connection() else { panic!() };
    assert!(fault.to_string().ends_with("it answered 404 Not Found, and not as a relay."), "{fault}");
}
