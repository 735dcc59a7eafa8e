//! Figures drawn as lines and dots.

use super::{Tone, tidy};

/// The most points in a series. No screen shows more.
const MAX_POINTS: usize = 400;

/// Some series on one pair of axes.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Plot {
    pub title: String,
    /// What the left and right edges stand for.
    pub across: [String; 2],
    /// What the bottom and top edges stand for.
    pub up: [String; 2],
    /// The series, from back to front.
    pub series: Vec<Series>,
}

/// One line, or one set of dots, in a [`Plot`].
#[derive(Debug, Clone, PartialEq)]
pub struct Series {
    /// The name in the plot's legend.
    pub name: String,
    pub tone: Tone,
    pub joined: bool,
    /// How far across and up each point is, from 0 to 1.
    pub points: Vec<[f32; 2]>,
}

impl Series {
    /// Evenly spaced `heights`, of which `span` would reach the right edge. Of very many, some are left out.
    pub fn line(name: &str, tone: Tone, heights: &[f64], span: usize) -> Self {
        let (stride, last) = (heights.len().div_ceil(MAX_POINTS).max(1), heights.len().saturating_sub(1));
        let kept = heights.iter().enumerate().filter(|&(index, _)| index % stride == 0 || index == last);
        let point = |(index, height): (usize, &f64)| {
            [index as f32 / (span.max(2) - 1) as f32, height.clamp(0.0, 1.0) as f32]
        };
        Self { name: name.into(), tone, joined: true, points: kept.map(point).collect() }
    }
}

impl Plot {
    pub(super) fn tidy(&mut self) {
        let names = self.series.iter_mut().map(|series| &mut series.name);
        names.chain(&mut self.across).chain(&mut self.up).chain([&mut self.title]).for_each(tidy);
    }
}
