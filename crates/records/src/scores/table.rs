//! Leaderboards written out for a terminal, a program or a spreadsheet.
//!
//! # The columns of `stackwell scores --csv`
//!
//! `--json` prints an array of objects with the same fields. The CSV is in UTF-8. In it, a name that a
//! spreadsheet would take for a formula, a number or a truth value gets an apostrophe in front. Names lose
//! any control characters.
//!
//! | column | meaning |
//! | --- | --- |
//! | `board` | The leaderboard's name in the `scores` folder. |
//! | `game` | The leaderboard's title. |
//! | `preset` | The preset or rule file that was played. |
//! | `start_level` | The starting level. |
//! | `class` | [How the game was played](#which-leaderboard-a-game-goes-on). |
//! | `rank` | Its place on the leaderboard. A race that was not finished has none. |
//! | `name` | The player's name. |
//! | `score`, `lines`, `level`, `pieces` | The totals at the end of the game. |
//! | `grade` | The grade, in rules that have grades. |
//! | `milliseconds` | The time on the game's clock. |
//! | `ending` | `finished`, `failed`, `topped-out`, `out-of-time`, or nothing for a game that was left. |
//! | `date` | When the game began, in UTC. The game and the plain table show local dates. |
//! | `replay` | The replay's name, which `stackwell replay` takes in place of a file. |
//! | `earlier_rules` | Whether the preset or rule file has changed since. |
//! | `count` | The reading of the counter that the rules rank by, if they do. |
//! | `roll` | `lost` or `survived`, if the game reached a credit roll. |
//! | `blocks`, `chain` | In a colour game, the blocks cleared and the links of the longest chain. |

use std::io::{self, Write};

use serde_json::{Value, json};
use stackwell_engine::spec::Ranking;

use crate::{BoardInfo, Leaderboard, Score, text};

/// Columns that a name may take in a terminal.
const NAME_COLUMNS: usize = 20;

/// Each board's first `most` scores in columns.
pub fn write_text(out: &mut impl Write, boards: &[Leaderboard], most: usize) -> io::Result<()> {
    for (index, board) in boards.iter().enumerate() {
        writeln!(out, "{}{}", if index > 0 { "\n" } else { "" }, board.info.heading())?;
        let (ranking, count) = (board.info.ranking, board.count_label());
        let has_rolls = board.ranked().take(most).any(|score| score.figures.roll.is_some());
        let is_by_colour = board.is_by_colour();
        // Each column's heading, whether it is aligned to the left, and whether this board has it.
        let columns = [
            ("#", false, true),
            ("Name", true, true),
            ("Grade", true, ranking == Ranking::Grade),
            (count, false, ranking == Ranking::Count),
            ("Score", false, true),
            ("Lines", false, !is_by_colour),
            ("Blocks", false, is_by_colour),
            ("Chain", false, is_by_colour),
            ("Level", false, true),
            ("Time", false, true),
            ("Result", true, has_rolls || board.info.is_puzzle),
            ("Date", true, true),
            ("Replay", true, true),
        ];
        let heads = columns.map(|column| column.0.to_owned());
        let row = |(place, score): (usize, &Score)| {
            let figures = &score.figures;
            [
                if score.counts(board.info.ranking) { place.to_string() } else { "-".to_owned() },
                text::fitted(&score.name, text::width(&score.name).min(NAME_COLUMNS)),
                grade(score).unwrap_or_default().to_owned(),
                figures.count.as_ref().map_or(String::new(), ToString::to_string),
                figures.score.to_string(),
                figures.lines.to_string(),
                figures.blocks.unwrap_or(0).to_string(),
                figures.chain.unwrap_or(0).to_string(),
                figures.level.to_string(),
                text::time(figures.milliseconds),
                figures.roll.map_or(figures.outcome().into(), |roll| format!("{} line", roll.line())),
                text::local_day(score.date),
                score.replay.clone(),
            ]
        };
        let rows: Vec<_> = [heads].into_iter().chain((1..).zip(board.ranked()).take(most).map(row)).collect();
        let widths: [usize; 13] =
            std::array::from_fn(|column| rows.iter().map(|row| text::width(&row[column])).max().unwrap_or(0));
        for row in &rows {
            let shown = row.iter().zip(widths).zip(columns).filter(|(_, column)| column.2);
            let cells = shown.map(|((cell, width), (_, is_left, _))| match is_left {
                true => text::fitted(cell, width),
                false => " ".repeat(width - text::width(cell)) + cell,
            });
            writeln!(out, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
        }
        if board.history().len() > most {
            writeln!(out, "… and {} more", board.history().len() - most)?;
        }
    }
    Ok(())
}

fn grade(score: &Score) -> Option<&str> {
    score.figures.grade.as_ref().map(|(_, name)| name.as_str())
}

/// Reads one field from a score's board, its place there and the score.
type Field = fn(&BoardInfo, usize, &Score) -> Value;

const FIELDS: [(&str, Field); 21] = [
    ("board", |info, _, _| json!(info.key.to_string())),
    ("game", |info, _, _| json!(info.title)),
    ("preset", |info, _, _| json!(info.preset)),
    ("start_level", |info, _, _| json!(info.key.level)),
    ("class", |info, _, _| json!(info.key.class.name())),
    ("rank", |info, place, score| json!(score.counts(info.ranking).then_some(place))),
    ("name", |_, _, score| json!(score.name)),
    ("score", |_, _, score| json!(score.figures.score)),
    ("lines", |_, _, score| json!(score.figures.lines)),
    ("level", |_, _, score| json!(score.figures.level)),
    ("pieces", |_, _, score| json!(score.figures.pieces)),
    ("grade", |_, _, score| json!(grade(score))),
    ("milliseconds", |_, _, score| json!(score.figures.milliseconds)),
    ("ending", |_, _, score| json!(score.figures.ending)),
    ("date", |_, _, score| json!(text::date(score.date))),
    ("replay", |_, _, score| json!(score.replay)),
    ("earlier_rules", |info, _, _| json!(info.earlier_rules)),
    ("count", |_, _, score| json!(score.figures.count.as_ref().map(|count| count.value))),
    ("roll", |_, _, score| json!(score.figures.roll)),
    ("blocks", |_, _, score| json!(score.figures.blocks)),
    ("chain", |_, _, score| json!(score.figures.chain)),
];

/// The name and value of each of [`FIELDS`], for each score.
fn records(boards: &[Leaderboard], most: usize) -> impl Iterator<Item = Vec<(&'static str, Value)>> {
    boards.iter().flat_map(move |board| {
        let ranked = (1..).zip(board.ranked()).take(most);
        ranked.map(|(place, score)| FIELDS.map(|(name, read)| (name, read(&board.info, place, score))).into())
    })
}

/// An array with an object for each score.
pub fn write_json(out: &mut impl Write, boards: &[Leaderboard], most: usize) -> io::Result<()> {
    write!(out, "[")?;
    for (index, values) in records(boards, most).enumerate() {
        write!(out, "{}\n{}", if index > 0 { "," } else { "" }, Value::from_iter(values))?;
    }
    writeln!(out, "\n]")
}

/// A row for each score, under a row of headings.
pub fn write_csv(out: &mut impl Write, boards: &[Leaderboard], most: usize) -> io::Result<()> {
    // Quoting all text keeps it in one cell where a spreadsheet splits at semicolons too.
    let mut csv = csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(out);
    // A caller tells a closed pipe by the kind of the error.
    let as_io = |error: csv::Error| match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => error.into(),
    };
    csv.write_record(FIELDS.map(|(name, _)| name)).map_err(as_io)?;
    for values in records(boards, most) {
        csv.write_record(values.into_iter().map(|(field, value)| match value {
            Value::String(text) if ["board", "date", "replay"].contains(&field) => text,
            Value::String(text) => kept_as_text(text),
            Value::Null => String::new(),
            number => number.to_string(),
        }))
        .map_err(as_io)?;
    }
    csv.flush()
}

/// Puts an apostrophe before what a spreadsheet would take for a formula, a number or a truth value.
fn kept_as_text(text: String) -> String {
    let start = text.trim_start();
    let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let is_number = start.trim_start_matches(['.', '(', '$', '€', '£']).starts_with(char::is_numeric);
    let is_truth = ["true", "false"].iter().any(|word| start.eq_ignore_ascii_case(word));
    if is_formula || is_number || is_truth { format!("'{text}") } else { text }
}
