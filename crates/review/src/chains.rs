//! The review of a game with a cursor: each clear is compared with the longest chain that one move offered.

use stackwell_bot::cursor::longest_chain;
use stackwell_engine::{Game, Match, Outcome, PlayerId, Tick};

use crate::{Comparison, Finding};

#[derive(Default)]
pub(crate) struct Chains {
    /// The game when it was last at rest with empty hands, and the links of the longest chain since.
    rest: Option<(Tick, Game)>,
    links: u8,
    /// The moves made before that rest.
    pub settled: u32,
}

impl Chains {
    pub fn hear(&mut self, outcome: Outcome) {
        self.links = self.links.max(outcome.link.saturating_add(1));
    }

    /// Looks at the match between two ticks.
    pub fn follow(&mut self, game: &Match, player: PlayerId) -> Option<Finding> {
        let view = game.view(player);
        view.cursor().filter(|cursor| cursor.is_at_rest() && cursor.carried().is_none())?;
        let moves = std::mem::replace(&mut self.settled, view.pieces())..view.pieces();
        let made = std::mem::take(&mut self.links);
        let (tick, before) = self.rest.replace((game.tick(), *game.game(player))).filter(|_| made > 0)?;
        let longer = longest_chain(&before.view(game.setup(player))).filter(|&(_, links)| links > made);
        Some(Finding {
            player,
            moves,
            entered: Some(tick),
            until: tick,
            game: Box::new(before),
            loss: longer.map_or(0, |(_, links)| links - made).into(),
            comparison: Comparison::Chain { made, longer },
        })
    }
}
