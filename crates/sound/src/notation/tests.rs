use super::Sheet;
use crate::{Song, song::Track};

/// A song of four steps to the bar, whose section begins on line 5.
fn song(body: &str) -> Result<Vec<(u32, u32, i32)>, String> {
    let head = "tempo 120 beat 1 bar 4\ninstrument lead pulse floor c3\ninstrument second pulse\nsection a";
    let sheet = Sheet::parse(&format!("{head}\n{body}\norder a"))?;
    Ok(sheet.song.notes.iter().map(|note| (note.start, note.steps, note.glide[1])).collect())
}

fn pitches(body: &str) -> Vec<i32> {
    song(body).unwrap().into_iter().map(|note| note.2).collect()
}

#[test]
fn lengths_carry_on_and_ties_cross_bars() {
    let notes = song("chords C | C\nlead a4:2 c#5\n| -:1 . bb3 c4>c5").unwrap();
    assert_eq!(notes, [(0, 2, 69), (2, 3, 73), (6, 1, 58), (7, 1, 72)]);
}

#[test]
fn a_short_line_repeats_and_follows_the_chords() {
    assert_eq!(pitches("chords Am | F G7\nlead 1 3 7 8"), [57, 60, 67, 69, 53, 57, 65, 67]);
    assert_eq!(pitches("chords F\nlead i ii iii iv"), [48, 53, 57, 60]);
}

#[test]
fn a_harmony_takes_chord_notes_under_the_melody() {
    assert_eq!(pitches("chords C\nlead e5:2 c5\nsecond under lead"), [76, 72, 72, 64]);
}

#[test]
fn a_section_like_another_replaces_lines_and_can_be_moved() {
    assert_eq!(pitches("chords C\nlead c4:4\nsection b like a\nlead e4:4\norder b+2"), [66, 60]);
}

#[test]
fn voices_of_unequal_length_and_other_faults_name_their_line() {
    for (body, fault) in [
        ("chords C | %\nlead c4:4 | c4:3", "line 6: bar 2 has 3 steps, not 4"),
        ("chords C | % | %\nlead c4:4 | %", "line 6: 2 bars do not fit the 3 bars of chords above"),
        ("chords C\ndrums k.s..", "line 6: bar 1 has 5 steps, not 4"),
        ("chords C\nlead h4:4", "line 6: `h4` is not a note"),
        ("chords C\noboe c4:4", "line 6: `oboe` is not an instrument"),
        ("chords Cx", "line 5: `cx` is not a chord"),
        ("chords C\nlead .:2 -", "line 6: `-` must follow a note"),
    ] {
        assert_eq!(song(body).unwrap_err(), fault);
    }
}

#[test]
fn every_song_ends_all_its_voices_together() {
    for song in Song::all() {
        let Track::Score(score) = song.track() else { panic!("{song:?} is a recording") };
        let end = score.notes.iter().map(|note| note.start + note.steps).max().unwrap();
        assert!((score.steps - 2..=score.steps).contains(&end), "{song:?}: {end} of {}", score.steps);
    }
}

#[test]
fn repeated_rests_are_counted_against_a_limit() {
    let text = format!("instrument a pulse\neffect e\na .:999 {} {}", ". ".repeat(9000), "| % ".repeat(9000));
    assert_eq!(Sheet::parse(&text).err().unwrap(), "line 3: a song has at most 1000000 notes and rests");
}

#[test]
fn a_continuation_needs_a_line_in_its_own_section() {
    let text = "tempo 120 beat 4 bar 1\nsection a\nchords c\nsection b like a\n| g";
    assert_eq!(Sheet::parse(text).err().unwrap(), "line 5: there is no line to continue");
}
