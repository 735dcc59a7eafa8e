//! The rocket ending: five craft, from a firework to a well full of blocks, launched into a night sky.

use stackwell_scene::{Art, Rgb};

/// The whole scene, and when its engines light and its craft lifts off.
pub(crate) const FRAMES: u32 = 330;
pub(crate) const IGNITION: u32 = 60;
const LIFT_OFF: u32 = 110;
/// The row on which a craft stands.
const PAD: i32 = 3;

/// From the smallest. Rows go from the top down, letters are of [`paint`], and fire comes from each `n`.
const CRAFT: [&str; 5] = [
    ".rr. rrrr wwws wbbs wwws wwws rrrr rnnr",
    "...rr... ..rrrr.. ..wwws.. ..wbbs.. ..wbbs.. ..wwws.. ..rrrr.. ..wwws.. .rwwwsr. rrwwwsrr rr.nn.rr",
    "....ws.... ....ws.... ...tttt... ...wwws... ...wbbs... ...wwws... ...tttt... ..wwwwss.. ..wwwwss.. \
     ..wbwwbs.. ..wwwwss.. ..tttttt.. ..wwwwss.. .twwwwsst. ttwwwwsstt tt.nnnn.tt",
    "......yy...... .....yyyy..... .....wwws..... ....wbbbbs.... ....wbbbbs.... ....wwwwss.... \
     ....wwwwss.... .r..yyyyyy..r. rrr.wwwwss.rrr wws.wwrrss.wws wws.wwrrss.wws wwsswwwwssswws \
     wws.wwwwss.wws rrr.yyyyyy.rrr wws.wwwwss.wws wwsswwwwssswws wws.wwwwss.wws wwsyywwwssywws \
     rrryywwwssyrrr .n...nnnn...n.",
    "........rr........ .......rrrr....... .....rrrrrrrr..... ...rrrrrrrrrrrr... ..yyyyyyyyyyyyyy.. \
     ...w..........s... ...w..pppppp..s... ...w..pppppp..s... ...w....pp....s... ...w....pp....s... \
     ...w..........s... ...wgg......tts... ...wgg......tts... ...wgggg..yytts... .r.wgggg..yytts.r. \
     rrrwbbggooyyttsrrr wwswbbggooyyttswws wwswbbbbbboottswws \
     wwswbbbbbboottswws wwswwwwwwwwwssswws rrryyyyyyyyyyyyrrr .n...nn.nn.nn...n.",
];

fn paint(letter: char) -> Option<Rgb> {
    Some(match letter {
        'w' => [240, 240, 252],
        's' => [166, 170, 214],
        'n' => [104, 110, 140],
        'r' => [236, 72, 88],
        'b' => [64, 128, 244],
        't' => [72, 214, 200],
        'y' => [255, 208, 72],
        'o' => [255, 136, 40],
        'g' => [88, 204, 88],
        'p' => [176, 96, 236],
        'h' => [40, 52, 104],
        _ => return None,
    })
}

struct Sky(Art);

impl Sky {
    /// Sets one dot of the picture, unless it falls outside.
    fn put(&mut self, x: i32, y: i32, letter: char) {
        let row = usize::try_from(y).ok().and_then(|y| self.0.rows.get_mut(y));
        if let Some(dot) = row.zip(usize::try_from(x).ok()).and_then(|(row, x)| row.get_mut(x)) {
            *dot = paint(letter).or(*dot);
        }
    }

    /// Stars, a moon, hills and the launch pad.
    fn scenery(&mut self, frame: u32, width: i32, height: i32) {
        let mut random = fastrand::Rng::with_seed(7);
        for star in 0..(width * height / 45) as u32 {
            let (x, y) = (random.i32(0..width), PAD + 3 + random.i32(0..height));
            self.put(x, y, if (frame / 20 + star).is_multiple_of(5) { 's' } else { 'h' });
        }
        for (x, y) in [(1, 0), (2, 0), (0, 1), (0, 2), (1, 3), (2, 3), (1, 1), (1, 2)] {
            self.put(width - 5 + x, height - 7 + y, 'y');
        }
        for x in 0..width {
            let from_middle = (2 * x + 1 - width).abs() / 2;
            (0..2 + from_middle / 4).for_each(|y| self.put(x, y, 'h'));
            self.put(x, PAD - 1, if from_middle < 9 { 'n' } else { '.' });
        }
    }

    /// Clouds that roll out from the pad, `age` frames after the engines lit.
    fn smoke(&mut self, age: u32, middle: i32) {
        let mut random = fastrand::Rng::with_seed(11);
        for puff in (0..110).step_by(2) {
            let (speed, rise) = (random.f32() * 0.5 - 0.25, random.f32() * 0.06);
            if let Some(age) = age.checked_sub(puff).filter(|&age| age < 60) {
                let (x, y) = (middle + (speed * age as f32) as i32, PAD + (rise * age as f32) as i32);
                [x - 1, x].into_iter().for_each(|x| self.put(x, y, if age < 30 { 's' } else { 'n' }));
            }
        }
    }
}

/// The scene at `frame`, in `width` by `height` dots, for the craft of this `size`.
pub(crate) fn picture(size: usize, frame: u32, flickers: bool, width: usize, height: usize) -> Art {
    let mut sky = Sky(Art { rows: vec![vec![None; width]; height] });
    let (width, height) = (width as i32, height as i32);
    let flicker = if flickers { frame } else { 0 };
    sky.scenery(flicker, width, height);
    if let Some(age) = frame.checked_sub(IGNITION) {
        sky.smoke(age, width / 2);
    }
    // It gathers speed so as to be gone, fire and all, just before the scene ends.
    let flown = frame.min(FRAMES).saturating_sub(LIFT_OFF) as f32 / (FRAMES - 20 - LIFT_OFF) as f32;
    let foot = PAD + (flown * flown * (height + 10) as f32) as i32;
    let mut flicker = fastrand::Rng::with_seed((flicker / 3).into());
    for (y, row) in (foot..).zip(CRAFT[size.min(CRAFT.len() - 1)].split_whitespace().rev()) {
        for (x, letter) in ((width - row.len() as i32) / 2..).zip(row.chars()) {
            sky.put(x, y, letter);
            if letter == 'n' && frame >= IGNITION {
                let length = 3 + size as i32 + flicker.i32(0..3);
                for down in 0..length.min(y - PAD + 1) {
                    sky.put(x, y - 1 - down, ['w', 'y', 'o', 'r'][(4 * down / length) as usize]);
                }
            }
        }
    }
    sky.0
}

#[cfg(test)]
mod tests {
    use super::CRAFT;

    #[test]
    fn each_craft_is_a_rectangle_larger_than_the_last() {
        let sizes = CRAFT.map(|craft| {
            let rows: Vec<_> = craft.split_whitespace().map(str::len).collect();
            assert!(rows.iter().all(|&width| width == rows[0]), "{rows:?}");
            (rows[0], rows.len())
        });
        assert!(sizes.is_sorted_by(|small, large| small.0 < large.0 && small.1 < large.1));
    }
}
