//! The checksum that replays and peers compare. What goes into it never changes.

use super::{Cell, View};
use crate::Hues;
use crate::digest::Digest;

impl View<'_> {
    /// A checksum of what the player sees, the same on every machine and in every release.
    ///
    /// It is 64-bit FNV-1a over these, each as eight little-endian bytes: the frame, score, lines, level,
    /// pieces locked and rows of garbage waiting; 1 if the game is over, else 0; the held kind + 1, or 0;
    /// the active piece's kind + 1 and then the x and y of each of its cells by rising x and y, or 0; each
    /// preview's kind; and each row from the floor to the highest block, with bit x for column x.
    ///
    /// Rules with colours go on with those of the held piece, the active one and each preview, at three bits a
    /// block from the lowest (1 to 6 for a [`Hue`](crate::spec::Hue), 7 for wild); and then with each block of those
    /// rows as the character that `Rules::mark_of` gives it, plus 256 if it is joined to the right and 512 if upwards.
    /// Rules with a cursor end with its place, what it carries, the chain, the next row and what each cell is doing.
    pub fn digest(&self) -> u64 {
        let mut digest = Digest::new();
        digest.numbers([self.frame().into(), self.score()]);
        digest.numbers([self.lines(), self.level(), self.pieces(), self.pending_garbage()].map(u64::from));
        let kinds = [self.hold(), self.active().map(|at| at.kind)];
        digest.numbers([self.ending().is_some().into()]);
        digest.numbers(kinds.map(|kind| kind.map_or(0, |kind| kind.index() as u64 + 1)));
        let cells = self.active().into_iter().flat_map(|at| self.rules().cells(at));
        digest.numbers(cells.flat_map(|(x, y)| [x as u64, y as u64]));
        digest.numbers(self.previews().iter().map(|kind| kind.index() as u64));
        digest.numbers(self.board().rows()[..self.board().stack_height()].iter().map(|&row| row.into()));
        if self.rules().has_colours() {
            let active = self.active().map(|_| self.active_hues());
            let pieces = self
                .held_piece()
                .map(|it| it.hues)
                .into_iter()
                .chain(active)
                .chain(self.coming().map(|it| it.hues));
            digest.numbers(pieces.map(Hues::bits));
            let places =
                (0..self.board().stack_height()).flat_map(|y| (0..self.board().width()).map(move |x| (x, y)));
            digest.numbers(places.filter_map(|(x, y)| self.cell(x, y)).map(
                |Cell { block, joins, .. }| {
                    u64::from(self.rules().mark_of(block))
                        | u64::from(joins.right) << 8
                        | u64::from(joins.up) << 9
                },
            ));
        }
        if let Some(cursor) = &self.rules().spec().cursor {
            self.game.cursor.digest(self.board(), cursor.action, &mut digest);
        }
        digest.finish()
    }
}
