//! Writes the solutions of challenges, and reports the results from which their stars are set.
//!
//! # Finding a solution
//!
//! In a copy of the source, the `author` example writes a file's `solution`. With no flag, it reports the
//! stored solution's stars, seconds, pieces, lines and score. It reads the file when it runs, so a change
//! needs no new build. The file must extend a preset.
//!
//! ```sh
//! cargo run --workspace --example author -- FILE --search 40 --bots
//! ```

mod bots;
mod search;

use std::{fs, path::PathBuf, process::ExitCode};

use clap::{Parser, ValueEnum};
use stackwell_bot::Strength;
use stackwell_engine::{Game, spec::Reading};
use stackwell_journey::{Challenge, Solution, Verdict, moves::Pace};

/// Columns in a line of a written solution.
const LINE: usize = 110;

/// Reports how each challenge's solution does, after writing a new one if asked to.
#[derive(Parser)]
struct Arguments {
    /// The challenges' files
    files: Vec<PathBuf>,
    /// Search the moves that a person could make for the most stars in the fewest moves, keeping this many
    /// positions after each
    #[arg(long, value_name = "WIDTH")]
    search: Option<usize>,
    /// Put each piece or colour where this drawing has its letter, as in 'LLL.../L.....'. `?` takes any
    #[arg(long, value_name = "DRAWING")]
    places: Option<String>,
    /// Make these moves of a cursor, as in '2,0 1,1' or '-5 +1': `X,Y` swaps, `-X` pulls and `+X` throws
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true)]
    cursor: Option<String>,
    /// Take the solution from the bot at this strength, such as `skilled`
    #[arg(long, value_name = "STRENGTH", value_parser = bots::named)]
    bot: Option<Strength>,
    /// Press four, six or ten buttons a second, in a search, a drawing or a cursor's moves. The default is
    /// `steady`
    #[arg(long, value_enum, default_value = "steady")]
    pace: Speed,
    /// Also report how the bot does at each strength from Beginner to Expert
    #[arg(long)]
    bots: bool,
    /// Also draw the stack that the solution leaves after each move
    #[arg(long)]
    draw: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Speed {
    Easy,
    Steady,
    Quick,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let outcomes = arguments.files.iter().map(|path| author(path, &arguments));
    let failures = outcomes.filter_map(Result::err).inspect(|error| eprintln!("{error}")).count();
    if failures == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn author(path: &PathBuf, arguments: &Arguments) -> Result<(), String> {
    let name = path.display().to_string();
    let fail = |why: &dyn std::fmt::Display| format!("{name}: {why}");
    let text = fs::read_to_string(path).map_err(|error| fail(&error))?;
    let mut challenge = Challenge::read(&name, &text)?;
    println!("{name}: {}", challenge.goal());
    challenge.stars.iter().for_each(|star| println!("  * {}", star.words));
    if let Some(solution) = solve(&challenge, arguments).map_err(|why| fail(&why))? {
        let text = with_solution(&text, &solution).map_err(|error| fail(&error))?;
        fs::write(path, text).map_err(|error| fail(&error))?;
        challenge.solution = solution;
    }
    report("solution", &challenge, &challenge.solution);
    for &strength in bots::COMPARED.iter().filter(|_| arguments.bots) {
        report(strength.name(), &challenge, &bots::play(&challenge, strength));
    }
    if arguments.draw {
        draw(&challenge);
    }
    Ok(())
}

/// The new solution that was asked for, if one was.
fn solve(challenge: &Challenge, arguments: &Arguments) -> Result<Option<Solution>, String> {
    let pace = [Pace::EASY, Pace::STEADY, Pace::QUICK][arguments.pace as usize];
    let solution = match arguments {
        Arguments { bot: Some(strength), .. } => bots::play(challenge, *strength),
        Arguments { cursor: Some(moves), .. } => search::walk(challenge, moves, pace)?,
        Arguments { search: None, places: None, .. } => return Ok(None),
        Arguments { search, places, .. } => {
            search::best(challenge, search.unwrap_or(40), places.as_deref(), pace)?
        }
    };
    match challenge.judge(&solution) {
        Some(Verdict::Passed(_)) => Ok(Some(solution)),
        Some(Verdict::Missed(why)) => Err(format!("that does not pass: {why}")),
        None => Err("that does not end the game".into()),
    }
}

/// The file's text with another solution, and with its comments and order kept.
fn with_solution(text: &str, solution: &Solution) -> Result<String, toml_edit::TomlError> {
    let (mut document, written) = (text.parse::<toml_edit::DocumentMut>()?, solution.to_string());
    let mut lines = vec![String::new()];
    for run in written.split(' ') {
        match lines.last_mut().filter(|line| line.len() + run.len() < LINE) {
            Some(line) => line.extend([if line.is_empty() { "" } else { " " }, run]),
            None => lines.push(run.into()),
        }
    }
    let value = if lines.len() == 1 { written } else { lines.join("\n") + "\n" };
    document["look"]["guide"]["solution"] = toml_edit::value(value);
    Ok(document.to_string())
}

fn report(who: &str, challenge: &Challenge, buttons: &Solution) {
    let game = buttons.play(&challenge.setup, |_, _| {});
    let view = game.view(&challenge.setup);
    let stars = challenge.verdict(&view).map_or(0, |verdict| verdict.stars());
    let usual = [Reading::Seconds, Reading::Pieces, Reading::Lines, Reading::Score];
    let mut figures = usual.map(|reading| (reading.label().to_owned(), view.reading(reading))).to_vec();
    for figure in challenge.stars.iter().flat_map(|star| star.readings(&view)) {
        if !figures.contains(&figure) {
            figures.push(figure);
        }
    }
    let figures: Vec<_> = figures.iter().map(|(label, value)| format!("{label} {value}")).collect();
    println!("  {who:<9} stars {stars}: {}", figures.join(", "));
}

fn draw(challenge: &Challenge) {
    let (setup, mut games) = (&challenge.setup, Vec::<Game>::new());
    let last = challenge.solution.play(setup, |before, event| {
        use stackwell_engine::Event::{Locked, Swapped, Thrown};
        games.extend(matches!(event, Locked(_) | Swapped { .. } | Thrown { .. }).then_some(*before));
    });
    games.push(last);
    for games in games.chunks(10) {
        let boards: Vec<_> = games.iter().map(|game| game.view(setup).board()).collect();
        for y in (0..boards.iter().map(|board| board.stack_height()).max().unwrap_or(0)).rev() {
            let mark = |block| setup.rules().mark_of(block);
            let row = |board: &&stackwell_engine::Board| -> String {
                (0..board.width()).map(|x| board.block(x, y).map_or('.', mark)).collect()
            };
            println!("  {}", boards.iter().map(row).collect::<Vec<_>>().join(" "));
        }
        println!();
    }
}
