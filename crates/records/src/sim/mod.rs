//! The `sim` format. Programs rely on it: keys may be added, but none may change.
//!
//! # Scenarios in, results out
//!
//! `stackwell sim` plays games without a screen, for tests and tools. It reads one JSON scenario a line on
//! standard input. It answers each with one line as soon as it has run, so a program can keep it open as a
//! pipe. The format is stable: later releases only add keys. This scenario
//!
//! ```json
//! {"name": "gap", "rules": "modern", "board": ["###....###"], "queue": "ITSZOLJ", "inputs": "1:U 20:-"}
//! ```
//!
//! gets this result, which is spread over several lines here:
//!
//! ```json
//! {"name": "gap",
//!  "pieces": [{"piece": "I", "spawn": 0, "lock": 0, "cells": [[3, 0], [4, 0], [5, 0], [6, 0]],
//!              "score": 1940, "lines": 1, "level": 1, "spin": null, "combo": 1, "attack": 6}],
//!  "active": {"piece": "T", "facing": 0, "cells": [[3, 20], [4, 20], [4, 21], [5, 20]]},
//!  "previews": ["S", "Z", "O", "L", "J"], "hold": null, "board": [], "score": 1940, "lines": 1, "level": 1,
//!  "combo": 1, "back_to_back": false, "attack": 6, "over": false, "ending": null}
//! ```
//!
//! A scenario that cannot run gets `{"name": …, "error": "line N: why"}`, and the rest still run. The input
//! is UTF-8, within these [limits](limits.md).

mod inputs;
mod report;
mod scenario;

use std::io::{self, BufRead, Read, Write};

use serde::Serialize;
use serde_json::{Map, Value, json};
use stackwell_rules::Files;
use stackwell_rules::text::decoded;

use report::Report;
use scenario::{RulesCache, Scenario, lower_case_keys};

const MAX_LINE_BYTES: u64 = 16 << 20;
/// JSON values in one line, each of which takes a hundred times the room of its text. The longest queue has far
/// fewer.
const MAX_VALUES: usize = 250_000;

#[derive(Serialize)]
struct Named<'a> {
    name: &'a Value,
    #[serde(flatten)]
    report: Report,
}

/// The paths of the files that a scenario may call by their bare names, as a command line may.
#[derive(Default)]
pub struct KnownFiles {
    pub rules: Vec<String>,
    pub modes: Vec<String>,
}

/// Answers each scenario of `input` as it arrives. One that cannot be run gets an error in its place; only
/// a failure to read or write ends the run.
pub fn simulate(
    mut input: impl BufRead,
    mut output: impl Write,
    files: &dyn Files,
    known: &KnownFiles,
) -> io::Result<()> {
    let mut cache = RulesCache::new(files, known);
    let mut line = Vec::new();
    for number in 1.. {
        line.clear();
        if input.by_ref().take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut line)? == 0 {
            break;
        }
        let is_too_long = line.len() as u64 > MAX_LINE_BYTES;
        let parsed = match decoded(&line).trim() {
            _ if is_too_long => {
                Err(format!("the scenario is too long: the limit is {} MB", MAX_LINE_BYTES >> 20))
            }
            "" => continue,
            // Lines are parted before they are decoded, so that each is answered as it arrives.
            _ if line.contains(&0) => Err("the input is UTF-16: save it as UTF-8".to_owned()),
            text => parse(text),
        };
        let name = parsed.as_ref().map_or(Value::Null, |keys| keys.get("name").cloned().unwrap_or_default());
        let scenario = parsed.and_then(|keys| Scenario::read(keys, &mut cache));
        match scenario.as_ref().map_err(String::clone).and_then(Report::play) {
            Ok(report) => serde_json::to_writer(&mut output, &Named { name: &name, report })?,
            Err(why) => {
                write!(output, "{}", json!({ "name": name, "error": format!("line {number}: {why}") }))?
            }
        }
        writeln!(output)?;
        output.flush()?;
        // The refusal goes out first, as the line may never end.
        if is_too_long && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
    }
    Ok(())
}

fn parse(text: &str) -> Result<Map<String, Value>, String> {
    if text.bytes().filter(|byte| b",[{".contains(byte)).count() > MAX_VALUES {
        return Err(format!("the scenario has too many values: the limit is {MAX_VALUES}"));
    }
    match serde_json::from_str(text) {
        Ok(Value::Object(keys)) => Ok(lower_case_keys(keys)),
        Ok(_) => Err("a scenario must be a JSON object".to_owned()),
        Err(error) => Err(format!("not JSON: {error}").replace(" line 1 ", " ")),
    }
}
