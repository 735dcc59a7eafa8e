//! What is shown where, and what gives way first. Lengths are in the painter's own units: points or columns.

use std::ops::Range;

use crate::{Card, Element, Item, Menu, Well};

/// How a painter can make use of too little room, or too much.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Medium {
    /// It draws at any size, so all elements shrink together. They have this gap between them.
    Scalable { gap: f32 },
    /// It draws in character cells, so only a menu shrinks, and the wells share any spare room.
    Cells,
}

/// Places the elements of a body side by side across `span`, and returns each with its left edge and width.
///
/// `widths` gives an element's least and preferred width.
pub fn columns(
    body: &[Element],
    span: Range<f32>,
    medium: Medium,
    widths: impl Fn(&Element) -> [f32; 2],
) -> Vec<(&Element, f32, f32)> {
    let room = span.end - span.start;
    let gap = if let Medium::Scalable { gap } = medium { gap } else { 0.0 };
    let shown: Vec<_> = body.iter().map(|element| (element, widths(element))).collect();
    let [all_least, all_preferred] =
        [0, 1].map(|which| shown.iter().fold(-gap, |sum, (_, widths)| sum + widths[which] + gap));
    let growth = ((room - all_least) / (all_preferred - all_least).max(1.0)).clamp(0.0, 1.0);
    let scale = (room / all_least.max(1.0)).min(1.0);
    let (spare, shortfall) = ((room - all_preferred).max(0.0), (all_preferred - room).max(0.0));
    let wells = body.iter().filter(|element| matches!(element, Element::Well(_))).count();
    let used = if medium == Medium::Cells && wells > 0 { room } else { all_preferred.min(room) };
    let mut x = span.start.midpoint(span.end) - used / 2.0;
    let place = |(element, [least, preferred]): (_, [f32; 2])| {
        let width = match (medium, element) {
            (Medium::Scalable { .. }, _) => (least + (preferred - least) * growth) * scale,
            (Medium::Cells, &Element::Menu(_)) => (preferred - shortfall).max(0.0),
            (Medium::Cells, Element::Well(_)) => preferred + (spare / wells as f32).floor(),
            (Medium::Cells, _) => preferred,
        };
        let left = x;
        x += width + gap * scale;
        (element, left, width)
    };
    shown.into_iter().map(place).collect()
}

/// The layout of a body in a room that is taller than it is wide, where [`columns`] would be tiny.
#[derive(Debug, PartialEq)]
pub enum Portrait<'a> {
    /// The player's well in this part of the width, and beside it the rival's, with no panels.
    Rival(&'a Well, f32, &'a Well),
    /// One well over the other.
    Stacked(&'a Well, &'a Well),
    /// A menu in at most this part of the height, over another element.
    UnderMenu(&'a Menu, f32, &'a Element),
}

/// `aspect` is the room's height over its width. With `None`, the body goes in [`columns`].
pub fn portrait(body: &[Element], aspect: f32) -> Option<Portrait<'_>> {
    Some(match body {
        [Element::Well(own), Element::Well(other)] if other.rival && aspect > 1.0 => {
            Portrait::Rival(own, 0.78, other)
        }
        [Element::Menu(menu), under @ Element::Card(_)] if aspect > 0.95 => {
            Portrait::UnderMenu(menu, 0.66, under)
        }
        _ if aspect < 1.25 => return None,
        [Element::Well(top), Element::Well(bottom)] => Portrait::Stacked(top, bottom),
        [Element::Menu(menu), under @ (Element::Well(_) | Element::Bench(..))] => {
            Portrait::UnderMenu(menu, 0.5, under)
        }
        _ => return None,
    })
}

/// The columns and rows in which `count` things, each `aspect` times as wide as high, are largest in `room`.
pub fn grid(count: usize, [width, height]: [f32; 2], aspect: f32) -> [usize; 2] {
    let size = |&[columns, rows]: &[usize; 2]| (height / rows as f32).min(width / columns as f32 / aspect);
    let grids = (1..=count).rev().map(|rows| [count.div_ceil(rows), rows]);
    grids.max_by(|one, other| size(one).total_cmp(&size(other))).unwrap_or([1, 1])
}

/// A well's panels in one column. Play depends on the pieces, so theirs come first and are left out last.
pub fn panels_in_one_column(well: &Well) -> Vec<&Card> {
    let mut cards: Vec<_> = well.left.iter().chain(&well.right).collect();
    cards.sort_by_key(|card| !matches!(card.items.first(), Some(Item::Piece { .. })));
    cards
}

/// The rows of a sheet, from the top. Tables, or plots, go in pairs if `room` is at least `for_pair`.
pub fn sheet_rows(sheet: &Card, room: f32, for_pair: f32) -> Vec<&[Item]> {
    let alike = |one: &Item, other: &Item| {
        matches!((one, other), (Item::Table(_), Item::Table(_)) | (Item::Plot(_), Item::Plot(_)))
    };
    sheet.items.chunk_by(alike).flat_map(|run| run.chunks(if room >= for_pair { 2 } else { 1 })).collect()
}

/// The height of each plot of a sheet: an equal share of what the other rows leave, up to `tallest`.
pub fn plot_height(rows: &[&[Item]], spare: f32, tallest: f32) -> f32 {
    let plots = rows.iter().filter(|row| matches!(row[0], Item::Plot(_))).count();
    (spare / plots.max(1) as f32).min(tallest)
}

/// Breaks `items` into lines no wider than `room`, as words are. One that is wider has a line to itself.
pub fn wrap<T>(items: &[T], room: f32, gap: f32, width: impl Fn(&T) -> f32) -> Vec<&[T]> {
    let mut used = items.first().map_or(0.0, &width);
    let same_line = |_: &T, next: &T| {
        let fits = used + gap + width(next) <= room;
        used = width(next) + if fits { used + gap } else { 0.0 };
        fits
    };
    items.chunk_by(same_line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn place(body: &[Element], room: f32, medium: Medium) -> Vec<(f32, f32)> {
        let widths =
            |element: &Element| if let Element::Menu(_) = element { [40.0, 60.0] } else { [20.0; 2] };
        columns(body, 0.0..room, medium, widths).into_iter().map(|(_, left, width)| (left, width)).collect()
    }

    #[test]
    fn a_menu_shrinks_and_its_card_is_never_left_out() {
        let body = [Element::Menu(Menu::default()), Element::Card(Card::default())];
        for medium in [Medium::Cells, Medium::Scalable { gap: 0.0 }] {
            assert_eq!(place(&body, 100.0, medium), [(10.0, 60.0), (70.0, 20.0)]);
            assert_eq!(place(&body, 70.0, medium), [(0.0, 50.0), (50.0, 20.0)]);
        }
        assert_eq!(place(&body, 50.0, Medium::Cells), [(0.0, 30.0), (30.0, 20.0)]);
        assert_eq!(place(&body, 30.0, Medium::Scalable { gap: 0.0 }), [(0.0, 20.0), (20.0, 10.0)]);
    }

    #[test]
    fn in_cells_a_well_takes_spare_room_and_never_shrinks() {
        let body = [Element::Menu(Menu::default()), Element::Well(Well::default())];
        assert_eq!(place(&body, 100.0, Medium::Cells), [(0.0, 60.0), (60.0, 40.0)]);
        assert_eq!(place(&body, 30.0, Medium::Cells), [(0.0, 10.0), (10.0, 20.0)]);
        assert_eq!(place(&body, 30.0, Medium::Scalable { gap: 0.0 }), [(0.0, 20.0), (20.0, 10.0)]);
    }

    #[test]
    fn a_grid_takes_the_shape_of_its_room() {
        let rooms = [[400.0, 400.0], [390.0, 120.0], [200.0, 900.0]];
        assert_eq!(rooms.map(|room| grid(7, room, 0.5)), [[4, 2], [7, 1], [2, 4]]);
    }

    #[test]
    fn lines_are_filled_exactly_and_a_wide_item_stands_alone() {
        let lines = wrap(&[4.0, 5.0, 1.0, 12.0, 2.0, 2.0], 10.0, 1.0, |&width| width);
        assert_eq!(lines, [&[4.0, 5.0][..], &[1.0], &[12.0], &[2.0, 2.0]]);
    }
}
