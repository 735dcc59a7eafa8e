use std::sync::Arc;

use stackwell_engine::Rules;
use stackwell_rules::{Choices, Mode, RuleFile, mode_names, modes, presets};

use crate::{Folder, file};

const NARROW: &str = r#"name = "Narrow"
needs = ["no-sections"]

[set]
well.width = "$columns"
progress.stage = [{ name = "Clear $goal lines for $5", lines = "$goal" }]

[where.hold]
sight.previews = 2

[option.goal]
default = 20
choice = { 10 = { set.sight.previews = 3 }, 20 = {} }

[option.columns]
label = "Columns"
min = 4
default = 6
max = 8
step = 2

[option.dark]
default = true
set.sight.ghost = false
"#;

fn mode(text: &str) -> Arc<Mode> {
    Mode::parse("some/where/narrow.toml", text.as_bytes()).unwrap_or_else(|error| panic!("{error}"))
}

fn narrow(options: &[(&str, &str)]) -> Choices {
    let choices = Choices::default().with_mode_file(mode(NARROW));
    options.iter().fold(choices, |choices, (name, value)| choices.with_option(name, value))
}

fn resolved(preset: &str, choices: &Choices) -> Result<Rules, String> {
    RuleFile::preset(preset).unwrap().resolve(choices).map_err(|error| error.to_string())
}

#[test]
fn parameters_fill_in_the_sets_and_add_their_own() {
    let facts = |preset, options| {
        let rules = resolved(preset, &narrow(options)).unwrap();
        let (spec, stage) = (rules.spec(), &rules.spec().progress.stages[0]);
        (spec.well.width, stage.lines.unwrap(), stage.name.clone(), spec.sight.previews, spec.sight.ghost)
    };
    assert_eq!(facts("modern", &[]), (6, 20, "Clear 20 lines for $5".into(), 2, false));
    assert_eq!(
        facts("modern", &[(" Goal", "10"), ("MODE.columns", "8"), ("dark", "off")]),
        (8, 10, "Clear 10 lines for $5".into(), 3, true)
    );
    assert_eq!(facts("nes", &[]).3, 1);
}

#[test]
fn a_file_as_windows_saves_it_is_the_same_mode() {
    let saved = format!(
        "\u{feff}{}",
        NARROW.replace('\n', " \r\n").replace("[set]", "[SET]").replace("= 8", "= '8'")
    );
    let choices = Choices::default().with_mode_file(mode(&saved));
    assert_eq!(resolved("modern", &choices), resolved("modern", &narrow(&[])));
}

#[test]
fn a_name_that_both_have_is_the_games() {
    let game = file("extends = 'modern'\noption.goal.set.well.height = 16");
    let choices = Choices::default().with_mode("sprint").with_option("goal", "on");
    let facts = |choices: &Choices| {
        let rules = game.resolve(choices).unwrap();
        (rules.spec().well.height, rules.spec().progress.stages[0].lines)
    };
    assert_eq!(facts(&choices), (16, Some(40)));
    assert_eq!(facts(&choices.with_option("mode.goal", "100")), (16, Some(100)));
}

#[test]
fn no_built_in_parameter_is_hidden_by_a_presets_option() {
    for game in presets().map(|name| RuleFile::preset(name).unwrap()) {
        for mode in modes().iter().filter(|mode| mode.lacks(game.rules()).is_none()) {
            let is_hidden = |name: &&String| game.options().iter().any(|option| option.name == **name);
            let hidden = mode.parameters.iter().map(|it| &it.name).find(is_hidden);
            assert_eq!(hidden, None, "{} in {}", mode.name, game.id());
        }
    }
    assert!(mode_names().eq(modes().iter().map(|mode| mode.name.as_str())));
}

#[test]
fn a_mode_is_refused_where_it_makes_no_sense() {
    let error = resolved("tgm1", &narrow(&[])).unwrap_err();
    assert!(
        error.starts_with("the mode Narrow does not suit") && error.ends_with("without levels in sections")
    );
    let flawed = Choices::default().with_mode_file(mode("\nset.progress.stage = [{ dig = true }]"));
    let error = resolved("modern", &flawed).unwrap_err();
    assert!(error.starts_with("some/where/narrow.toml:2:") && error.contains("no garbage to dig"), "{error}");
    // The first release laid fewer rows in a low well.
    assert!(
        file("extends = 'modern'\nwell.height = 10").resolve(&Choices::default().with_mode("dig")).is_ok()
    );
}

#[test]
fn mistakes_name_their_line() {
    for (text, wanted) in [
        ("needs = ['spin']", "did you mean `spins`?"),
        ("where.hld.well.width = 6", "did you mean `hold`?"),
        ("set.well.width = '$wide'", "there is no [option.wide]"),
        ("set.well.widht = 6", "did you mean `width`?"),
        ("set = 3", "this must be a table"),
        ("well.width = 6", "unknown key `well`"),
        ("extends = 'nes'", "this is a rule file"),
        ("option.lines = { min = 1, default = 2, max = 3 }", "`lines` is taken"),
        ("option.n = { min = 1, default = 2, max = 3, step = 0 }", "`step` is a whole number"),
        ("option.n = { default = 'c', choice = { a = {}, b = {} } }", "there is no n `c`"),
        ("option.n.needs.m = true", "there is no option `m`"),
        ("option.n = { key = 'well.width', min = 4, default = 6, max = 99 }", "99 is out of range"),
    ] {
        let checked =
            Mode::parse("m.toml", format!("name = 'M'\n{text}").as_bytes()).and_then(|it| it.check());
        let error = checked.unwrap_err().to_string();
        assert!(error.starts_with("m.toml:2: ") && error.contains(wanted), "{error}");
    }
}

#[test]
fn titles_name_the_parameters_and_outlast_the_file() {
    let game = RuleFile::preset("modern").unwrap();
    let sprint = |goal| game.tidied(&Choices::default().with_mode("Sprint").with_option("goal", goal));
    assert_eq!(sprint("40"), Choices::default().with_mode("sprint"));
    assert_eq!(sprint("100").mode_title().unwrap(), "Sprint 100");
    assert_eq!(sprint("100").summary(), ["sprint 100"]);
    assert!(game.resolve(&sprint("100").with_mode("zen")).is_ok());

    let kept = game.tidied(&narrow(&[("goal", "10"), ("columns", "8")])).without_mode_file();
    let json = serde_json::to_string(&kept).unwrap();
    assert!(!json.contains("some/where"));
    assert_eq!(serde_json::from_str::<Choices>(&json).unwrap().summary(), ["Narrow 10, columns 8"]);
}

#[test]
fn a_released_name_keeps_its_meaning_and_other_names_find_files() {
    let files = [("sprint.toml", "set = {}"), ("home/modes/Mine.toml", "set = {}")];
    let folder = Folder(files.iter().map(|&(path, text)| (path.into(), text.into())).collect());
    let load = |name| Mode::load(name, &["home/modes/Mine.toml".into()], &folder).map(|it| it.name.clone());
    assert_eq!(
        ["sprint", "sprint.toml", "mine"].map(|it| load(it).unwrap()),
        ["sprint", "sprint.toml", "Mine.toml"]
    );
    assert_eq!(load("gone.toml").unwrap_err().to_string(), "there is no mode file gone.toml");
}

#[test]
fn the_guides_example_plays_as_it_says() {
    let examples = crate::manual::examples();
    let example = mode(examples.iter().find(|it| it.starts_with("name = \"Narrow sprint\"")).unwrap());
    assert!(example.check().unwrap().contains(&"modern"));
    let choices =
        Choices::default().with_mode_file(example).with_option("goal", "50").with_option("columns", "8");
    assert_eq!(resolved("nes", &choices).unwrap().spec().well.width, 8);
    let title = RuleFile::preset("nes").unwrap().tidied(&choices).mode_title();
    assert_eq!(title.unwrap(), "Narrow sprint 50, columns 8");
}
