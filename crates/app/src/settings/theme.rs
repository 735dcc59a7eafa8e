//! The list of themes, which takes on the look of the one that is selected.

use std::rc::Rc;

use stackwell_picture::Tiles;
use stackwell_rules::RuleFile;
use stackwell_scene::{Block, BlockStyle, Element, Field, Joins, Role, Row, Scene, Tile, Value, Well};
use stackwell_theme::Listed;

use crate::ui::{Change, Context, Page, Question, Route, Rows, Transition, page};

/// The preview's well, from the top. A digit is a block of the game's nth kind, `@` the piece in play and `.` its ghost.
const SAMPLE: [&str; 15] = [
    "        ", "   @@@  ", "    @   ", "        ", "        ", "        ", "        ", "0       ",
    "0      1", "0 44   1", "044...11", "5533.66 ", "5233266 ", "5222110 ", "6644130 ",
];

/// `game` is the one whose blocks the preview has.
pub(super) fn open(game: Rc<RuleFile>, context: &Context) -> Transition {
    let chosen = context.settings.display.theme.as_deref().map(str::to_lowercase);
    Themes { game }.open_on(
        "Theme",
        |id| matches!(id, Id::Theme(it) if Some(&it.id) == chosen.as_ref()),
        context,
    )
}

struct Themes {
    game: Rc<RuleFile>,
}

enum Id {
    EachGame,
    Theme(Listed),
    Moving,
    Open,
}

fn choose(id: Option<String>, context: &mut Context) {
    context.themes.library.relent();
    context.settings.display.theme = id;
}

/// What else can be done with a theme.
fn more(Listed { id, name, file, .. }: Listed, context: &Context) -> Transition {
    let mut question = Question::new(name, &["A theme is a text file, which you can change."]);
    let Some(copy) = context.themes.library.file_of(&id) else { return Transition::Stay };
    if file.is_none() && context.front_end.page.is_none() {
        let copy = copy.clone();
        question = question.answer("Make my own copy", move |context| {
            let id = context.themes.library.keep(std::slice::from_ref(&copy), "")?;
            let place = context.themes.library.place();
            context.notify(format!("It is {id}.toml, in {place}. Save it, and the game follows."));
            choose(Some(id), context);
            Ok(Transition::Stay)
        });
    }
    question = question
        .answer("Save as a file", move |_| Ok(Route::SaveFile(copy.0.clone(), copy.1.clone()).into()));
    if let Some(file) = file {
        question = question.answer("Delete", move |_| Ok(ask_to_delete(id.clone(), file.clone())));
    }
    question.refusal("Back").open()
}

fn ask_to_delete(id: String, file: String) -> Transition {
    let question = Question::new(format!("Delete {file}?"), &["This cannot be undone."]).refusal("Keep it");
    let delete = move |context: &mut Context| {
        context.themes.library.remove(&file)?;
        context.settings.display.theme.take_if(|chosen| chosen.to_lowercase() == id);
        Ok(Transition::Stay)
    };
    question.answer("Delete the file", delete).open()
}

impl Themes {
    fn sample(&self, context: &Context) -> Well {
        let rules = self.game.rules();
        let tiles = Tiles::new(rules, rules.spec().progress.first_level, &context.settings.display);
        let mut kinds: Vec<_> =
            tiles.shapes().into_iter().flat_map(|shape| shape.tiles).map(|it| it.2).collect();
        kinds.iter_mut().for_each(|tile| tile.joins = Joins::default());
        kinds.dedup();
        let kind = |nth: u8| kinds.get(usize::from(nth) % kinds.len().max(1)).copied().unwrap_or_default();
        let cells = SAMPLE
            .iter()
            .rev()
            .zip(0..)
            .flat_map(|(row, y)| row.bytes().zip(0..).map(move |(it, x)| (x, y, it)));
        let block = |(x, y, cell)| match cell {
            b'@' => Some(Block::new(x, y, kind(5), Role::Active)),
            b'.' => {
                Some(Block::new(x, y, Tile { style: BlockStyle::Faint, mark: None, ..kind(5) }, Role::Ghost))
            }
            b' ' => None,
            digit => Some(Block::new(x, y, kind(digit - b'0'), Role::Stack)),
        };
        let (width, height, blocks) =
            (SAMPLE[0].len() as u8, SAMPLE.len() as u8, cells.filter_map(block).collect());
        Well { field: Field { width, height, blocks, ..Field::default() }, ..Well::default() }
    }
}

impl Page for Themes {
    type Id = Id;

    fn rows(&self, rows: &mut Rows<Id>, context: &Context) {
        let display = &context.settings.display;
        let chosen = display.theme.as_deref().map(|id| id.trim().to_lowercase());
        let mark = |is_chosen: bool| Value::Action(if is_chosen { "In use" } else { "" }.into());
        let help = "Every family of games has a theme of its own.";
        rows.add(Id::EachGame, Row::new("Each game's own", mark(chosen.is_none())).help(help));
        rows.heading("For every game");
        for theme in context.themes.library.list() {
            let row = match &theme.mistake {
                Some(mistake) => {
                    Row::new(&theme.name, Value::Action("Has a mistake".into())).help(mistake.to_string())
                }
                None => {
                    Row::new(&theme.name, mark(chosen.as_ref() == Some(&theme.id))).help(&theme.description)
                }
            };
            rows.add(Id::Theme(theme), row);
        }
        rows.heading("More");
        if context.front_end.is_window {
            let help = "The scenery drifts and twinkles, unless Accessibility has motion off.";
            rows.add(
                Id::Moving,
                Row::new("Moving background", Value::Switch(display.moving_background)).help(help),
            );
        }
        rows.action(
            Id::Open,
            "Bring your own",
            "A theme file, a picture (PNG or JPEG) or a song (MP3, Ogg Vorbis or WAV).",
        );
    }

    fn change(&mut self, id: Id, change: Change, context: &mut Context) -> Result<Transition, String> {
        let moving = &mut context.settings.display.moving_background;
        match (id, change) {
            (Id::Moving, _) => *moving = change.switch(*moving),
            (Id::EachGame, Change::Activate) => choose(None, context),
            (Id::Theme(theme), Change::Activate) => choose(Some(theme.id), context),
            (Id::Theme(theme), Change::More) => return Ok(more(theme, context)),
            (Id::Open, Change::Activate) => return Ok(Route::ChooseFiles.into()),
            _ => {}
        }
        Ok(Transition::Stay)
    }

    fn decorate(&self, scene: &mut Scene, selected: Option<Id>, context: &Context) {
        let library = &context.themes.library;
        let shown = match selected {
            Some(Id::EachGame) => {
                library.get(&library.suited(Some(&stackwell_picture::setting(self.game.rules(), 0))))
            }
            Some(Id::Theme(theme)) => {
                scene.hints.insert(1, page::more_hint(context));
                library.get(&theme.id)
            }
            _ => None,
        };
        if let Some(theme) = shown {
            scene.theme = context.themes.fitted(theme, &context.settings.display);
        }
        scene.body.push(Element::Well(self.sample(context)));
    }

    fn store_changed(&mut self, context: &mut Context) {
        context.themes.library.refresh(true);
    }
}
