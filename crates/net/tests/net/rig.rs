//! Members of one room, who press buttons at random and note what they are told.

use std::{rc::Rc, time::Duration};

use stackwell_engine::{Buttons, Event, PlayerId, Setup, Tick, View};
use stackwell_net::{
    Conclusion, Dialer, Fault, Invitation, News, Profile, Role, Room, Round, Server,
    memory::{Line, Network},
};
use stackwell_rules::{NoFiles, RuleFile};

pub const ANN: PlayerId = PlayerId::FIRST;
pub const BOB: PlayerId = PlayerId::new(1);

/// The most lost time that the frame loop makes up.
const CATCH_UP: Duration = Duration::from_millis(100);
pub const STEP: Duration = Duration::from_millis(8);

/// Bars as wide as half the well, so that random play clears rows and attacks all the time.
pub const BRAWL: &str = "name = 'Brawl'\nwell.width = 4\nwell.height = 10\ngarbage.attack.lines = [1, 2]\n\
    [[piece]]\nname = 'bar'\nshape = '####'\n[[piece]]\nname = 'pair'\nshape = '##'";

pub fn profile(name: &str, preset_or_text: &str) -> Profile {
    let file = match preset_or_text.contains('=') {
        true => RuleFile::parse("own.toml", preset_or_text.as_bytes(), &NoFiles),
        false => RuleFile::preset(preset_or_text),
    };
    let rules = file.unwrap_or_else(|error| panic!("{error}")).rules().clone();
    Profile::new(name, &rules.spec().name, &Setup::plain(rules.clone(), 0)).unwrap()
}

pub fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}

#[derive(Default)]
pub struct Notes {
    /// Without one, nothing is pressed.
    pub fingers: Option<fastrand::Rng>,
    /// Our own game's digest before each of its frames, and what we then pressed.
    pub frames: Vec<(u64, Buttons)>,
    pub events: Vec<Vec<Event>>,
    /// The length of each round that ended, as the poll that told of it had it.
    pub lengths: Vec<Tick>,
    pub conclusions: Vec<Conclusion>,
    pub warnings: Vec<Fault>,
}

impl Notes {
    fn buttons(&mut self, view: &View) -> Buttons {
        let choices = [Buttons::LEFT, Buttons::RIGHT, Buttons::CW, Buttons::UP, Buttons::DOWN, Buttons::DOWN];
        let held = match self.fingers.as_mut().map(|fingers| fingers.usize(..12)) {
            Some(choice) => choices.get(choice).copied().unwrap_or(view.held()),
            None => Buttons::NONE,
        };
        self.frames.push((view.digest(), held));
        held
    }
}

pub struct Member {
    pub room: Room,
    pub line: Line,
    pub notes: Notes,
    /// The room is not polled before this time, like a hidden tab.
    pub asleep_until: Duration,
    next_tick: Option<Duration>,
}

impl Member {
    pub fn round(&self) -> &Round {
        self.room.round().expect("a round has begun")
    }

    /// One frame, as the game's frame loop runs it.
    fn frame(&mut self, now: Duration) {
        let Self { room, notes, .. } = self;
        for news in room.poll(now) {
            match (news, room.round()) {
                (News::Began, Some(round)) => {
                    notes.frames.clear();
                    notes.events = vec![Vec::new(); round.players().len()];
                }
                (News::Ended, Some(round)) => {
                    notes.conclusions.push(round.conclusion().expect("the round has ended"));
                    notes.lengths.push(round.confirmed().tick());
                }
                (News::Warned(fault), _) => notes.warnings.push(fault),
                (news, None) => panic!("{news:?} with no round"),
            }
        }
        let mut due = self.next_tick.unwrap_or(now).max(now.saturating_sub(CATCH_UP));
        while let Some(length) = room.tick_length().filter(|_| due <= now) {
            let view = room.wants_buttons().map(|seat| room.round().unwrap().view(seat));
            let held = view.map_or(Buttons::NONE, |view| notes.buttons(&view));
            room.step(held, &mut |player, event| notes.events[player].push(event));
            due += length;
        }
        self.next_tick = room.tick_length().map(|_| due);
        room.flush();
    }

    pub fn digests(&self) -> Vec<u64> {
        self.round().players().map(|player| self.round().view(player).digest()).collect()
    }

    pub fn wins(&self) -> Vec<u32> {
        self.room.seats().map(|player| self.room.wins(player)).collect()
    }

    /// The buttons of every confirmed tick.
    pub fn record(&self) -> Vec<&[Buttons]> {
        (0..).map_while(|tick| self.round().held(Tick(tick))).collect()
    }

    /// Plays the record afresh, and holds what the member saw and heard against it. Returns the rows sent.
    pub fn assert_true_to_record(&self) -> u32 {
        let round = self.round();
        let mut replay = round.start().clone();
        let mut events = vec![Vec::new(); round.players().len()];
        let mut frames = Vec::new();
        for held in self.record() {
            if let Some(seat) = round.seat().filter(|&seat| replay.will_step(seat)) {
                frames.push((replay.view(seat).digest(), held[seat]));
            }
            replay.step(held, &mut |player, event| events[player].push(event));
            round.retired(replay.tick()).for_each(|player| assert!(replay.retire(player)));
        }
        assert_eq!(replay.verdict().map(Conclusion::Played), round.conclusion());
        assert_eq!(replay.placings(), round.confirmed().placings());
        assert_eq!(replay.views().map(|view| view.digest()).collect::<Vec<_>>(), self.digests());
        if let Some(seat) = round.seat() {
            assert!(self.notes.frames.starts_with(&frames), "our well was rewritten, or a press was lost");
            assert!(self.notes.events[seat].starts_with(&events[seat]));
            for other in round.players().filter(|&other| other != seat) {
                assert_eq!(self.notes.events[other], events[other]);
            }
        }
        events
            .concat()
            .iter()
            .map(|event| if let Event::Attacked { rows, .. } = event { *rows } else { 0 })
            .sum()
    }
}

pub struct Rig {
    pub network: Network,
    pub invitation: Invitation,
    pub members: Vec<Member>,
    pub now: Duration,
    seats: usize,
    random: fastrand::Rng,
}

impl Rig {
    /// An empty room of two seats.
    pub fn new(seed: u64) -> Self {
        Self {
            network: Network::default(),
            invitation: Invitation::fresh(Server::default()).unwrap(),
            members: Vec::new(),
            now: Duration::ZERO,
            seats: 2,
            random: fastrand::Rng::with_seed(seed),
        }
    }

    /// A full room of players who have met.
    pub fn seated(seed: u64, profiles: impl Into<Vec<Profile>>) -> Self {
        let profiles = profiles.into();
        let seats = profiles.len();
        let mut rig = Self { network: Network::with_seats(seats), seats, ..Self::new(seed) };
        for profile in profiles {
            rig.join(if rig.members.is_empty() { Role::Host } else { Role::Guest }, profile);
        }
        rig.run(millis(100));
        rig
    }

    /// Ann and Bob, two seconds into a match that lasts for as long as they press nothing.
    pub fn idling() -> Self {
        let mut rig = Self::seated(1, [profile("Ann", "modern"), profile("Bob", "modern")]);
        rig.begin();
        rig.run(millis(3500));
        rig
    }

    pub fn join(&mut self, role: Role, profile: Profile) {
        self.join_through(role, profile, |line| Rc::new(line));
    }

    pub fn join_through(
        &mut self,
        role: Role,
        profile: Profile,
        dialer: impl FnOnce(Line) -> Rc<dyn Dialer>,
    ) {
        let line = self.network.line();
        let room =
            Room::open(dialer(line.clone()), self.invitation.clone(), role, profile, self.random.u64(..));
        self.members.push(Member {
            room: room.unwrap().with_seats(self.seats),
            line,
            notes: Notes::default(),
            asleep_until: self.now,
            next_tick: None,
        });
    }

    pub fn begin(&mut self) {
        self.members[..self.seats].iter_mut().for_each(|member| member.room.set_ready(true));
    }

    pub fn mash(&mut self) {
        self.members.iter_mut().for_each(|member| member.notes.fingers = Some(self.random.fork()));
    }

    pub fn step(&mut self) {
        self.now += STEP;
        self.network.advance(self.now);
        for member in self.members.iter_mut().filter(|member| member.asleep_until <= self.now) {
            member.frame(self.now);
        }
    }

    pub fn run(&mut self, time: Duration) {
        (0..time.as_millis() / STEP.as_millis()).for_each(|_| self.step());
    }

    /// Runs until everyone has heard of `rounds` conclusions, doing something `between` the steps.
    pub fn finish_with(&mut self, rounds: usize, mut between: impl FnMut(&mut Self)) {
        let deadline = self.now + Duration::from_secs(1200);
        while self.members.iter().any(|member| member.notes.conclusions.len() < rounds) {
            assert!(self.now < deadline, "the round never ends");
            between(self);
            self.step();
        }
    }

    /// Holds these members' rounds against each other and the record. Returns the rows of garbage sent.
    pub fn assert_all_agree(&self, members: impl IntoIterator<Item = usize>, when: &str) -> u32 {
        let members: Vec<_> = members.into_iter().map(|index| &self.members[index]).collect();
        let check = |member: &&Member| {
            assert_eq!(member.notes.conclusions, members[0].notes.conclusions, "{when}");
            assert_eq!(member.digests(), members[0].digests(), "{when}");
            assert!(member.record() == members[0].record(), "{when}");
            member.assert_true_to_record()
        };
        members.iter().map(check).max().expect("there are members")
    }

    pub fn finish(&mut self, rounds: usize) {
        self.finish_with(rounds, |_| {});
    }
}
