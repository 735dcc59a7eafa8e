//! Makes the pages of `docs/reference/` from the product, and fails if one that is stored is out of date.
//!
//! `UPDATE_DOCS=1 cargo test --workspace --test reference` writes them. A page has no facts of its own: to change
//! what it says, change the declaration, doc comment or built-in file that it is made from.
#![cfg(feature = "window")]
#![allow(dead_code)] // until the pages that use these have landed

mod page;
mod source;

use page::Page;

/// A page of the reference.
struct Entry {
    file: &'static str,
    title: &'static str,
    /// What the index says that it has.
    has: &'static str,
    /// It follows "Generated from".
    from: &'static str,
    write: fn(&mut Page),
}

const PAGES: &[Entry] = &[
    Entry {
        file: "README.md",
        title: "Reference",
        has: "",
        from: "the list of pages in `tests/reference`",
        write: index,
    },
    // The page of limits goes here, last.
];

fn index(page: &mut Page) {
    page.text(
        "These pages are for looking things up. Each is made from the program's own declarations, comments and \
         built-in files, and a test fails if one is out of date. To correct a page, edit what it is made from, and \
         run `UPDATE_DOCS=1 cargo test --workspace --test reference`.",
    );
    let row = |entry: &Entry| [format!("[{}]({})", entry.title, entry.file), entry.has.to_owned()];
    page.table(["page", "what it has"], PAGES[1..].iter().map(row));
}

fn hold_to_product(entry: &Entry) {
    let mut page = Page(format!("# {}\n\n*Generated from {}.*\n", entry.title, entry.from));
    (entry.write)(&mut page);
    let file = format!("docs/reference/{}", entry.file);
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(source::path(&file), &page.0).unwrap();
    }
    let stored = source::read(&file);
    let difference = stored.lines().zip(page.0.lines()).find(|(stored, made)| stored != made);
    assert!(stored == page.0, "{file} is out of date, so run this test with UPDATE_DOCS=1: {difference:#?}");
}

#[test]
fn every_page_is_up_to_date() {
    // A page that fails does not stop the others.
    let fails = |entry: &&Entry| std::panic::catch_unwind(|| hold_to_product(entry)).is_err();
    let failed: Vec<_> = PAGES.iter().filter(fails).map(|entry| entry.file).collect();
    assert!(failed.is_empty(), "see above for what is wrong with {failed:?}");
}
