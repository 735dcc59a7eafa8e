//! The bot's choice for the piece in play.

use stackwell_bot::{Advice, Aim, Analysis, Bot, Position};
use stackwell_engine::View;
use stackwell_picture::Tiles;
use stackwell_play::{HUMAN_TAPS, SLICE, within_reach};
use stackwell_records::DisplaySettings;
use stackwell_scene::{Card, Item, Tone, Well};

use super::cursor_hint::CursorHint;

const NODES: u64 = 6000;

#[derive(Default)]
pub(super) struct Hints {
    /// The bot, with the digest of the rules that it was made for.
    bot: Option<(u64, Bot)>,
    /// The position that the bot's advice is, or will be, about.
    about: Option<Position>,
    analysis: Option<Analysis>,
    best: Option<Advice>,
    cursor: CursorHint,
}

impl Hints {
    /// Thinks for one slice, and starts again if the position has changed.
    pub(super) fn follow(&mut self, view: &View) {
        self.cursor.follow(view);
        let seen = Position::seen(view);
        if seen != self.about {
            let digest = view.rules().digest();
            self.bot.take_if(|(known, _)| *known != digest);
            let (_, bot) = self.bot.get_or_insert_with(|| (digest, Bot::new(view.rules(), Aim::Solo)));
            let analyse =
                |seen| bot.analyse(within_reach(bot, view, HUMAN_TAPS).as_ref().unwrap_or(seen), NODES);
            self.analysis = seen.as_ref().map(analyse);
            self.best = None;
            self.about = seen;
        }
        if let Some(done) = self.analysis.take_if(|analysis| analysis.advance(2 * SLICE)) {
            self.best = done.ranking().first().copied();
        }
    }

    pub(super) fn is_thinking(&self) -> bool {
        self.analysis.is_some() || self.cursor.is_thinking()
    }

    pub(super) fn show(&self, well: &mut Well, view: &View, display: &DisplaySettings) {
        if view.rules().has_cursor() {
            return self.cursor.show(well, view);
        }
        let best = self.best.filter(|_| self.about == Position::seen(view));
        let (text, tone) = match best {
            Some(Advice { hold: true, .. }) => ("Hold first", Tone::Bright),
            Some(_) => ("As outlined", Tone::Plain),
            None => ("...", Tone::Quiet),
        };
        well.add_left(Card::new("Hint", vec![Item::Text(text.into(), tone)]));
        let tiles = Tiles::new(view.rules(), view.level(), display);
        if best.is_some_and(|best| !best.hues.is_empty()) {
            // The ghost has the same colours, and would be taken for the hint.
            well.field.blocks.retain(|block| block.role != stackwell_scene::Role::Ghost);
        }
        well.field.blocks.extend(best.into_iter().flat_map(|best| tiles.hint(best.at, best.hues)));
    }
}
