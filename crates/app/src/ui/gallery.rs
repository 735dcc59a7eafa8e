//! Every game as a picture, on a shelf for each family.

use std::{collections::HashMap, rc::Rc, sync::Arc};

use stackwell_engine::Rules;
use stackwell_picture::Tiles;
use stackwell_play::{family, family_key};
use stackwell_rules::RuleFile;
use stackwell_scene::{Card, Item, Picture, Row, Tone, Value};

use crate::services::{Catalog, Loaded};
use crate::ui::{Context, Rows, games, portrait, signs};

/// Who each family is for, by its key.
const AUDIENCES: [(&str, &str); 9] = [
    ("lj65", "For a first game"),
    ("nes", "For nerves of steel"),
    ("classic", "For old times' sake"),
    ("arcade", "For speed seekers"),
    ("modern", "For spins and duels"),
    ("extreme", "For the daring"),
    ("gravity", "For chain builders"),
    ("colour", "For colour matchers"),
    ("cursor", "For quick fingers"),
];

/// Each game's picture by its id. One takes a short game to make, so they are made once for a visit.
#[derive(Default)]
pub(crate) struct Gallery(HashMap<String, Picture>);

impl Gallery {
    /// Takes in the files that have come, gone or changed, and draws every game.
    pub(crate) fn new(catalog: &Catalog, context: &Context) -> Self {
        catalog.refresh();
        let picture = |game: Rc<RuleFile>| {
            let field = portrait::of(game.rules(), &context.settings.display);
            (game.id().into(), Picture::Well(Arc::new(field), context.theme(game.rules())))
        };
        Self(catalog.games().into_iter().map(picture).collect())
    }

    /// Adds the presets by family, the examples and the player's files. `chosen` is the id of the last game chosen.
    pub(crate) fn add<Id>(
        &self,
        rows: &mut Rows<Id>,
        catalog: &Catalog,
        chosen: &str,
        id: impl Fn(Loaded) -> Id,
    ) {
        let add = |rows: &mut Rows<Id>, game: &Rc<RuleFile>| {
            let (spec, note) = (game.rules().spec(), if game.id() == chosen { "Last chosen" } else { "" });
            let row = Row::new(&spec.name, Value::Action(note.into())).help(&spec.description);
            rows.add(id(Ok(game.clone())), row.picture(self.picture(game)));
        };
        let presets = catalog.presets();
        for name in catalog.families() {
            let mut games = presets.iter().filter(|game| family(game.rules()) == name).peekable();
            if games.peek().is_some() {
                let audience = AUDIENCES.iter().find(|(key, _)| *key == family_key(&name));
                rows.shelf(&name, audience.map_or("", |(_, audience)| audience));
            }
            games.for_each(|game| add(rows, game));
        }
        rows.shelf("Examples", "For the curious");
        catalog.examples().iter().for_each(|game| add(rows, game));
        for (place, (path, loaded)) in catalog.files().into_iter().enumerate() {
            if place == 0 {
                rows.shelf("Your files", "Made or kept by you");
            }
            let picture = loaded.as_ref().map_or(signs::MISTAKE.picture(), |game| self.picture(game));
            let row = games::file_row(&path, &loaded).picture(picture);
            rows.add(id(loaded), row);
        }
    }

    fn picture(&self, game: &RuleFile) -> Picture {
        self.0.get(game.id()).cloned().unwrap_or_else(|| signs::GAMES.picture())
    }
}

/// What stands under a game's picture: its pieces and its main facts, or why it cannot be played.
pub(crate) fn card(game: &Loaded, context: &Context) -> Card {
    let brief = |rules: &Rules| {
        let spec = rules.spec();
        let tiles = Tiles::new(rules, spec.progress.first_level, &context.settings.display);
        let facts = games::facts(rules).into_iter().map(|(label, value)| format!("{label}: {value}"));
        let author = (!spec.author.is_empty()).then(|| format!("By {}", spec.author));
        // A fact is never broken across lines.
        let facts: Vec<_> = facts.map(|fact| fact.replace(' ', "\u{a0}")).chain(author).collect();
        Card::new("", vec![Item::Text(facts.join(" · "), Tone::Quiet), Item::Pieces(tiles.shapes())])
    };
    game.as_ref().map_or_else(games::broken, |game| brief(game.rules()))
}
