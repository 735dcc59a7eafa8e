//! The review of a game with a cursor: each clear is compared with the longest chain that one move offered.

use stackwell_bot::cursor::{Step, longest_chain};
use stackwell_engine::{Event, Game, Match, PlayerId, Tick};
use stackwell_scene::Tone;

use super::{
    blunders::{Better, Blunder},
    viewer::Mark,
};
use crate::ui::pointed;

/// A miss of this many links is a blunder.
const BLUNDER: u8 = 3;

#[derive(Default)]
pub(super) struct MissedChains {
    /// The game when it was last at rest with empty hands, and the links of the longest chain since.
    rest: Option<(Tick, Game)>,
    links: u8,
    /// Each mark, with the links that were missed.
    pub(super) missed: Vec<(u8, Mark)>,
    pub(super) blunders: Vec<Blunder>,
    pub(super) judged: u32,
}

impl MissedChains {
    pub(super) fn hear(&mut self, event: Event) {
        if let Event::Counted(outcome) = event {
            self.links = self.links.max(outcome.link.saturating_add(1));
        }
    }

    /// Looks at the match between two ticks.
    pub(super) fn follow(&mut self, game: &Match, player: PlayerId) {
        let Some(cursor) = game.view(player).cursor() else { return };
        if !cursor.is_at_rest() || cursor.carried().is_some() {
            return;
        }
        let (made, before) =
            (std::mem::take(&mut self.links), self.rest.replace((game.tick(), *game.game(player))));
        let Some((tick, before)) = before.filter(|_| made > 0) else { return };
        self.judged += 1;
        let view = before.view(game.setup(player));
        let Some((step, links)) = longest_chain(&view).filter(|&(_, links)| links > made) else { return };
        let how = match step {
            Step::Carry { from, to } => format!("Column {} to {}", from + 1, to + 1),
            _ => "The outlined swap".into(),
        };
        let (word, tone) =
            if links - made >= BLUNDER { ("Blunder", Tone::Warning) } else { ("Mistake", Tone::Bright) };
        let note = format!("{word}. {how} makes a chain of {links}, not {made}.");
        let mark =
            Mark { ticks: tick..=tick, player, tone, note, moves: None, pointed: pointed(step, &view) };
        self.missed.push((links - made, mark));
        if links - made >= BLUNDER {
            self.blunders.push(Blunder {
                player,
                tick,
                game: Box::new(before),
                better: Better::Chain(links),
            });
        }
    }
}
