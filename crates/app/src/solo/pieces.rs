//! A game's pieces, their facings and their kicks, drawn from its rules.

use stackwell_engine::{Kick, Kind, Placement, Rules, Turn, spec::CentreColumn};
use stackwell_scene::{Card, Element, Item, Row, Scene, Tone, Value};

use crate::ui::{Change, Context, Page, Rows, Transition};

pub(crate) fn open(rules: Rules) -> Transition {
    let title = format!("{} pieces", rules.spec().name);
    Pieces { rules, from: Placement::default(), turn: 0 }.open(title)
}

struct Pieces {
    rules: Rules,
    /// The piece and the facing that it turns from.
    from: Placement,
    /// A place among [`Pieces::turns`].
    turn: usize,
}

enum Id {
    Piece,
    Facing,
    Turn,
    /// The turn in place is 0, and its kicks follow.
    Try(usize),
}

impl Pieces {
    /// Each turn that the facing has, with the facing that it leads to and its kicks.
    fn turns(&self) -> Vec<(Turn, u8, &[Kick])> {
        let facing = self.rules.facing(self.from);
        Turn::ALL
            .into_iter()
            .filter_map(|turn| facing.exit(turn).map(|(to, kicks)| (turn, to, kicks)))
            .collect()
    }

    fn chosen_turn(&self) -> Option<(Turn, u8, &[Kick])> {
        self.turns().get(self.turn).copied()
    }

    /// What may forbid `kick`, in words.
    fn conditions(&self, kick: &Kick) -> String {
        let rotation = &self.rules.spec().rotation;
        let mut words = vec!["Tried if nothing before it fits.".to_owned()];
        words.extend(kick.if_landed.then(|| "The piece must have landed.".into()));
        let limit = rotation.floor_kicks.filter(|_| kick.y > 0);
        words.extend(limit.map(|most| format!("Upward kicks a piece may make: {most}.")));
        words.extend(match self.rules.piece(self.from.kind).centre_column() {
            CentreColumn::FirstBlocked => {
                Some("Not if the first cell in the way is in its centre column.".into())
            }
            CentreColumn::AllBlocked => Some("Not if only its centre column is blocked.".into()),
            _ => None,
        });
        words.join(" ")
    }
}

fn offset(kick: &Kick) -> String {
    let part = |by: i8, back, forth| {
        (by != 0).then(|| format!("{} {}", by.abs(), if by < 0 { back } else { forth }))
    };
    let parts: Vec<_> = part(kick.x, "left", "right").into_iter().chain(part(kick.y, "down", "up")).collect();
    if parts.is_empty() { "In place".into() } else { parts.join(", ") }
}

impl Page for Pieces {
    type Id = Id;

    fn rows(&self, rows: &mut Rows<Id>, _: &Context) {
        let piece = self.rules.piece(self.from.kind);
        let name =
            format!("{} ({} of {})", piece.name(), self.from.kind.index() + 1, self.rules.pieces().len());
        let help = "Its facings (rotation states) are drawn clockwise from the one in which it enters.";
        rows.add(Id::Piece, Row::new("Piece", Value::Choice(name)).help(help));
        let mirrored = if self.from.facing < piece.turns() { "" } else { ", mirrored" };
        let facing = format!("{} of {}{mirrored}", self.from.facing + 1, piece.facings().len());
        rows.add(
            Id::Facing,
            Row::new("From facing", Value::Choice(facing)).help("How it lies before the turn."),
        );
        let Some((turn, _, kicks)) = self.chosen_turn() else { return };
        let name = match turn {
            Turn::Clockwise => "Right",
            Turn::Anticlockwise => "Left",
            Turn::Half => "Half turn",
            Turn::Flip => "Flip",
        };
        rows.add(Id::Turn, Row::new("Turn", Value::Choice(name.into())).help("Each turn has its own kicks."));
        rows.heading("Tried in order");
        let help = match kicks {
            [] => "This turn has no kicks: if it does not fit here, it does not happen.",
            _ => "If it does not fit here, the kicks are tried.",
        };
        rows.add(Id::Try(0), Row::new("No kick", Value::Action("In place".into())).help(help));
        for (number, kick) in (1..).zip(kicks) {
            let row = Row::new(format!("Kick {number}"), Value::Action(offset(kick)));
            rows.add(Id::Try(number), row.help(self.conditions(kick)));
        }
    }

    fn change(&mut self, id: Id, change: Change, _: &mut Context) -> Result<Transition, String> {
        let Placement { kind, facing, .. } = self.from;
        match id {
            Id::Piece => {
                self.from.kind = Kind::new(change.cycle(kind.index(), self.rules.pieces().len()));
                self.from.facing = 0;
            }
            Id::Facing => {
                self.from.facing = change.cycle(facing.into(), self.rules.piece(kind).facings().len()) as u8;
            }
            Id::Turn => self.turn = change.cycle(self.turn, self.turns().len()),
            Id::Try(_) => {}
        }
        self.turn = self.turn.min(self.turns().len().saturating_sub(1));
        Ok(Transition::Stay)
    }

    fn decorate(&self, scene: &mut Scene, selected: Option<Id>, context: &Context) {
        let display = &context.settings.display;
        let attempt = match selected {
            Some(Id::Try(number)) => {
                scene.hints.remove(0);
                Some(number)
            }
            Some(Id::Facing | Id::Turn) => Some(0),
            _ => None,
        };
        let card = match attempt.zip(self.chosen_turn()) {
            Some((attempt, (_, facing, kicks))) => {
                let turned = Placement { facing, ..self.from };
                let kicked = kicks.iter().map(|kick| turned.moved(kick.x, kick.y));
                let tries: Vec<_> = [turned].into_iter().chain(kicked).collect();
                let shape =
                    stackwell_picture::turns(&self.rules, self.from, &tries, display).swap_remove(attempt);
                let key = Item::Text("The outline is where the piece was.".into(), Tone::Quiet);
                let title = format!("Facing {} to {}", self.from.facing + 1, facing + 1);
                Card::new(title, vec![Item::Pieces(vec![shape]), key])
            }
            None => Card::new(
                "Facings",
                vec![Item::Pieces(stackwell_picture::facings(&self.rules, self.from.kind, display))],
            ),
        };
        scene.body.push(Element::Card(card));
    }
}
