//! Choosing a theme, beside a well that shows it.

use stackwell_engine::Rules;
use stackwell_picture::Tiles;
use stackwell_scene::{Block, BlockStyle, Element, Field, Joins, Role, Row, Scene, Tile, Value, Well};
use stackwell_theme::Listed;

use crate::ui::{Change, Context, Page, Question, Route, Rows, Transition};

/// The preview's well, from the top. A digit is a block of the game's nth kind, `@` the piece in play and `.` its ghost.
const SAMPLE: [&str; 18] = [
    "          ",
    "   @@@    ",
    "    @     ",
    "          ",
    "          ",
    "          ",
    "          ",
    "          ",
    "          ",
    "          ",
    "          ",
    "0         ",
    "0      11 ",
    "044...331 ",
    "0244.6331 ",
    "222666440 ",
    "133522644 ",
    "133552266 ",
];

/// `game` is the one whose blocks the preview has.
pub(super) fn open(game: Rules) -> Transition {
    Themes { game }.open("Theme")
}

struct Themes {
    game: Rules,
}

enum Id {
    /// With what there is to choose from, in which `None` gives each game its own, and the place of the present one.
    Theme(Vec<Option<String>>, usize),
    Moving,
    Open,
    File(Listed),
}

fn choose(id: Option<String>, context: &mut Context) {
    context.themes.library.relent();
    context.settings.display.theme = id;
}

fn about_file(Listed { id, name, file, .. }: Listed, context: &Context) -> Transition {
    let mut question = Question::new(name, &[]);
    let Some(copy) = context.themes.library.file_of(&id) else { return Transition::Stay };
    if file.is_none() && context.front_end.page.is_none() {
        let copy = copy.clone();
        question = question.answer("Make my own copy", move |context| {
            let id = context.themes.library.keep(std::slice::from_ref(&copy), "")?;
            let place = context.themes.library.place();
            context.notify(format!("Copied to {id}.toml in {place}. The game shows each change you save."));
            choose(Some(id), context);
            Ok(Transition::Stay)
        });
    }
    question = question
        .answer("Save as a file", move |_| Ok(Route::SaveFile(copy.0.clone(), copy.1.clone()).into()));
    if let Some(file) = file {
        question =
            question.answer("Delete", move |context| Ok(ask_to_delete(id.clone(), file.clone(), context)));
    }
    question.refusal("Back").open()
}

fn ask_to_delete(id: String, file: String, context: &Context) -> Transition {
    let warning = match &*context.themes.library.media_only_of(&file).join(", ") {
        "" => "This cannot be undone.".to_owned(),
        media => format!("That also deletes {media}, which no other theme uses. This cannot be undone."),
    };
    let question = Question::new(format!("Delete {file}?"), &[&warning]).refusal("Keep it");
    let delete = move |context: &mut Context| {
        context.themes.library.remove(&file)?;
        context.settings.display.theme.take_if(|chosen| chosen.to_lowercase() == id);
        Ok(Transition::Stay)
    };
    question.answer("Delete the file", delete).open()
}

impl Themes {
    fn sample(&self, context: &Context) -> Well {
        let rules = &self.game;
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
        let (library, display) = (&context.themes.library, &context.settings.display);
        let (mut themes, named) = (library.list(), library.named(display.theme.as_deref()));
        let place = themes.iter().position(|theme| Some(&theme.id) == named.as_ref());
        let ids = [None].into_iter().chain(themes.iter().map(|theme| Some(theme.id.clone()))).collect();
        let theme = place.map(|place| themes.swap_remove(place));
        let (name, help) = match &theme {
            Some(Listed { name, mistake: Some(mistake), .. }) => (&**name, mistake.to_string()),
            Some(theme) => (&*theme.name, theme.description.clone()),
            None => {
                ("Each game's own", "Every family of games has its own. Or choose one for them all.".into())
            }
        };
        let row = Row::new("Theme", Value::Choice(name.into())).help(help);
        rows.add(Id::Theme(ids, place.map_or(0, |place| place + 1)), row);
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
        if let Some(theme) = theme {
            let label = if theme.file.is_some() { "Save or delete" } else { "Copy it" };
            rows.action(Id::File(theme), label, "A theme is a text file, which you can change.");
        }
    }

    fn change(&mut self, id: Id, change: Change, context: &mut Context) -> Result<Transition, String> {
        let moving = &mut context.settings.display.moving_background;
        match (id, change) {
            (Id::Theme(mut ids, place), Change::Activate | Change::Step(_)) => {
                choose(ids.swap_remove(change.cycle(place, ids.len())), context);
            }
            (Id::Moving, _) => *moving = change.switch(*moving),
            (Id::Open, Change::Activate) => return Ok(Route::ChooseFiles.into()),
            (Id::File(theme), Change::Activate) => return Ok(about_file(theme, context)),
            _ => {}
        }
        Ok(Transition::Stay)
    }

    fn decorate(&self, scene: &mut Scene, _: Option<Id>, context: &Context) {
        scene.setting = Some(stackwell_picture::setting(&self.game, 0));
        scene.body.push(Element::Well(self.sample(context)));
    }

    fn store_changed(&mut self, context: &mut Context) {
        context.themes.library.refresh(true);
    }
}
