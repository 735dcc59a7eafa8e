//! Reads the drawings of pieces.

/// Cells from the bottom left of a box: in the order of their digits if they have any, or else in reading order.
pub(super) struct Drawing {
    pub cells: Vec<(i32, i32)>,
    pub is_numbered: bool,
    width: i32,
    height: i32,
}

impl Drawing {
    /// Spaces round a row, and blank lines, mean nothing. [`Drawn`](crate::spec::Drawn) has made dots of any gaps.
    pub fn read(text: &str) -> Result<Self, String> {
        let rows: Vec<_> = text.split(['\n', '/']).map(str::trim).filter(|row| !row.is_empty()).collect();
        let mut drawing = Self { cells: Vec::new(), is_numbered: false, width: 0, height: rows.len() as i32 };
        let mut numbered = Vec::new();
        for (y, row) in (0..drawing.height).rev().zip(rows) {
            for (x, mark) in (0..).zip(row.chars()) {
                drawing.width = drawing.width.max(x + 1);
                match mark {
                    '#' => drawing.cells.push((x, y)),
                    '1'..='9' => numbered.push((mark, (x, y))),
                    '.' => {}
                    _ => {
                        return Err(format!(
                            "{mark:?} cannot be in a drawing: use `#` for a block and `.` for none"
                        ));
                    }
                }
            }
        }
        if !numbered.is_empty() {
            numbered.sort_unstable();
            if !drawing.cells.is_empty()
                || !numbered.iter().map(|it| it.0).eq(('1'..='9').take(numbered.len()))
            {
                return Err("number every block once, from 1, or draw them all with `#`".to_owned());
            }
            drawing.cells = numbered.into_iter().map(|(_, cell)| cell).collect();
            drawing.is_numbered = true;
        }
        if drawing.cells.is_empty() {
            return Err("the drawing has no blocks: draw them with `#`".to_owned());
        }
        Ok(drawing)
    }

    /// The middle of the box, in half cells.
    pub fn middle(&self) -> (i32, i32) {
        (self.width - 1, self.height - 1)
    }

    /// The block nearest the middle, in half cells; of equals, the first.
    pub fn central_block(&self) -> (i32, i32) {
        let (middle_x, middle_y) = self.middle();
        let blocks = self.cells.iter().map(|(x, y)| (2 * x, 2 * y));
        blocks.min_by_key(|(x, y)| (x - middle_x).pow(2) + (y - middle_y).pow(2)).unwrap_or_default()
    }
}
