//! Reads the arguments that say how a game begins.

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyString};
use serde_json::{Map, Value, json};
use stackwell_engine::limits::MAX_QUEUE;
use stackwell_engine::{Dealt, Handling, Rules, Start};
use stackwell_records::fumen;

use crate::convert::{Any, type_error, value_error, within};
use crate::grid::{self, FILLED, LAST_CODE};

/// A start with this stack: an array, a drawing, or a fumen, whose quiz may also give the queue and the hold.
pub fn with_board(rules: &Rules, given: Option<&Any>) -> PyResult<Start> {
    let mut start = Start::default();
    let Some(given) = given else { return Ok(start) };
    let about = |why: String| value_error(format!("`board`: {why}"));
    if let Ok(text) = given.cast::<PyString>() {
        let text = text.to_str()?;
        if text.contains('@') || text.contains("://") {
            let pages = fumen::decode(text).map_err(|why| about(why.to_string()))?;
            return pages
                .first()
                .map_or(Ok(start), |page| page.start(rules))
                .map_err(|why| about(why.to_string()));
        }
        start.board = rules.read_board(text).map_err(about)?;
        return Ok(start);
    }
    let listed = given.call_method0("tolist").unwrap_or_else(|_| given.clone());
    if let Ok(rows) = listed.extract::<Vec<String>>() {
        start.board = rules.read_board(&rows.join("/")).map_err(about)?;
        return Ok(start);
    }
    let wanted = "a drawing, a fumen, or rows of whole numbers";
    let mut rows: Vec<Vec<i64>> = listed.extract().map_err(|_| type_error("board", wanted, given))?;
    if !rules.hangs() {
        rows.reverse();
    }
    let (width, last) =
        (usize::from(rules.well().width), if rules.has_colours() { LAST_CODE } else { FILLED });
    for row in rows {
        if row.len() != width {
            return Err(about(format!("a row has {} cells, and the well is {width} wide", row.len())));
        }
        let cells = row.into_iter().map(|code| within("board", code, 0..=last.into()).map(grid::block));
        start.board.push(cells.collect::<PyResult<_>>()?);
    }
    Ok(start)
}

/// A list of names, or text with names parted by spaces or commas. One-letter names need no parting.
pub fn queue(rules: &Rules, given: &Any) -> PyResult<Vec<Dealt>> {
    let about = |why: String| value_error(format!("`queue`: {why}"));
    let Ok(text) = given.cast::<PyString>() else {
        let names: Vec<String> = given.extract().map_err(|_| type_error("queue", "pieces' names", given))?;
        return names.iter().map(|name| rules.dealt_named(name).map_err(about)).collect();
    };
    let mut queue = Vec::new();
    for word in text.to_str()?.split(|mark: char| mark.is_whitespace() || mark == ',') {
        // One too many is enough for the setup to refuse.
        let letters = word.chars().take((MAX_QUEUE + 1).saturating_sub(queue.len()));
        match rules.dealt_named(word) {
            Ok(dealt) if !word.is_empty() => queue.push(dealt),
            Err(why) if rules.has_colours() && !word.is_empty() => return Err(about(why)),
            _ => {
                for letter in letters {
                    queue.push(rules.dealt_named(&letter.to_string()).map_err(about)?);
                }
            }
        }
    }
    Ok(queue)
}

pub fn handling(given: &Any) -> PyResult<Handling> {
    let figures = given.cast::<PyDict>().map_err(|_| type_error("handling", "a dict", given))?;
    // NumPy's integers are not Python's own, and JSON has to be told how to write them.
    let (py, unwritable) =
        (given.py(), || value_error("`handling`: its values must be plain numbers or text"));
    let how = [("default", py.import("operator")?.getattr("index")?)].into_py_dict(py)?;
    let json: String = py
        .import("json")?
        .call_method("dumps", (figures,), Some(&how))
        .map_err(|_| unwritable())?
        .extract()?;
    let figures: Map<String, Value> = serde_json::from_str(&json).map_err(|_| unwritable())?;
    // Each is read alone first, so that an error can name it.
    for (key, figure) in &figures {
        if let Err(why) = serde_json::from_value::<Handling>(json!({ key: figure })) {
            let why = why.to_string().replace("u16", "a whole number of frames").replace("u8", "0 to 9");
            return Err(value_error(format!("`handling`: `{key}`: {why}")));
        }
    }
    serde_json::from_value(figures.into()).map_err(value_error)
}
