//! Triangles between rows of points, which soft edges, strokes and rounded boxes are all made of.

use eframe::egui::{Color32, Mesh, Pos2};

/// Joins each row of coloured points to the next.
pub(crate) fn strip<const N: usize>(mesh: &mut Mesh, rows: impl IntoIterator<Item = [(Pos2, Color32); N]>) {
    for (nth, row) in rows.into_iter().enumerate() {
        let (first, across) = (mesh.vertices.len() as u32, N as u32);
        row.into_iter().for_each(|(at, color)| mesh.colored_vertex(at, color));
        for at in (first..first + across - 1).filter(|_| nth > 0) {
            mesh.indices.extend([at - across, at - across + 1, at, at, at - across + 1, at + 1]);
        }
    }
}
