//! Members of one room, who press buttons at random and note what they are told.

use std::{rc::Rc, time::Duration};

use stackwell_engine::{Buttons, Event, Match, PlayerId, Setup, Tick, Verdict, View};
use stackwell_net::{
    Conclusion, Dialer, Fault, Invitation, News, Profile, Role, Room, Round, Server, Settings,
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

pub fn won_by(player: PlayerId) -> Conclusion {
    Conclusion::Played(Verdict::Winner(player))
}

#[derive(Default)]
pub struct Notes {
    /// Without one, nothing is pressed.
    pub fingers: Option<fastrand::Rng>,
    /// For each of our games, its digest before each of its frames, and what we then pressed.
    pub frames: Vec<Vec<(u64, Buttons)>>,
    pub events: Vec<Vec<Event>>,
    /// Whether we have reloaded, or the others have played on without our buttons.
    pub has_skipped: bool,
    /// The length of each round that ended, as the poll that told of it had it.
    pub lengths: Vec<Tick>,
    pub conclusions: Vec<Conclusion>,
    pub warnings: Vec<Fault>,
}

impl Notes {
    fn buttons(&mut self, player: PlayerId, view: &View) -> Buttons {
        let choices = [Buttons::LEFT, Buttons::RIGHT, Buttons::CW, Buttons::UP, Buttons::DOWN, Buttons::DOWN];
        let held = match self.fingers.as_mut().map(|fingers| fingers.usize(..12)) {
            Some(choice) => choices.get(choice).copied().unwrap_or(view.held()),
            None => Buttons::NONE,
        };
        self.frames[player].push((view.digest(), held));
        held
    }
}

pub struct Member {
    pub room: Room,
    pub line: Line,
    pub notes: Notes,
    /// The room is not polled before this time, like a hidden tab.
    pub asleep_until: Duration,
    profile: Profile,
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
                    notes.frames = vec![Vec::new(); round.players().len()];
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
        while let Some((length, round)) = room.tick_length().filter(|_| due <= now).zip(room.round()) {
            let mut held = [Buttons::NONE; Match::MAX_PLAYERS];
            for player in round.players().filter(|&player| room.reads(player)) {
                held[player.index()] = notes.buttons(player, &round.view(player));
            }
            room.step(&held, &mut |player, event| notes.events[player].push(event));
            due += length;
        }
        self.next_tick = room.tick_length().map(|_| due);
        room.flush();
    }

    /// Starts a new process, which has only the text of the pass.
    pub fn reload(&mut self, entropy: u64) {
        let pass = self.room.pass().to_string().parse().unwrap();
        self.room.suspend();
        self.notes.has_skipped = true;
        self.room = Room::come_back(Rc::new(self.line.clone()), pass, self.profile.clone(), entropy).unwrap();
    }

    pub fn digests(&self) -> Vec<u64> {
        self.round().players().map(|player| self.round().view(player).digest()).collect()
    }

    pub fn wins(&self) -> Vec<u32> {
        self.room.players().map(|(_, seated)| seated.wins).collect()
    }

    pub fn names(&self) -> Vec<&str> {
        self.room.players().map(|(_, seated)| seated.profile.name()).collect()
    }

    /// The buttons of every confirmed tick.
    pub fn record(&self) -> Vec<&[Buttons]> {
        (0..).map_while(|tick| self.round().held(Tick(tick))).collect()
    }

    /// Plays what a replay would hold. `each` is told every tick before it is stepped.
    pub fn replay(&self, mut each: impl FnMut(&Match, &[Buttons])) -> (Match, Vec<Vec<Event>>) {
        let (round, mut replay) = (self.round(), self.round().start().clone());
        let mut events = vec![Vec::new(); round.players().len()];
        loop {
            round.retired(replay.tick()).for_each(|player| assert!(replay.retire(player)));
            let Some(held) = round.held(replay.tick()) else { return (replay, events) };
            each(&replay, held);
            replay.step(held, &mut |player, event| events[player].push(event));
        }
    }

    /// Plays the record afresh, and holds what the member saw and heard against it. Returns the rows sent.
    pub fn assert_true_to_record(&self) -> u32 {
        let round = self.round();
        let ours = || round.players().filter(|&player| round.is_ours(player) && !self.notes.has_skipped);
        let mut frames = vec![Vec::new(); round.players().len()];
        let (replay, events) = self.replay(|replay, held| {
            for player in ours().filter(|&it| replay.will_step(it) && replay.is_playing(it)) {
                frames[player].push((replay.view(player).digest(), held[player]));
            }
        });
        assert_eq!(replay.verdict(), round.verdict(), "the replay names another winner");
        if round.verdict().is_some() {
            assert_eq!(replay.placings(), round.confirmed().placings());
            assert_eq!(replay.views().map(|view| view.digest()).collect::<Vec<_>>(), self.digests());
            for player in ours().filter(|&player| round.departure(player).is_none()) {
                let is_kept = self.notes.frames[player].starts_with(&frames[player]);
                assert!(is_kept, "our well was rewritten, or a press was lost");
                assert!(self.notes.events[player].starts_with(&events[player]));
            }
        }
        let rows = |event: &Event| if let Event::Attacked { rows, .. } = event { *rows } else { 0 };
        events.iter().flatten().map(rows).sum()
    }

    /// For a member who was there throughout: the others' events were each told once.
    pub fn assert_heard_everything(&self) {
        let (_, events) = self.replay(|_, _| {});
        for other in self.round().players().filter(|&other| !self.round().is_ours(other)) {
            assert_eq!(self.notes.events[other], events[other]);
        }
    }
}

pub struct Rig {
    pub network: Network,
    /// Another relay, to which lines may be rerouted.
    pub spare: Network,
    pub invitation: Invitation,
    pub members: Vec<Member>,
    pub now: Duration,
    random: fastrand::Rng,
}

impl Rig {
    /// An empty room.
    pub fn new(seed: u64) -> Self {
        Self {
            network: Network::default(),
            spare: Network::default(),
            invitation: Invitation::fresh(Server::default()).unwrap(),
            members: Vec::new(),
            now: Duration::ZERO,
            random: fastrand::Rng::with_seed(seed),
        }
    }

    /// A room of players who have met, in the order of their seats.
    pub fn seated(seed: u64, profiles: impl Into<Vec<Profile>>) -> Self {
        let mut rig = Self::new(seed);
        for profile in profiles.into() {
            rig.join(if rig.members.is_empty() { Role::Host } else { Role::Guest }, profile);
            rig.run(millis(64));
        }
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
        let (line, invitation) = (self.network.line(), self.invitation.clone());
        let room = Room::open(dialer(line.clone()), invitation, role, profile.clone(), self.random.u64(..));
        self.members.push(Member {
            room: room.unwrap(),
            line,
            notes: Notes::default(),
            asleep_until: self.now,
            profile,
            next_tick: None,
        });
    }

    /// Adds a spectator, and waits until it is in.
    pub fn watch(&mut self) {
        self.join(Role::Spectator, profile("Cy", BRAWL));
        self.run(millis(500));
    }

    /// Changes the host's settings, and waits until all have heard.
    pub fn agree(&mut self, change: impl FnOnce(&mut Settings)) {
        let mut settings = self.members[0].room.settings().clone();
        change(&mut settings);
        self.members[0].room.set_settings(settings);
        self.run(millis(200));
    }

    pub fn begin(&mut self) {
        self.members.iter_mut().for_each(|member| member.room.set_ready(true));
    }

    pub fn mash(&mut self) {
        self.members.iter_mut().for_each(|member| member.notes.fingers = Some(self.random.fork()));
    }

    pub fn step(&mut self) {
        self.now += STEP;
        self.network.advance(self.now);
        self.spare.advance(self.now);
        for member in self.members.iter_mut().filter(|member| member.asleep_until <= self.now) {
            member.frame(self.now);
        }
        // A member who is cut off may never learn that it was played on without, but the others know.
        let rounds = self.members.iter().filter_map(|member| member.room.round());
        let absent: Vec<_> =
            rounds.flat_map(|round| round.players().filter(|&it| round.is_absent(it))).collect();
        for Member { room, notes, .. } in &mut self.members {
            notes.has_skipped |= room.round().is_some_and(|round| absent.iter().any(|&it| round.is_ours(it)));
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

    /// Each member's latest conclusion.
    pub fn conclusions(&self) -> Vec<Option<Conclusion>> {
        self.members.iter().map(|member| member.notes.conclusions.last().copied()).collect()
    }

    /// Holds these members' rounds against each other and the record. Returns the rows of garbage sent.
    pub fn assert_all_agree(&self, members: impl IntoIterator<Item = usize>, when: &str) -> u32 {
        let members: Vec<_> = members.into_iter().map(|index| &self.members[index]).collect();
        let check = |member: &&Member| {
            assert!(member.round().verdict().is_some(), "{:?}: {when}", self.conclusions());
            assert_eq!(member.round().verdict(), members[0].round().verdict(), "{when}");
            assert_eq!(member.digests(), members[0].digests(), "{when}");
            assert!(member.record() == members[0].record(), "{when}");
            member.assert_true_to_record()
        };
        members.iter().map(check).max().expect("there are members")
    }

    /// Those who have a result must agree on all of it, and the others' replays must name no winner.
    /// Returns the rows of garbage sent, if anybody has a result.
    pub fn assert_one_result_at_most(&self, when: &str) -> Option<u32> {
        let has_round = |&index: &usize| self.members[index].room.round().is_some();
        let knows = |&index: &usize| self.members[index].round().verdict().is_some();
        let (sure, unsure): (Vec<_>, Vec<_>) = (0..self.members.len()).filter(has_round).partition(knows);
        for member in unsure.into_iter().map(|index| &self.members[index]) {
            let differs = matches!(member.round().conclusion(), Some(Conclusion::Mismatch(_)));
            assert!(!differs, "{:?}: {when}", self.conclusions());
            member.assert_true_to_record();
        }
        (!sure.is_empty()).then(|| self.assert_all_agree(sure, when))
    }
}
