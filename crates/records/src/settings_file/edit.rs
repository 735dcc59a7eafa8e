//! Changes keys in a settings file, and keeps its comments, order and spelling.

use toml::{Table, Value};
use toml_edit::{Decor, DocumentMut, Item, RawString, TableLike};

use super::holds_names;

/// Makes in `document` the changes that turn `before` into `after`. The comments of a key that goes move to the
/// end of the file.
pub(super) fn apply_changes(document: &mut DocumentMut, before: &Table, after: &Table) {
    let mut comments = String::new();
    change_table(document.as_table_mut(), &[], before, after, &mut comments);
    if !comments.is_empty() {
        document.set_trailing(format!("{}\n{comments}", document.trailing().as_str().unwrap_or_default()));
    }
}

fn change_table(
    file: &mut dyn TableLike,
    path: &[&str],
    before: &Table,
    after: &Table,
    comments: &mut String,
) {
    let empty = Table::new();
    let gone = before.keys().filter(|&key| !after.contains_key(key));
    for key in after.keys().chain(gone).filter(|&key| before.get(key) != after.get(key)) {
        let is_key = |it: &&str| if holds_names(path) { it == key } else { it.trim().to_lowercase() == *key };
        let spelling = file.iter().map(|(it, _)| it).filter(is_key).last().unwrap_or(key).to_owned();
        let (old, new) = (before.get(key), after.get(key));
        if new.or(old).is_some_and(Value::is_table) {
            let [inner_before, inner_after] =
                [old, new].map(|it| it.and_then(Value::as_table).unwrap_or(&empty));
            if new.is_some() && !file.contains_key(&spelling) {
                let mut table = toml_edit::Table::new();
                table.set_implicit(!inner_after.is_empty());
                file.insert(&spelling, table.into());
            }
            let Some(inner) = file.get_mut(&spelling).and_then(Item::as_table_like_mut) else { continue };
            change_table(inner, &[path, &[key]].concat(), inner_before, inner_after, comments);
            // What another copy or the player has put in a table keeps it there.
            if new.is_none() && inner.is_empty() {
                remove(file, &spelling, comments);
            }
        } else if let Some(new) = new {
            let mut new: toml_edit::Value = new.to_string().parse().expect("a value is written as TOML");
            if let Some(old) = file.get_mut(&spelling).and_then(Item::as_value_mut) {
                keep_inner_comments(old, comments);
                *new.decor_mut() = old.decor().clone();
                *old = new;
            } else {
                new.decor_mut().clear();
                file.insert(&spelling, new.into());
            }
        } else {
            remove(file, &spelling, comments);
        }
    }
}

fn remove(file: &mut dyn TableLike, key: &str, comments: &mut String) {
    if let Some(key) = file.key(key) {
        keep_decor(key.leaf_decor(), comments);
    }
    match file.remove(key) {
        Some(Item::Table(table)) => keep_decor(table.decor(), comments),
        Some(Item::Value(value)) => {
            keep_inner_comments(&value, comments);
            keep_decor(value.decor(), comments);
        }
        _ => {}
    }
}

/// A list that is spread over lines may have comments among its items.
fn keep_inner_comments(value: &toml_edit::Value, comments: &mut String) {
    if let Some(list) = value.as_array() {
        list.iter().for_each(|item| keep_decor(item.decor(), comments));
        keep(list.trailing(), comments);
    }
}

fn keep_decor(decor: &Decor, comments: &mut String) {
    decor.prefix().into_iter().chain(decor.suffix()).for_each(|text| keep(text, comments));
}

fn keep(text: &RawString, comments: &mut String) {
    let lines = text.as_str().unwrap_or_default().lines().map(str::trim);
    comments.extend(lines.filter(|line| !line.is_empty()).flat_map(|line| [line, "\n"]));
}
