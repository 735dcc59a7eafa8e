//! The picture of a position, beside a page's menu.

use stackwell_engine::Dealt;
use stackwell_picture::Tiles;
use stackwell_records::opening;
use stackwell_scene::{Block, Card, Field, Item, Joins, Role, Tile, Well};

use super::drill::Drill;
use crate::ui::Context;

/// The most pieces of a queue that are drawn.
const QUEUE_SHOWN: usize = 6;

impl Drill {
    pub(super) fn tiles(&self, context: &Context) -> Tiles<'_> {
        let level = self.start().level.unwrap_or(self.rules().spec().progress.first_level);
        Tiles::new(self.rules(), level, &context.settings.display)
    }

    /// The position, with its stack showing even in rules that hide it.
    pub(super) fn picture(&self, context: &Context) -> Well {
        let (start, spec, tiles) = (self.in_full(), self.rules().spec(), self.tiles(context));
        let well = self.rules().well();
        let mut field =
            Field { width: well.width, height: well.height, magnified: well.scale, ..Field::default() };
        field.by_colour = self.rules().has_colours();
        field.hangs = spec.hangs();
        let rows = opening::with_walls(self.rules(), start.board.clone());
        let is_fixed = |x: u8, y: u8| {
            let cell = rows.get(usize::from(y)).and_then(|row| row.get(usize::from(x)));
            cell == Some(&Some(stackwell_engine::Block::Fixed))
        };
        let is_linked = |x: u8, y: u8, way: usize| {
            start.links.get(usize::from(y)).is_some_and(|row| x < well.width && row[way] >> x & 1 == 1)
        };
        let joins = |x: u8, y: u8| Joins {
            left: is_linked(x.wrapping_sub(1), y, 0),
            right: is_linked(x, y, 0),
            up: is_linked(x, y, 1),
            down: is_linked(x, y.wrapping_sub(1), 1),
        };
        for (row, y) in rows.iter().zip(0..field.height) {
            for (x, block) in (0..).zip(row).filter_map(|(x, block)| Some((x, (*block)?))) {
                field.blocks.push(match is_fixed(x, y) {
                    true => tiles.fixed(x, y, is_fixed),
                    false => Block::new(x, y, Tile { joins: joins(x, y), ..tiles.block(block) }, Role::Stack),
                });
            }
        }
        for block in field.blocks.iter_mut().filter(|_| spec.hangs()) {
            let joins = &mut block.tile.joins;
            (block.y, joins.up, joins.down) = (self.upright(block.y), joins.down, joins.up);
        }
        Tiles::join(&mut field.blocks);
        let card = |title: &str, pieces: &[Dealt]| {
            let shapes = pieces.iter().take(QUEUE_SHOWN).map(|&dealt| tiles.dealt_shape(dealt));
            let items =
                shapes.map(|shape| Item::Piece { room: (shape.width.max(4), shape.height.max(2)), shape });
            Card::new(title, items.collect())
        };
        let mut right =
            vec![card("Queue", &opening::queue(&start)), card("Hold", opening::hold(&start).as_slice())];
        // An empty queue keeps its panel, so that the well stays under the pointer as pieces are added.
        if start.queue.is_empty() && !self.rules().pieces().is_empty() {
            right[0].items.push(Item::text("Random"));
        }
        // Beside a menu, a terminal has room for the panels only if the cells are too small to point at.
        right.retain(|card| context.front_end.is_window && !card.items.is_empty());
        Well { title: spec.name.clone(), field, right, ..Well::default() }
    }
}
