//! How a well is set out to be read: where Next stands, how the stack is shaded, and what shows when rows are short.

use std::borrow::Cow;

use crate::{
    Block, Card, Field, Item, Role, Shape, Well,
    theme::{Layout, NextPlace, StackLook},
};

/// The most previews that stand over a well. Of a longer queue, only the first does.
const MOST_ABOVE: usize = 3;

/// The previews that stand over a well.
pub struct NextAbove<'a> {
    /// The next first.
    pub shapes: Vec<&'a Shape>,
    /// The rows that any piece fits in.
    pub rows: u8,
}

impl Well {
    /// The title of the card of previews, which is the first on the right.
    pub const NEXT: &str = "Next";

    /// The previews that go over the well, if it is laid out so.
    pub fn next_above(&self, layout: &Layout) -> Option<NextAbove<'_>> {
        let is_above = match layout.next {
            NextPlace::Auto => self.field.is_built_for_20g,
            NextPlace::Above => true,
            NextPlace::Beside => false,
        };
        let card = self.right.first().filter(|card| is_above && card.title.starts_with(Self::NEXT))?;
        let count = if card.items.len() <= MOST_ABOVE { card.items.len() } else { 1 };
        let mut above = NextAbove { shapes: Vec::new(), rows: 1 };
        for item in &card.items[..count] {
            let Item::Piece { shape, room } = item else { return None };
            above.shapes.push(shape);
            above.rows = room.1;
        }
        Some(above)
    }

    /// The cards on the right, without the previews that stand `above` the well.
    pub fn right_of(&self, above: Option<&NextAbove>) -> Cow<'_, [Card]> {
        let Some(above) = above else { return Cow::Borrowed(&self.right) };
        match &self.right[0].items[above.shapes.len()..] {
            [] => Cow::Borrowed(&self.right[1..]),
            later => [&[Card::new("Then", later.to_vec())], &self.right[1..]].concat().into(),
        }
    }
}

impl Field {
    /// How the stack is drawn, which is never [`StackLook::Auto`]. Dealt colours are what is played by, so they stay bright.
    pub fn stack_look(&self, layout: &Layout) -> StackLook {
        match layout.stack {
            _ if self.by_colour => StackLook::Plain,
            StackLook::Auto if self.is_20g || self.is_built_for_20g => StackLook::Outlined,
            StackLook::Auto => StackLook::Plain,
            look => look,
        }
    }

    /// The rows from the floor to the top of the stack that shows.
    pub fn stack_top(&self) -> u8 {
        let stack = self.blocks.iter().filter(|block| block.role == Role::Stack);
        stack.map(|block| block.y.saturating_add(1)).max().unwrap_or(0)
    }

    /// Each block of the stack that has an outline, and whether that runs along its top, right, bottom and left.
    /// A block that is fading has none, as the line would give an invisible stack away.
    pub fn outline(&self) -> impl Iterator<Item = (&Block, [bool; 4])> {
        let is_whole = |block: &&Block| matches!(block.role, Role::Stack | Role::Fixed) && block.size >= 1.0;
        let solid = self.blocks.iter().filter(move |it| is_whole(it) && !self.is_clearing(it) && it.x < 64);
        let mut filled = [0_u64; 256];
        solid.clone().for_each(|block| filled[usize::from(block.y)] |= 1 << block.x);
        let is_open = move |x: Option<u8>, y: Option<u8>| {
            x.zip(y).is_some_and(|(x, y)| x < self.width.min(64) && filled[usize::from(y)] >> x & 1 == 0)
        };
        solid.filter(|block| block.role == Role::Stack).map(move |block @ &Block { x, y, .. }| {
            let around = [
                (Some(x), y.checked_add(1)),
                (x.checked_add(1), Some(y)),
                (Some(x), y.checked_sub(1)),
                (x.checked_sub(1), Some(y)),
            ];
            (block, around.map(|(x, y)| is_open(x, y)))
        })
    }

    /// Whether this block is in a row whose vanishing a [`Burst`](crate::motion::Burst) shows.
    pub fn is_clearing(&self, block: &Block) -> bool {
        block.role == Role::Stack
            && self.clearing.checked_shr(block.y.into()).is_some_and(|rows| rows & 1 == 1)
    }

    /// The blocks to draw in a picture that has only the lowest `rows`, so that the piece in play is always seen.
    ///
    /// A piece above those rows waits at their top until it has fallen that far. If the stack is in its way there,
    /// the stack is lowered with it, and loses its lowest rows instead.
    pub fn blocks_within(&self, rows: u8) -> Cow<'_, [Block]> {
        let piece = || self.blocks.iter().filter(|block| block.role == Role::Active);
        let over = |top: u8| top.saturating_sub(rows);
        let top = piece().map(|block| block.y.saturating_add(1)).max().unwrap_or(0);
        // A piece that is only turned out of the rows where pieces enter stays where it is.
        let is_hidden = piece().all(|block| block.y >= rows);
        let by = over(if is_hidden { top } else { top.min(self.height.saturating_add(self.headroom)) });
        if by == 0 {
            return Cow::Borrowed(&self.blocks);
        }
        let meets = |it: &Block| piece().any(|own| (own.x, own.y.checked_sub(by)) == (it.x, Some(it.y)));
        let is_blocked =
            self.blocks.iter().any(|it| matches!(it.role, Role::Stack | Role::Fixed) && meets(it));
        let lowered = |block: &Block| match is_blocked || block.role == Role::Active {
            true => Some(Block { y: block.y.checked_sub(by)?, ..*block }),
            false => Some(*block),
        };
        self.blocks.iter().filter_map(lowered).collect()
    }
}
