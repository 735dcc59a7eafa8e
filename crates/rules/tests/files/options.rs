use stackwell_engine::spec::{Curve, Fall};
use stackwell_rules::{Choices, RuleFile};

use crate::{fault, file};

fn choosing(name: &str, value: &str) -> Choices {
    Choices::default().with_option(name, value)
}

fn names(file: &RuleFile) -> Vec<&str> {
    file.options().iter().map(|option| option.name.as_str()).collect()
}

#[test]
fn an_option_at_its_default_never_undoes_what_a_child_set() {
    let child = file("extends = 'lj65-center'\ntiming.fall.gravity = 99");
    let gravity = |speed| match child.resolve(&choosing("Speed", speed)).unwrap().spec().timing.fall.clone() {
        Fall::Height { gravity, .. } => gravity,
        other => panic!("{other:?}"),
    };
    assert_eq!([gravity("low"), gravity(" HIGH ")], [Curve::Fixed(99), Curve::Fixed(51200)]);
}

#[test]
fn a_number_sets_its_key_within_its_bounds() {
    let game =
        file("extends = 'nes'\noption.width = { key = 'well.width', min = 4, default = 10, max = 12 }");
    assert_eq!(game.resolve(&choosing("width", "6")).unwrap().spec().well.width, 6);
    let error = game.resolve(&choosing("width", "13")).unwrap_err();
    assert_eq!(error.to_string(), "option `width` is a whole number from 4 to 12, not `13`");
}

#[test]
fn a_child_can_fix_withdraw_or_outgrow_an_option() {
    let fixed = file("extends = 'nes'\nwith = { type = 'b' }\noption.uncapped = false");
    assert_eq!(
        (names(&fixed), fixed.rules().spec().progress.stages[0].lines),
        (vec!["height", "codes", "double_speed", "score_display"], Some(25))
    );
    let timed = file("extends = 'lj65-center'\ntiming.fall = { kind = 'timer', frames = 9 }");
    assert_eq!(names(&timed), ["garbage", "cartridge"]);
}

#[test]
fn wrong_choices_are_explained_and_remembered_ones_are_tidied() {
    let nes = RuleFile::preset("nes").unwrap();
    let error = |choices| nes.resolve(&choices).unwrap_err().to_string();
    assert_eq!(error(choosing("uncaped", "on")), "nes has no option `uncaped`: did you mean `uncapped`?");
    assert_eq!(error(choosing("height", "3")), "option `height` needs type=b too");
    assert_eq!(
        error(Choices::default().with_mode("sprnt")),
        "there is no mode `sprnt`: did you mean `sprint`?"
    );
    let stale = choosing("height", "3")
        .with_option("gone", "1")
        .with_option("codes", "zesakpae")
        .with_mode("marathon");
    assert_eq!(nes.tidied(&stale), choosing("codes", "charged"));
}

#[test]
fn faults_in_options_are_found_before_anyone_picks_them() {
    let fault = |keys: &str| fault(&format!("extends = 'extreme'\n{keys}"));
    assert!(fault("option.x.set.well.widht = 4").starts_with("game.toml:2: unknown key `widht`"));
    assert!(fault("option.x.set.well.width = 4").contains("cannot enter a well of 4 × 20"));
    assert!(fault("option.x.choice.a.set.well.width = 8").contains("the first choice is the default"));
    assert!(fault("option.seed.set.well.width = 8").contains("`seed` is taken"));
    assert!(fault("option.x.label = 'X'").contains("an option needs `set`"));
}

#[test]
fn a_mode_takes_off_the_menu_only_the_options_that_it_undoes() {
    let hidden = |file: &RuleFile, choices: Choices| {
        let options = file.options().iter().filter(|option| !file.offers(option, &choices));
        options.map(|option| option.name.clone()).collect::<Vec<_>>()
    };
    let (modern, nes) = (RuleFile::preset("modern").unwrap(), RuleFile::preset("nes").unwrap());
    let sprint = Choices::default().with_mode("Sprint");
    assert_eq!(hidden(&modern, sprint.clone()), ["endless"]);
    assert_eq!(hidden(&modern, Choices::default().with_mode("marathon")), [""; 0]);
    assert_eq!(hidden(&nes, sprint.clone().with_option("type", "b")), ["height", "trainer"]);
    let endless = sprint.clone().with_option("endless", "on");
    assert_eq!(modern.resolve(&endless).unwrap().digest(), modern.resolve(&sprint).unwrap().digest());

    let needed = file("extends = 'modern'\noption.wide = { needs.endless = true, set.well.width = 12 }");
    assert_eq!(hidden(&needed, endless), [""; 0]);
}
