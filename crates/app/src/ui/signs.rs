//! The little pictures in blocks that stand beside the title's choices, and in the gallery.

use stackwell_scene::{Picture, Rgb, Row, Shape, Value};

/// A colour, and rows of blocks from the top.
#[derive(Clone, Copy)]
pub(crate) struct Sign(Rgb, &'static str);

const AMBER: Rgb = [255, 188, 66];
const CORAL: Rgb = [255, 112, 112];
const VIOLET: Rgb = [184, 134, 255];
const BLUE: Rgb = [104, 160, 255];
const TEAL: Rgb = [64, 214, 208];
const GREEN: Rgb = [112, 220, 110];
const STEEL: Rgb = [170, 180, 214];

pub(crate) const PLAY: Sign = Sign(AMBER, "##..../####../######/######/####../##....");
pub(crate) const RESUME: Sign = Sign(AMBER, "#.#.../#.###./#.####/#.####/#.###./#.#...");
pub(crate) const SAVED: Sign = Sign(STEEL, "#.####/....../#.####/....../#.####");
pub(crate) const GAMES: Sign = Sign(TEAL, "###.##/.#..##/....../#...#./#..##./##.#..");
pub(crate) const JOURNEY: Sign = Sign(GREEN, "####../######/######/#..###/#...../#.....");
pub(crate) const VERSUS: Sign = Sign(CORAL, "...###/..###./.#####/..###./.##.../##....");
pub(crate) const PRACTICE: Sign = Sign(VIOLET, ".####./#....#/#.##.#/#.##.#/#....#/.####.");
pub(crate) const RECORDS: Sign = Sign(BLUE, "######/######/.####./..##../..##../.####.");
pub(crate) const SETTINGS: Sign = Sign(STEEL, "...#../######/...#../.#..../######/.#....");
pub(crate) const LOCAL: Sign = Sign(CORAL, "##..##/##..##/....../##..##/##..##/##..##");
pub(crate) const ONLINE: Sign = Sign(TEAL, ".####./#....#/..##../.#..#./....../..##..");
pub(crate) const PROFILE: Sign = Sign(GREEN, "..##../.####./..##../....../.####./######");
pub(crate) const SCORES: Sign = Sign(AMBER, "..##../..##../####../######/######");
pub(crate) const REPLAYS: Sign = Sign(VIOLET, "..#..#/.##.##/######/.##.##/..#..#");
pub(crate) const OPEN: Sign = Sign(BLUE, "###.../######/#....#/#....#/######");
pub(crate) const DAILY: Sign = Sign(AMBER, "#..#..#/..###../.#####./#######/.#####./..###../#..#..#");
pub(crate) const INVENT: Sign = Sign(GREEN, "..##../..##../######/######/..##../..##..");
pub(crate) const MISTAKE: Sign = Sign(CORAL, "..##../..##../..##../..##../....../..##..");

impl Sign {
    pub(crate) fn picture(self) -> Picture {
        Picture::Sign(Shape::drawn(self.1, self.0))
    }

    /// A row with this sign, and a few words on what it leads to.
    pub(crate) fn row(self, label: &str, note: impl Into<String>) -> Row {
        Row::new(label, Value::Action(note.into())).picture(self.picture())
    }
}
