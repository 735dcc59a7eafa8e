//! `stackwell room` and `stackwell join`, and the desktop's network.

use std::net::{Ipv4Addr, SocketAddr};
use std::rc::Rc;
use std::{env, io};

use clap::Args;
use stackwell_app::{App, Cpu, Hosted, Launch, Network, Visit};
use stackwell_engine::Match;
use stackwell_net::{Invitation, NativeDialer, Role, Server};
use stackwell_records::Format;
use stackwell_relay::{Config, Relay};

use crate::{Outcome, console, picks, play};

/// Names the one address that "Host a game" listens on, in place of all of them.
const BIND_VARIABLE: &str = "STACKWELL_HOST_BIND";

#[derive(Args)]
pub struct Entry {
    /// The server, if it is not the one in the Online menu
    #[arg(long, value_name = "URL")]
    server: Option<Server>,
    /// Your name in the room
    #[arg(long)]
    name: Option<String>,
    /// The game to bring, if it is not the one that you last brought
    #[arg(long, value_name = picks::GAME)]
    game: Option<String>,
    #[command(flatten)]
    pub front_end: play::FrontEnd,
}

#[derive(Args)]
pub struct RoomArguments {
    /// Everyone plays your game on the same pieces, for the highest score
    #[arg(long)]
    for_score: bool,
    /// Play a series: the first to this many wins takes it
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=i64::from(Format::MOST_WINS)))]
    first_to: Option<u8>,
    /// Seat a CPU with your game, such as expert, or expert@2.5 to set its pieces a second. May be repeated
    #[arg(long = "cpu", value_name = "STRENGTH")]
    cpus: Vec<Cpu>,
    #[command(flatten)]
    pub entry: Entry,
}

#[derive(Args)]
pub struct JoinArguments {
    /// The code or link that the room's maker sent you. Words round it do no harm
    #[arg(value_name = "CODE|LINK", required = true)]
    room: Vec<String>,
    /// Watch, and do not play
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    pub entry: Entry,
}

pub fn room(RoomArguments { for_score, first_to, cpus, entry }: RoomArguments) -> Outcome {
    if cpus.len() >= Match::MAX_PLAYERS {
        return Err(format!(
            "a room seats {}, so it has room for you and {} CPUs",
            Match::MAX_PLAYERS,
            Match::MAX_PLAYERS - 1
        )
        .into());
    }
    let app = play::open();
    let mut visit = Visit::new(Invitation::fresh(entry.server(&app)?)?, Role::Host);
    visit.for_score = for_score;
    visit.first_to = first_to;
    visit.cpus = cpus;
    entry.enter(visit, app)
}

pub fn join(JoinArguments { room, watch, entry }: JoinArguments) -> Outcome {
    let app = play::open();
    let invitation = Invitation::parse(&room.join(" "), &entry.server(&app)?)?;
    entry.enter(Visit::new(invitation, if watch { Role::Spectator } else { Role::Guest }), app)
}

impl Entry {
    fn server(&self, app: &App) -> Result<Server, String> {
        self.server.clone().map_or_else(|| app.server(), Ok)
    }

    fn enter(self, mut visit: Visit, mut app: App) -> Outcome {
        let game = self.game.map(|game| crate::picks::load(&game));
        visit.name = self.name;
        visit.game = game.transpose()?.map(Launch::new);
        let link = (visit.role == Role::Host).then(|| visit.invitation.to_string());
        app.visit(visit)?;
        if let Some(link) = link {
            console::announce(link)?;
        }
        self.front_end.show(app)
    }
}

pub fn network() -> Network {
    let mut network = Network::default();
    network.dialer = Rc::new(NativeDialer);
    network.host = Some(Rc::new(|| host().map_err(|error| format!("The server did not start: {error}."))));
    network
}

fn host() -> io::Result<Hosted> {
    let mut config = Config::default();
    config.address.set_ip(match env::var(BIND_VARIABLE) {
        Ok(address) => {
            address.trim().parse().map_err(|_| io::Error::other(format!("{BIND_VARIABLE} is no address")))?
        }
        Err(_) => Ipv4Addr::UNSPECIFIED.into(),
    });
    // Guests need not type the default port, so it is tried first; if it is taken, any free one will do.
    let relay = Relay::start(config.clone()).or_else(|_| {
        config.address.set_port(0);
        Relay::start(config)
    })?;
    let address = relay.address();
    let local = match address.ip().is_unspecified() {
        true => SocketAddr::from((Ipv4Addr::LOCALHOST, address.port())),
        false => address,
    };
    Ok(Hosted { local: local.into(), public: relay.public_address().into(), relay: Box::new(relay) })
}
