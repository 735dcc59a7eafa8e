//! The scene as a tree for the system's screen reader. Nothing is built until one asks.

use eframe::egui::{
    Id, Rect, Sense, Ui,
    accesskit::{self, Action, ActionRequest, Live, Node, Role},
    accesskit_root_id,
};
use stackwell_scene::{Input, Pick, Row, Scene, Value};

use crate::events::Target;

/// A row of another screen is another node, so that the reader notices the move.
fn row_id(scene: &Scene, index: usize) -> Id {
    Id::unique(("row", scene.name(), index))
}

/// `targets` says where the rows that are in sight were painted.
pub(crate) fn publish(ui: &Ui, scene: &Scene, targets: &[(Rect, Target)]) {
    let context = ui.ctx();
    if context.accesskit_node_builder(accesskit_root_id(), |root| root.set_label("Stackwell")).is_none() {
        return;
    }
    let say = |id: Id, text: &str, live: Live| {
        context.accesskit_node_builder(id, |node| {
            node.set_role(Role::Label);
            node.set_value(text);
            node.set_live(live);
        });
    };
    scene.news().iter().for_each(|line| say(Id::unique(("news", line)), line, Live::Polite));
    for (index, line) in scene.message().iter().enumerate() {
        say(Id::unique(("message", index)), line, Live::Off);
    }
    if let Some(menu) = scene.menu() {
        for (index, row) in menu.rows.iter().enumerate() {
            let place =
                targets.iter().find(|it| matches!(it.1, Target::Row(row, Pick::Click) if row == index));
            let (id, place) = (row_id(scene, index), place.map_or(Rect::ZERO, |it| it.0));
            context.accesskit_node_builder(id, |node| describe(node, row, place));
            if index == menu.selected {
                // egui takes the focus from anything that is no widget.
                ui.interact(place, id, Sense::hover());
                context.memory_mut(|memory| memory.request_focus(id));
            }
        }
    }
    for (index, line) in scene.details().iter().enumerate() {
        say(Id::unique(("detail", index)), line, Live::Off);
    }
}

fn describe(node: &mut Node, row: &Row, place: Rect) {
    let steps = [Action::Focus, Action::Click, Action::Increment, Action::Decrement];
    let (role, actions): (_, &[_]) = match row.value {
        Value::Heading => (Role::Heading, &[]),
        Value::Action(_) => (Role::Button, &steps[..2]),
        Value::Switch(_) => (Role::CheckBox, &steps[..2]),
        Value::Text(_) => (Role::TextInput, &steps[..2]),
        Value::Choice(_) | Value::Number { .. } => (Role::SpinButton, &steps),
    };
    node.set_role(role);
    actions.iter().for_each(|&action| node.add_action(action));
    if let Value::Switch(on) = row.value {
        node.set_label(&*row.label);
        node.set_toggled(on.into());
    } else {
        // Not every system reads out a value that is no number.
        node.set_label(row.words());
    }
    if !row.help.is_empty() {
        node.set_description(&*row.help);
    }
    let [x0, y0, x1, y1] = [place.left(), place.top(), place.right(), place.bottom()].map(f64::from);
    node.set_bounds(accesskit::Rect { x0, y0, x1, y1 });
}

/// What the screen reader's `request` does to `scene`, as it was last published.
pub(crate) fn input(request: &ActionRequest, scene: &Scene) -> Option<Input> {
    let mut rows = 0..scene.menu()?.rows.len();
    let index = rows.find(|&index| row_id(scene, index).accesskit_id() == request.target_node)?;
    let pick = match request.action {
        Action::Focus => Pick::Hover,
        Action::Click => Pick::Click,
        Action::Increment => Pick::Next,
        Action::Decrement => Pick::Previous,
        _ => return None,
    };
    Some(Input::Pick(index, pick))
}
