//! `stackwell replay export`, with no display.

use std::{fs, process::Command};

use stackwell_engine::{Buttons, Match, Setup};
use stackwell_records::{About, Recorder};
use stackwell_rules::RuleFile;

use crate::home::{Home, PROGRAM};

/// A home with four seconds of play in `game.swr`.
fn home() -> Home {
    let setup = Setup::plain(RuleFile::preset("nes").unwrap().rules().clone(), 1);
    let mut recorder = Recorder::new(Match::solo(setup), About::default());
    for tick in 0..240 {
        recorder.step(&[if tick % 50 > 2 { Buttons::DOWN } else { Buttons::NONE }], &mut |_, _| {});
    }
    let home = Home::new();
    fs::write(home.path("game.swr"), recorder.replay().to_bytes()).unwrap();
    home
}

fn export(home: &Home, arguments: &str) -> Result<(), String> {
    let mut command = Command::new(PROGRAM);
    command.args(["replay", "export"]).args(arguments.split(' ')).current_dir(home.path(""));
    let output = command.env_clear().envs(home.variables()).output().unwrap();
    if output.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&output.stderr).into()) }
}

/// A GIF's length in hundredths of a second, its frames, and its last picture as a viewer would build it.
fn play(home: &Home, name: &str) -> (u32, u32, Vec<[u8; 4]>) {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut gif = options.read_info(fs::File::open(home.path(name)).unwrap()).unwrap();
    let width = usize::from(gif.width());
    let (mut length, mut frames, mut picture) = (0, 0, vec![[0; 4]; width * usize::from(gif.height())]);
    while let Some(frame) = gif.read_next_frame().unwrap() {
        (length, frames) = (length + u32::from(frame.delay), frames + 1);
        let [left, top, across] = [frame.left, frame.top, frame.width].map(usize::from);
        for (at, &pixel) in frame.buffer.as_chunks::<4>().0.iter().enumerate().filter(|(_, it)| it[3] > 0) {
            picture[(top + at / across) * width + left + at % across] = pixel;
        }
    }
    (length, frames, picture)
}

#[test]
fn a_gif_lasts_as_long_as_its_game_and_its_differences_add_up_to_the_last_picture() {
    let home = home();
    export(&home, "game.swr long.gif --from 1 --to 0:03").unwrap();
    export(&home, "game.swr last.gif --from 2.96 --to 3").unwrap();
    let ((length, frames, built), (_, only, direct)) = (play(&home, "long.gif"), play(&home, "last.gif"));
    assert_eq!((length, only), (200, 1));
    assert!(frames > 20);
    // A frame with more colours than a palette holds rounds the rarest.
    let differs = |(a, b): &(&[u8; 4], &[u8; 4])| (0..4).any(|at| a[at].abs_diff(b[at]) > 32);
    assert_eq!(built.iter().zip(&direct).filter(differs).count(), 0);
    let size = |name| fs::metadata(home.path(name)).unwrap().len();
    assert!(size("long.gif") < size("last.gif") * u64::from(frames) / 5);
}

#[test]
fn a_failed_export_says_why_and_leaves_every_file_as_it_was() {
    let home = home();
    let before = fs::read(home.path("game.swr")).unwrap();
    for (arguments, cause) in [
        ("game.swr game.swr", "is not a GIF"),
        ("game.swr game.json", "end it in .gif"),
        ("game.swr out.gif --from 1:00:00", "past its end"),
        ("game.swr missing/out.gif", "cannot be written"),
        ("game.swr out.gif --from 9", "past its end"),
        ("game.swr out.gif --from 2 --to 1", "must come after"),
        ("game.swr out.gif --to NaN", "write a time"),
        ("alsa.conf out.gif", "alsa.conf"),
    ] {
        let error = export(&home, arguments).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(fs::read_dir(home.path("")).unwrap().count(), 2);
    assert_eq!(fs::read(home.path("game.swr")).unwrap(), before);
}

#[test]
fn a_gif_has_its_games_theme_or_the_one_that_is_named() {
    let home = home();
    home.write("red.toml", "palette.background = '#c00'");
    let corner = |theme: &str| {
        export(&home, format!("game.swr out.gif --to 0.04 {theme}").trim()).unwrap();
        play(&home, "out.gif").2[0]
    };
    assert_eq!(corner(""), [0, 0, 0, 255]);
    assert!(matches!(corner("--theme red.toml"), [200..=208, 0, 0, 255]));
    assert!(corner("--theme INK")[0] > 200);
    home.write("red.toml", "\npalette.background = 'red'");
    for (theme, cause) in [("red.toml", "red.toml:2: red is not a colour"), ("nion", "use one of dusk, neon")]
    {
        let error = export(&home, &format!("game.swr out.gif --theme {theme}")).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}
