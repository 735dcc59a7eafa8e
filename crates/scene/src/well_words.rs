//! A well of coloured blocks in words, for a screen reader. Columns and rows count from 1.

use super::{Block, BlockStyle, Field, Hand, Role, Shape, Tile};

impl Field {
    /// What the player is moving, what the last move earned, and what is on its way.
    pub(super) fn news(&self) -> Vec<String> {
        if !self.by_colour {
            return Vec::new();
        }
        let earned = self.callouts.iter().filter(|it| it.is_main).map(|it| it.text.clone());
        let waiting = (self.nuisance > 0).then(|| format!("Nuisance waiting: {}", self.nuisance));
        self.moved().into_iter().chain(earned).chain(waiting).collect()
    }

    fn moved(&self) -> Option<String> {
        match self.hand {
            Some(Hand::Swap { x, y }) => {
                Some(format!("Column {}, row {}: {}, {}", x + 1, y + 1, self.at(x, y), self.at(x + 1, y)))
            }
            Some(Hand::Grab { x, reach, carried }) => {
                let carried = carried.map(|(tile, count)| format!(". Carrying {count} {}", name(&tile)));
                Some(format!("Column {}: {}{}", x + 1, self.at(x, reach + 1), carried.unwrap_or_default()))
            }
            None => {
                let piece = || self.blocks.iter().filter(|block| block.role == Role::Active);
                let column = piece().map(|block| block.x).min()? + 1;
                Some(format!("Column {column}: {}", piece_words(piece().map(|it| (it.x, it.y, it.tile)))))
            }
        }
    }

    fn stack(&self) -> impl Iterator<Item = &Block> + Clone {
        self.blocks.iter().filter(|block| matches!(block.role, Role::Stack | Role::Fixed))
    }

    fn at(&self, x: u8, y: u8) -> String {
        self.stack().find(|block| (block.x, block.y) == (x, y)).map_or("empty".into(), |it| name(&it.tile))
    }

    /// Each column that has blocks, from its open end.
    pub(super) fn columns(&self) -> impl Iterator<Item = String> {
        (0..self.width).filter(|_| self.by_colour).filter_map(|x| {
            let rows = self.stack().filter(|block| block.x == x).map(|block| block.y);
            let (rows, from): (Vec<_>, _) = match self.hangs {
                true => ((rows.min()?..self.height).collect(), "bottom"),
                false => ((0..=rows.max()?).rev().collect(), "top"),
            };
            let names: Vec<_> = rows.into_iter().map(|y| self.at(x, y)).collect();
            Some(format!("Column {}, from the {from}: {}", x + 1, names.join(", ")))
        })
    }
}

impl Shape {
    /// A piece's dealt colours, or nothing if it has none.
    pub(super) fn words(&self) -> String {
        piece_words(self.tiles.iter().copied().filter(|(.., tile)| tile.emblem.is_some()))
    }
}

/// As in "red, blue" or "red over blue".
fn piece_words(tiles: impl Iterator<Item = (u8, u8, Tile)>) -> String {
    let mut tiles: Vec<_> = tiles.collect();
    tiles.sort_by_key(|&(x, y, _)| (std::cmp::Reverse(y), x));
    let row = |row: &[(u8, u8, Tile)]| row.iter().map(|it| name(&it.2)).collect::<Vec<_>>().join(", ");
    tiles.chunk_by(|one, other| one.1 == other.1).map(row).collect::<Vec<_>>().join(" over ")
}

fn name(tile: &Tile) -> String {
    match (tile.emblem, tile.style) {
        (Some(emblem), BlockStyle::Germ) => format!("{} germ", emblem.name()),
        (Some(emblem), _) => emblem.name().into(),
        (None, BlockStyle::Wall) => "wall".into(),
        (None, _) => "block".into(),
    }
}
