//! A game's figures, as the results, the leaderboards and the statistics write them.

use stackwell_engine::spec::{Panel, Ranking};
use stackwell_engine::{Contest, Match, PlayerId, View};
use stackwell_picture::{panels::grouped, targets::counted};
use stackwell_records::{
    Archive, BoardKey, Figures, Replay, RollEnd, Score, Statistics, Tradition, secret_grade, text,
};
use stackwell_scene::Tone;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Figure {
    Count,
    Score,
    Grade,
    SecretGrade,
    Lines,
    Blocks,
    Chain,
    Germs,
    AllClears,
    Level,
    Time,
    FourLineRate,
    Burns,
    LongestDrought,
    Transition,
    Attack,
    AttackAMinute,
    BackToBacks,
    PiecesASecond,
    KeysAPiece,
    FinesseFaults,
    Pieces,
    Moves,
}

impl Figure {
    /// The figures that the results may show, in order. A count is among [`Played::counters`].
    pub(crate) const MAIN: [Self; 21] = [
        Self::Score,
        Self::Grade,
        Self::SecretGrade,
        Self::Lines,
        Self::Chain,
        Self::Blocks,
        Self::Germs,
        Self::AllClears,
        Self::Level,
        Self::Time,
        Self::FourLineRate,
        Self::Burns,
        Self::LongestDrought,
        Self::Transition,
        Self::Attack,
        Self::AttackAMinute,
        Self::BackToBacks,
        Self::FinesseFaults,
        Self::PiecesASecond,
        Self::KeysAPiece,
        Self::Moves,
    ];

    /// The figure that a leaderboard is sorted by.
    pub(crate) fn ranked_by(ranking: Ranking) -> Self {
        match ranking {
            Ranking::Time | Ranking::Survival => Self::Time,
            Ranking::Grade => Self::Grade,
            Ranking::Lines => Self::Lines,
            Ranking::Count => Self::Count,
            _ => Self::Score,
        }
    }

    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Count => "Count",
            Self::Score => "Score",
            Self::Grade => "Grade",
            Self::SecretGrade => "Secret grade",
            Self::Lines => "Lines",
            Self::Blocks => "Blocks",
            Self::Chain => "Longest chain",
            Self::Germs => "Germs cleared",
            Self::AllClears => "All clears",
            Self::Level => "Level",
            Self::Time => "Time",
            Self::FourLineRate => "Four-line rate",
            Self::Burns => "Burns",
            Self::LongestDrought => "Longest drought",
            Self::Transition => "Transition score",
            Self::Attack => "Attack",
            Self::AttackAMinute => "Attack/min (APM)",
            Self::BackToBacks => "Back-to-backs",
            Self::PiecesASecond => "Pieces/s (PPS)",
            Self::KeysAPiece => "Keys/piece (KPP)",
            Self::FinesseFaults => "Finesse faults",
            Self::Pieces => "Pieces",
            Self::Moves => "Moves",
        }
    }

    /// The figure's value, if a stored result has it.
    pub(crate) fn of(self, figures: &Figures) -> Option<String> {
        Some(match self {
            Self::Count => figures.count.as_ref()?.to_string(),
            Self::Score => grouped(figures.score),
            Self::Grade => figures.grade.clone()?.1,
            Self::Lines => figures.lines.to_string(),
            Self::Blocks => grouped(figures.blocks?.into()),
            Self::Chain => figures.chain?.to_string(),
            Self::Level => figures.level.to_string(),
            Self::Time => text::time(figures.milliseconds),
            Self::Pieces => figures.pieces.to_string(),
            _ => return None,
        })
    }
}

/// The figure that a score is ranked by.
pub(crate) fn measure(score: &Score, ranking: Ranking) -> String {
    Figure::ranked_by(ranking).of(&score.figures).unwrap_or("–".into())
}

/// Whole seconds, written as `2:05`.
pub(crate) fn minutes(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// The end of a credit roll in words, and the colour of its line.
pub(crate) fn roll_line(roll: RollEnd) -> (&'static str, Tone) {
    match roll {
        RollEnd::Lost => ("Green line: lost in the credit roll", Tone::Green),
        RollEnd::Survived => ("Orange line: survived the credit roll", Tone::Bright),
    }
}

/// The player's best milliseconds for each section, in the games before this one on its leaderboard.
pub(crate) fn best_sections(replay: &Replay, archive: &Archive) -> Vec<u64> {
    let has_sections =
        replay.start().is_solo() && replay.start().view(PlayerId::FIRST).section_end().is_some();
    let board = has_sections.then(|| archive.leaderboard(BoardKey::of_replay(replay)).ok()).flatten();
    board.map_or(Vec::new(), |board| board.best_sections(&replay.id()))
}

/// How far `own` is behind (`+`) or ahead of (`-`) `other`, in seconds.
pub(crate) fn difference(own: u64, other: u64) -> (String, Tone) {
    let (apart, (sign, tone)) =
        (own.abs_diff(other), if own > other { ('+', Tone::Warning) } else { ('-', Tone::Bright) });
    (format!("{sign}{}.{:02}", apart / 1000, apart / 10 % 100), tone)
}

/// One player's part in a recorded game.
pub(crate) struct Played {
    pub(crate) name: String,
    pub(crate) figures: Figures,
    pub(crate) statistics: Statistics,
    /// The match at its end.
    end: Match,
    player: PlayerId,
}

impl Played {
    pub(crate) fn all(replay: &Replay) -> Vec<Self> {
        let (statistics, end) = Statistics::with_end(replay);
        let names = replay.about.shown_names(statistics.len());
        let claimed = replay.summary().filter(|it| it.players.len() == statistics.len());
        let played = |(statistics, player): (_, PlayerId)| {
            let real = Figures::of(&end.view(player));
            Self {
                name: names[player].clone(),
                figures: claimed.map_or(real.clone(), |it| it.players[player.index()].completed(&real)),
                statistics,
                end: end.clone(),
                player,
            }
        };
        statistics.into_iter().zip(replay.start().players()).map(played).collect()
    }

    /// The player's game at its end.
    pub(crate) fn view(&self) -> View<'_> {
        self.end.view(self.player)
    }

    pub(crate) fn tradition(&self) -> Tradition {
        Tradition::of(self.end.setup(self.player).rules())
    }

    /// `None` if the game has no such figure, or its players do not go by it.
    pub(crate) fn figure(&self, figure: Figure) -> Option<String> {
        let (rules, statistics, view) = (self.end.setup(self.player).rules(), &self.statistics, self.view());
        let has =
            |panel| self.tradition().panels().contains(&panel) || rules.spec().look.panels.contains(&panel);
        let attacks = has(Panel::Attack) || matches!(self.end.contest(), Some(Contest::Garbage { .. }));
        let is_coached = has(Panel::Finesse) || rules.spec().controls.redo_faults;
        let (is_by_colour, has_cursor) = (self.tradition() == Tradition::Colour, rules.has_cursor());
        match figure {
            Figure::Lines | Figure::BackToBacks | Figure::FinesseFaults if is_by_colour => None,
            Figure::PiecesASecond | Figure::KeysAPiece | Figure::Pieces if has_cursor => None,
            Figure::Moves if has_cursor => Some(self.figures.pieces.to_string()),
            Figure::Germs if statistics.clears.germs + view.germs() > 0 => {
                Some(statistics.clears.germs.to_string())
            }
            Figure::AllClears if is_by_colour && statistics.clears.perfect > 0 => {
                Some(statistics.clears.perfect.to_string())
            }
            Figure::Level if self.figures.level == 0 => None,
            Figure::SecretGrade => secret_grade(&view).map(text::printable),
            Figure::FourLineRate if has(Panel::Fours) => {
                Some(format!("{}%", statistics.percent_in_fours().unwrap_or(0)))
            }
            Figure::Burns if has(Panel::Burn) => Some(statistics.burns().to_string()),
            Figure::LongestDrought if has(Panel::Drought) => {
                Some(statistics.longest_drought(&view).to_string())
            }
            Figure::Transition if has(Panel::Transition) => statistics.transition().map(grouped),
            Figure::Attack if attacks => Some(statistics.clears.attack.to_string()),
            Figure::AttackAMinute if attacks => Some(format!("{:.1}", statistics.attack_a_minute())),
            Figure::BackToBacks if rules.has_back_to_back() => {
                Some(statistics.clears.back_to_back.to_string())
            }
            Figure::FinesseFaults if is_coached || self.tradition() == Tradition::Other => {
                Some(statistics.finesse.faults.to_string())
            }
            Figure::PiecesASecond => Some(format!("{:.2}", statistics.pieces_a_second())),
            Figure::KeysAPiece => Some(format!("{:.2}", statistics.keys_a_piece())),
            _ => figure.of(&self.figures),
        }
    }

    /// The label and reading of each of the rules' own counters that is shown.
    pub(crate) fn counters(&self) -> Vec<(String, String)> {
        let view = self.view();
        let shown = view.counters().filter(|count| !count.label.is_empty());
        shown.map(|count| (count.label.into(), counted(&count, view.rules()))).collect()
    }

    /// The medals in words, if any were earned. `bests` is from [`best_sections`].
    pub(crate) fn medals(&self, bests: &[u64]) -> Option<String> {
        let medals = self.statistics.medals(&self.view(), bests);
        let each: Vec<_> = medals.iter().map(|medal| format!("{} {}", medal.name, medal.metal)).collect();
        (!each.is_empty()).then(|| format!("Medals: {}", each.join(", ")))
    }
}
