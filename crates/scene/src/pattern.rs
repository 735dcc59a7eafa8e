//! The marks that tell pieces apart without colour.

/// Each motif as a character, and as rows of dots from the top. The plainest come first.
const MOTIFS: [(char, &str); 32] = [
    ('=', "..... ##### ..... ##### ....."),
    ('o', ".###. #...# #...# #...# .###."),
    ('+', "..#.. ..#.. ##### ..#.. ..#.."),
    ('/', "...## ..### .###. ###.. ##..."),
    ('x', "#...# .#.#. ..#.. .#.#. #...#"),
    ('|', ".#.#. .#.#. .#.#. .#.#. .#.#."),
    ('*', "..... .###. .###. .###. ....."),
    ('\\', "##... ###.. .###. ..### ...##"),
    ('^', "..#.. ..#.. .###. ##### #####"),
    ('v', "#...# ##.## .###. ..#.. ....."),
    ('%', "#...# ..... ..#.. ..... #...#"),
    ('@', "..#.. .#.#. #...# .#.#. ..#.."),
    ('<', "...## ..##. .##.. ..##. ...##"),
    ('>', "##... .##.. ..##. .##.. ##..."),
    ('&', "#.#.# .#.#. #.#.# .#.#. #.#.#"),
    ('_', "..... ..... ..... ##### #####"),
    ('!', "..#.. ..#.. ..#.. ..... ..#.."),
    ('-', "..... ..... ##### ..... ....."),
    ('"', "##### ##### ..... ..... ....."),
    ('(', "##... ##... ##... ##... ##..."),
    (')', "...## ...## ...## ...## ...##"),
    ('~', "..... .#... #.#.# ...#. ....."),
    ('$', "##### .###. ..#.. .###. #####"),
    ('?', "#...# ##.## ##### ##.## #...#"),
    ('{', "##### ####. ###.. ##... #...."),
    ('}', "....# ...## ..### .#### #####"),
    (';', "##... ##... ..... ...## ...##"),
    (',', "...## ...## ..... ##... ##..."),
    ('u', "#...# #...# #...# #...# #####"),
    ('n', "##### #...# #...# #...# #...#"),
    ('e', "##### ....# ###.# #...# #####"),
    ('w', "#.#.# ..... #.#.# ..... #.#.#"),
];
/// The characters of the motifs' negatives, which bring the patterns to 64, the most pieces that rules can have.
const NEGATIVES: &[u8; 32] = b"ABCDEFGHIJKLMNPQRSTUVWXYZ2345679";

/// A small picture on a block.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pattern(u8);

impl Pattern {
    /// The dots along its side.
    pub const SIZE: u8 = 5;

    pub fn numbered(number: usize) -> Self {
        Self((number % (2 * MOTIFS.len())) as u8)
    }

    /// The column and row, from the top left, of each dot that is inked.
    pub fn dots(self) -> impl Iterator<Item = (u8, u8)> {
        let number = usize::from(self.0);
        let inked = if number < MOTIFS.len() { '#' } else { '.' };
        let rows = MOTIFS[number % MOTIFS.len()].1.split(' ').zip(0..);
        rows.flat_map(move |(row, y)| row.match_indices(inked).map(move |(x, _)| (x as u8, y)))
    }

    /// What stands for it in text.
    pub fn character(self) -> char {
        let number = usize::from(self.0);
        MOTIFS.get(number).map_or_else(|| NEGATIVES[number - MOTIFS.len()].into(), |motif| motif.0)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::Pattern;

    #[test]
    fn each_of_64_pieces_has_dots_and_a_character_of_its_own() {
        let all = || (0..64).map(Pattern::numbered);
        let dots: HashSet<Vec<_>> = all().map(|pattern| pattern.dots().collect()).collect();
        let characters: HashSet<_> = all().map(Pattern::character).collect();
        assert_eq!((dots.len(), characters.len()), (all().count(), all().count()));
    }
}
