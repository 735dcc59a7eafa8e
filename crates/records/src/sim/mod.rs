//! The `sim` format: one JSON scenario a line in, one JSON result a line out. `docs/sim.md` specifies it,
//! and programs rely on it: keys may be added, but none may change.

mod report;
mod scenario;

use std::io::{self, BufRead, Read, Write};

use serde::Serialize;
use serde_json::{Value, json};
use stackwell_rules::Files;

use report::Report;
use scenario::{RulesCache, Scenario};

const MAX_LINE_BYTES: u64 = 16 << 20;

#[derive(Serialize)]
struct Named<'a> {
    name: &'a Value,
    #[serde(flatten)]
    report: Report<'a>,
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
        let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
        let parsed = if line.len() as u64 > MAX_LINE_BYTES {
            if !line.ends_with(b"\n") {
                input.skip_until(b'\n')?;
            }
            Err(format!("the scenario is too long: the limit is {} MB", MAX_LINE_BYTES >> 20))
        } else if text.is_empty() {
            continue;
        } else {
            serde_json::from_slice(text)
                .map_err(|error| format!("not JSON: {error}").replace(" line 1 ", " "))
        };
        let name = parsed.as_ref().map_or(Value::Null, |scenario: &Value| scenario["name"].clone());
        match parsed.and_then(|scenario| Scenario::read(scenario, &mut cache)) {
            Ok(scenario) => {
                serde_json::to_writer(&mut output, &Named { name: &name, report: Report::play(&scenario) })?
            }
            Err(why) => serde_json::to_writer(
                &mut output,
                &json!({ "name": name, "error": format!("line {number}: {why}") }),
            )?,
        }
        writeln!(output)?;
        output.flush()?;
    }
    Ok(())
}
