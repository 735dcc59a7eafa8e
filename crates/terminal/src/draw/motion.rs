//! Effects in characters. A terminal has no transparency, so they go only where nothing is written.

use ratatui::{
    layout::{Position, Rect},
    text::Line,
};
use stackwell_scene::{
    Field, Rgb, Scene, Tone,
    motion::{Cause, Ceremony, GOLD, Honour, Mote, Shot, Spray, part},
    theme::{Effect, Particle, mix},
};

use super::canvas::{Canvas, Lines, middle, size, width, wrap};

/// The most lines that callouts take from the foot of a panel, where it leaves them no room.
const LEAST_LINES: u16 = 3;
/// The share of a burst's particles that is drawn. A character is much larger than a spark.
const SHARE: f32 = 0.45;

/// A particle's characters, from its birth to its end.
fn signs(kind: Particle) -> &'static [char] {
    match kind {
        Particle::Sparks => &['*', '+', '.'],
        Particle::Shards => &['/', '\\', '\''],
        Particle::Pixels => &['■', '•', '.'],
        Particle::Confetti => &['~', '=', '-'],
        Particle::Embers => &['^', '\'', '.'],
        Particle::Bubbles => &['o', 'O', '*'],
        Particle::Stars => &['+', '*', '+'],
        Particle::Petals => &['@', ',', '`'],
        Particle::Snow => &['*', '*', '.'],
        Particle::Bolts => &['Z', '/', '\''],
        Particle::None => &[' '],
    }
}

/// Writes `sign` at a column and line, unless that is outside `within` or has anything on it.
fn put(canvas: &mut Canvas, [x, y]: [f32; 2], sign: char, color: Rgb, within: Rect) {
    let (look, at) = (canvas.look, Position::new(x as u16, y as u16));
    if let Some(cell) = canvas.buffer.cell_mut(at).filter(|_| x >= 0.0 && y >= 0.0 && within.contains(at))
        && matches!(cell.symbol(), " " | "·")
    {
        cell.set_char(sign).set_style(look.fg(color).not_dim());
    }
}

fn put_mote(canvas: &mut Canvas, at: [f32; 2], mote: &Mote, within: Rect) {
    let signs = signs(mote.kind);
    put(canvas, at, signs[(mote.spent * signs.len() as f32) as usize % signs.len()], mote.color, within);
}

/// The column and line of a point of the field.
fn point(field: &Field, board: Rect, [x, y]: [f32; 2]) -> [f32; 2] {
    [
        f32::from(board.x) + x / f32::from(field.width) * f32::from(board.width),
        f32::from(board.bottom()) - y / f32::from(field.height) * f32::from(board.height),
    ]
}

/// The particles of a well's bursts, in its empty cells.
pub(super) fn bursts(canvas: &mut Canvas, field: &Field, board: Rect) {
    let theme = canvas.theme;
    for burst in field.bursts.iter().filter(|burst| !matches!(burst.cause, Cause::Drop(_))) {
        burst.motes(field, burst.effect(&theme.effects), theme.palette.accent, SHARE, &mut |mote| {
            let cell = mote.at.map(|at| at as u8);
            if field.blocks.iter().all(|block| [block.x, block.y] != cell) {
                put_mote(canvas, point(field, board, mote.at), &mote, board);
            }
        });
    }
}

/// The colour of a well's walls while something lights them: a new level, a great clear, or a long run.
pub(super) fn wall_light(canvas: &Canvas, field: &Field, usual: Rgb) -> Option<Rgb> {
    let great = field.bursts.iter().filter(|it| it.cause == Cause::Level || it.power >= 3.0);
    let lit = great.map(|burst| 1.0 - part(burst.age, 0.3, 0.6)).fold(field.streak * 0.7, f32::max);
    (lit > 0.0).then(|| mix(usual, canvas.look.palette.accent, lit))
}

/// The part at the foot of `column` in which nothing is written.
fn blank_foot(canvas: &Canvas, column: Rect) -> Rect {
    let is_blank =
        |row: &Rect| row.positions().all(|at| canvas.buffer.cell(at).is_none_or(|it| it.symbol() == " "));
    let height = size(column.rows().rev().take_while(is_blank).count());
    Rect { y: column.bottom() - height, height, ..column }
}

/// Writes the callouts, and any `sentence`, in whichever of `columns` has the most room left under its panels.
pub(super) fn callouts(canvas: &mut Canvas, field: &Field, sentence: Option<&str>, columns: &[Rect]) {
    if field.callouts.is_empty() && sentence.is_none() {
        return;
    }
    let feet = columns.iter().rev().map(|&column| (column, blank_foot(canvas, column)));
    let Some((column, foot)) = feet.max_by_key(|(_, foot)| foot.height.min(6)) else { return };
    let look = canvas.look;
    let said = sentence.map_or(Lines::new(), |text| wrap(text, column.width, look.tone(Tone::Plain)));
    let most = foot.height.max(LEAST_LINES + size(said.len())).min(column.height);
    let mut shown: Vec<(bool, Lines)> = Vec::new();
    for callout in &field.callouts {
        let style = look.tone(callout.tone);
        shown.push(match callout.is_main {
            true => {
                let room = usize::from(column.width);
                let bar = |line: Line| {
                    Line::styled(format!("{:^room$}", line.to_string()), style.bold().reversed())
                };
                (true, wrap(&callout.text.to_uppercase(), column.width, style).into_iter().map(bar).collect())
            }
            false => {
                (false, wrap(&callout.text, column.width, style).into_iter().map(Line::centered).collect())
            }
        });
    }
    let count = |shown: &[(bool, Lines)]| said.len() + shown.iter().map(|it| it.1.len()).sum::<usize>();
    while count(&shown) > most.into()
        && let Some(detail) = shown.iter().rposition(|it| !it.0)
    {
        shown.remove(detail);
    }
    let height = size(count(&shown)).min(most);
    let place = Rect { y: foot.y.min(column.bottom() - height), height, ..column };
    canvas.clear(place);
    canvas.lines(said.into_iter().chain(shown.into_iter().flat_map(|it| it.1)), place);
}

/// Draws the attacks that are between the wells of `scene`, once those are all drawn.
pub(super) fn shots(canvas: &mut Canvas, scene: &Scene) {
    let (seats, effect) = (std::mem::take(&mut canvas.seats), &canvas.theme.effects.attack);
    let board = |seat| seats.iter().find(|it| Some(it.0) == seat).map(|it| it.1);
    let color = effect.colours.first().copied().unwrap_or(canvas.look.palette.warning);
    let fields = scene.wells().map(|well| &well.field).chain(scene.crowd().iter().map(|small| &small.field));
    for field in fields.filter(|_| effect.strength > 0.0) {
        for shot in &field.shots {
            let Some((own, target)) = board(field.seat).zip(board(Some(shot.to))) else { continue };
            let (from, to) = (
                point(field, own, shot.from),
                [target.x.saturating_sub(1), target.bottom() - 1].map(f32::from),
            );
            // A line is twice as tall as a column is wide.
            let place = |age| {
                let [x, y] = shot.place([from[0], 2.0 * from[1]], [to[0], 2.0 * to[1]], age);
                [x, (y / 2.0).max(0.0)]
            };
            let head = if shot.rows >= 4.0 { '@' } else { 'O' };
            for (behind, sign) in [head, 'o', '•', '•', '.', '.'].into_iter().enumerate().rev() {
                let age = shot.age - 0.022 * behind as f32;
                if (0.0..shot.flight).contains(&age) {
                    overwrite(canvas, place(age), sign, color);
                }
            }
            if (0.0..Shot::LANDING / 2.0).contains(&(shot.age - shot.flight)) {
                overwrite(canvas, to, '*', color);
            }
        }
    }
}

/// An attack passes over whatever is in its way, as that is for one picture only.
fn overwrite(canvas: &mut Canvas, [x, y]: [f32; 2], sign: char, color: Rgb) {
    let style = canvas.look.fg(color).bold().not_dim();
    if let Some(cell) = canvas.buffer.cell_mut((x as u16, y as u16)) {
        cell.set_char(sign).set_style(style);
    }
}

fn emblem(honour: Honour) -> &'static [&'static str] {
    match honour {
        Honour::Finish => &[],
        Honour::Win => &[" _______ ", "(\\     /)", "  \\___/  ", "   _|_   "],
        Honour::Best => &["    ^    ", "___/ \\___", "'.     .'", " /.-'-.\\ "],
        Honour::Master => &["o   o   o", "|\\ / \\ /|", "| '   ' |", "|_*_*_*_|"],
    }
}

/// A framed emblem and title over the well, and fireworks in what is empty of `area`. Returns whether it has begun.
pub(super) fn ceremony(
    canvas: &mut Canvas,
    field: &Field,
    ceremony: &Ceremony,
    board: Rect,
    area: Rect,
) -> bool {
    let (look, since) = (canvas.look, ceremony.age - ceremony.honour.climax());
    if since < 0.0 {
        return ceremony.honour == Honour::Master;
    }
    let is_grand = ceremony.honour == Honour::Master;
    let gold = Effect { particle: Particle::Sparks, colours: GOLD.into(), strength: 1.0 };
    let (effect, palette) = (if is_grand { &gold } else { &canvas.theme.effects.win }, look.palette);
    for firework in ceremony.fireworks().filter(|_| !field.calm.no_flashes) {
        let spray = Spray { effect, seed: firework.seed, age: 0.7 * firework.age, count: 36.0, scale: 1.0 };
        let x = f32::from(area.x) + firework.at[0] * f32::from(area.width);
        let y = f32::from(area.y) + firework.at[1] * f32::from(area.height);
        spray.scatter([0.0; 2], 12.0, &[palette.accent, palette.heading, palette.green], &mut |mote| {
            let at = [x + 2.0 * mote.at[0], y - mote.at[1]];
            // The spaces between words are left alone.
            let is_blank = |by: f32| {
                canvas.buffer.cell(((at[0] + by) as u16, at[1] as u16)).is_some_and(|it| it.symbol() == " ")
            };
            if is_blank(-1.0) && is_blank(1.0) {
                put_mote(canvas, at, &mote, area);
            }
        });
    }
    let written = if field.calm.no_motion || !is_grand { 1.0 } else { part(since, 0.3, 1.0) };
    let count = (written * ceremony.title.len() as f32).ceil() as usize;
    let title: String = ceremony
        .title
        .to_uppercase()
        .chars()
        .enumerate()
        .map(|(nth, it)| if nth < count { it } else { ' ' })
        .collect();
    let bright = if is_grand && look.rich() {
        look.fg(mix(GOLD[1], palette.text, 0.15))
    } else {
        look.tone(Tone::Bright)
    };
    let art = emblem(ceremony.honour).iter().filter(|_| area.height >= 12);
    let mut lines: Lines = art.map(|row| Line::styled(*row, bright)).collect();
    lines.extend((!lines.is_empty()).then(Line::default));
    lines.push(Line::styled(title.clone(), bright.bold()));
    lines.extend(
        (!ceremony.detail.is_empty()).then(|| Line::styled(ceremony.detail.clone(), look.tone(Tone::Plain))),
    );
    let columns = (width(&title).max(width(&ceremony.detail)) + 4).max(board.width.min(24));
    let x = (board.x + board.width / 2).saturating_sub(columns / 2);
    let height = size(lines.len()) + 2;
    let place =
        Rect { x, width: columns, height, ..middle(board, columns, height + board.height / 5) }.clamp(area);
    let inside = canvas.frame(place, "", bright);
    canvas.lines(lines.into_iter().map(Line::centered), inside);
    true
}
