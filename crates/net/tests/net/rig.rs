//! Members of one room, who press buttons at random and note what they are told.

use std::{rc::Rc, time::Duration};

use stackwell_engine::{Buttons, Event, Match, Setup, View};
use stackwell_net::{
    Conclusion, Dialer, Fault, Invitation, Listener, Profile, Role, Room, Round, Server,
    memory::{Line, Network},
};
use stackwell_rules::{NoFiles, RuleFile};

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
    pub events: [Vec<Event>; 2],
    pub conclusions: Vec<Conclusion>,
    pub warnings: Vec<Fault>,
}

impl Listener for Notes {
    fn buttons(&mut self, view: &View) -> Buttons {
        let choices = [Buttons::LEFT, Buttons::RIGHT, Buttons::CW, Buttons::UP, Buttons::DOWN, Buttons::DOWN];
        let held = match self.fingers.as_mut().map(|fingers| fingers.usize(..12)) {
            Some(choice) => choices.get(choice).copied().unwrap_or(view.held()),
            None => Buttons::NONE,
        };
        self.frames.push((view.digest(), held));
        held
    }

    fn began(&mut self, _: &Round) {
        (self.frames, self.events) = Default::default();
    }

    fn ticked(&mut self, _: &Round, events: &[Vec<Event>; 2]) {
        self.events.iter_mut().zip(events).for_each(|(all, new)| all.extend(new));
    }

    fn ended(&mut self, round: &Round) {
        self.conclusions.extend(round.conclusion());
    }

    fn warned(&mut self, fault: &Fault) {
        self.warnings.push(fault.clone());
    }
}

pub struct Member {
    pub room: Room,
    pub line: Line,
    pub notes: Notes,
    /// It is not advanced before this time, like a hidden tab.
    pub asleep_until: Duration,
}

impl Member {
    pub fn round(&self) -> &Round {
        self.room.round().expect("a round has begun")
    }

    pub fn digests(&self) -> [u64; 2] {
        [0, 1].map(|seat| self.round().view(seat).digest())
    }

    /// Plays the record afresh, and holds what the member saw and heard against it. Returns the rows sent.
    pub fn assert_true_to_record(&self) -> u32 {
        let round = self.round();
        let (setups, mut events) = (round.setups(), [Vec::new(), Vec::new()]);
        let (mut replay, mut frames) = (Match::new(setups, round.contest()), Vec::new());
        for &held in round.record() {
            if let Some(seat) = round.seat().filter(|&seat| replay.will_step(setups)[seat]) {
                frames.push((replay.games()[seat].view(&setups[seat]).digest(), held[seat]));
            }
            replay.step(setups, held, &mut |seat, event| events[seat].push(event));
        }
        assert_eq!(replay.verdict().map(Conclusion::Played), round.conclusion());
        assert_eq!([0, 1].map(|seat| replay.games()[seat].view(&setups[seat]).digest()), self.digests());
        if let Some(seat) = round.seat() {
            assert!(self.notes.frames.starts_with(&frames), "our well was rewritten, or a press was lost");
            assert!(self.notes.events[seat].starts_with(&events[seat]));
            assert_eq!(self.notes.events[1 - seat], events[1 - seat]);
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
    random: fastrand::Rng,
}

impl Rig {
    pub fn new(seed: u64) -> Self {
        let (invitation, random) =
            (Invitation::fresh(Server::default()).unwrap(), fastrand::Rng::with_seed(seed));
        Self { network: Network::default(), invitation, members: Vec::new(), now: Duration::ZERO, random }
    }

    /// Two players who have met.
    pub fn pair(seed: u64, [host, guest]: [Profile; 2]) -> Self {
        let mut rig = Self::new(seed);
        rig.join(Role::Host, host);
        rig.join(Role::Guest, guest);
        rig.run(millis(100));
        rig
    }

    /// Ann and Bob, two seconds into a match that lasts for as long as they press nothing.
    pub fn idling() -> Self {
        let mut rig = Self::pair(1, [profile("Ann", "modern"), profile("Bob", "modern")]);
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
            room: room.unwrap(),
            line,
            notes: Notes::default(),
            asleep_until: self.now,
        });
    }

    pub fn begin(&mut self) {
        self.members[..2].iter_mut().for_each(|member| member.room.set_ready(true));
    }

    pub fn mash(&mut self) {
        self.members.iter_mut().for_each(|member| member.notes.fingers = Some(self.random.fork()));
    }

    pub fn step(&mut self) {
        self.now += STEP;
        self.network.advance(self.now);
        for member in self.members.iter_mut().filter(|member| member.asleep_until <= self.now) {
            member.room.advance(self.now, &mut member.notes);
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

    pub fn finish(&mut self, rounds: usize) {
        self.finish_with(rounds, |_| {});
    }
}
