//! The flags of `stackwell play` that make a match.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use stackwell_app::{Cpu, Launch, Lineup, Opponent};
use stackwell_engine::{Match, PlayerId, Side, Targeting, Team};
use stackwell_records::{Format, KeyColour, adds_goal};
use stackwell_rules::{Choices, Mode};

use crate::{Outcome, picks};

/// Any of these asks for a match, which with no others is one of two people.
#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "A match")]
#[group(id = "match", conflicts_with_all = ["practice", "fumen"])]
pub struct Arguments {
    /// Add a CPU: beginner, casual, skilled, expert or master. expert@2.5 sets its pieces a second. May be repeated
    #[arg(long, value_name = "STRENGTH")]
    cpu: Vec<Cpu>,
    /// Play against a Tetris Bot Protocol bot, which this command starts
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["cpu", "people"])]
    bot: Option<String>,
    /// How many people play, before any CPUs [default: 1 with CPUs, else 2]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=8))]
    people: Option<u8>,
    /// The second player's game. Repeat it for the third player and so on; the rest play the last one given
    #[arg(long, value_name = picks::GAME)]
    against: Vec<String>,
    /// What the match is won by [default: garbage, or score in a mode with a goal such as sprint]
    #[arg(long, value_parser = ["garbage", "score"], ignore_case = true)]
    contest: Option<String>,
    /// Play a series: the first to this many wins takes it
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=i64::from(Format::MOST_WINS)))]
    first_to: Option<u8>,
    /// The players' names, in order
    #[arg(long, value_name = "NAME,..", value_delimiter = ',')]
    names: Vec<String>,
    /// The players' teams, in order
    #[arg(long, value_name = "TEAM,..", value_delimiter = ',', ignore_case = true,
        value_parser = one_of(&TEAMS, |team| team.map_or("none", Team::name)))]
    teams: Vec<Option<Team>>,
    /// How much of each attack the players send, in order, as in 50%,100%. In a match for score, their starting points
    #[arg(long, value_name = "N,..", value_delimiter = ',')]
    handicaps: Vec<String>,
    /// Who is attacked, among three or more [default: random]
    #[arg(long, value_name = "RULE", ignore_case = true, value_parser = one_of(&Targeting::ALL, Targeting::name))]
    targeting: Option<Targeting>,
    /// Knockouts earn badges, which make a player's attacks larger
    #[arg(long)]
    badges: bool,
    /// A player who is the target of several rivals sends larger attacks
    #[arg(long)]
    defence: bool,
    /// When garbage begins to come for everybody; 0 is never [default: 180]
    #[arg(long, value_name = "SECONDS")]
    pressure: Option<u16>,
    /// For streaming: show only the wells, names and counters, on this colour
    #[arg(long, value_name = "COLOUR", ignore_case = true, value_parser = one_of(&KeyColour::ALL, KeyColour::name))]
    stream: Option<KeyColour>,
}

const TEAMS: [Option<Team>; 5] =
    [Some(Team::Red), Some(Team::Blue), Some(Team::Green), Some(Team::Gold), None];

/// Reads a value by its name, in lower case and with hyphens for spaces.
fn one_of<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let word = move |value| name(value).to_lowercase().replace(' ', "-");
    PossibleValuesParser::new(all.iter().copied().map(word)).try_map(move |given| {
        all.iter()
            .copied()
            .find(|&value| word(value).eq_ignore_ascii_case(&given))
            .ok_or("there is no such value")
    })
}

impl Arguments {
    /// Makes `launch` a match, if any flag asks for one. `choices` has its mode and options.
    pub fn apply(self, launch: &mut Launch, choices: &Choices) -> Outcome {
        if self == Self::default() {
            return Ok(());
        }
        let bots: Vec<_> =
            self.cpu.into_iter().map(Opponent::Cpu).chain(self.bot.map(crate::guest::opponent)).collect();
        let people = self.people.map_or(if bots.is_empty() { 2 } else { 1 }, usize::from);
        let players: Vec<_> = (0..people).map(|_| None).chain(bots.into_iter().map(Some)).collect();
        let count = players.len();
        if !(2..=Match::MAX_PLAYERS).contains(&count) {
            return Err(format!(
                "a match has 2 to {} players, and these flags make {count}",
                Match::MAX_PLAYERS
            )
            .into());
        }
        let lists = [
            ("--names", self.names.len()),
            ("--teams", self.teams.len()),
            ("--handicaps", self.handicaps.len()),
            ("--against", self.against.len() + 1),
        ];
        if let Some((flag, given)) = lists.into_iter().find(|&(_, given)| given > count) {
            return Err(format!("{flag} goes as far as player {given}, and only {count} are playing").into());
        }
        if count == 2 && (!self.teams.is_empty() || self.targeting.is_some() || self.badges || self.defence) {
            return Err("--teams, --targeting, --badges and --defence need three or more players".into());
        }

        let mut plain = Choices::default();
        plain
            .options
            .extend(choices.options.clone().into_iter().filter(|(name, _)| !name.starts_with(Mode::PREFIX)));
        let is_race = adds_goal(&launch.game.resolve(choices)?, &launch.game.resolve(&plain)?);
        let for_score = self.contest.map_or(is_race, |contest| contest.eq_ignore_ascii_case("score"));
        let mut format = Format { for_score, first_to: self.first_to, ..Format::usual() };
        let terms = &mut format.terms;
        terms.targeting = self.targeting.unwrap_or(terms.targeting);
        (terms.badges, terms.defence) = (self.badges, self.defence);
        terms.pressure = self.pressure.or(terms.pressure).filter(|&seconds| seconds > 0);
        for (player, team) in PlayerId::all(count).zip(self.teams) {
            terms.side_mut(player).team = team;
        }
        for (player, handicap) in PlayerId::all(count).zip(&self.handicaps) {
            read_handicap(handicap.trim(), for_score, terms.side_mut(player))?;
        }
        launch.against = self.against.iter().map(|name| picks::load(name)).collect::<Result<_, _>>()?;
        launch.lineup = Some(Lineup { players, names: self.names, format, stream: self.stream });
        Ok(())
    }
}

fn read_handicap(text: &str, for_score: bool, side: &mut Side) -> Result<(), String> {
    let fault =
        |wanted: &str| format!("--handicaps has {text:?}, and in this contest a handicap is {wanted}");
    match text {
        "" => {}
        _ if for_score => {
            side.points = text.parse().map_err(|_| fault("a number of points, such as 20000"))?
        }
        _ => {
            side.attack =
                text.trim_end_matches('%').parse().map_err(|_| fault("a percentage, such as 50%"))?
        }
    }
    Ok(())
}
