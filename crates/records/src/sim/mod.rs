//! The `sim` format: one JSON scenario a line in, one JSON result a line out. `docs/sim.md` specifies it,
//! and programs rely on it: keys may be added, but none may change.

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

/// Answers each scenario of `input` as it arrives. One that cannot be run gets an error in its place; only
/// a failure to read or write ends the run.
pub fn simulate(mut input: impl BufRead, mut output: impl Write, files: &dyn Files) -> io::Result<()> {
    let mut cache = RulesCache::new(files);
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
