//! Points of the plane, with y downwards.

use std::fmt;
use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Point {
    pub(crate) x: f64,
    pub(crate) y: f64,
}

impl Point {
    pub(super) fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub(super) fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub(super) fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The same direction at length 1. Zero has none, and gets one.
    pub(super) fn unit(self) -> Self {
        if self.length() > 1e-9 { self * self.length().recip() } else { Self::new(0.6, 0.8) }
    }

    /// Turned by a right angle.
    pub(super) fn across(self) -> Self {
        Self::new(-self.y, self.x)
    }

    pub(super) fn min(self, other: Self) -> Self {
        Self::new(self.x.min(other.x), self.y.min(other.y))
    }

    pub(crate) fn max(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.y.max(other.y))
    }

    /// The top left and bottom right corners of the box round some points.
    pub(super) fn bounds(points: impl IntoIterator<Item = Self>) -> (Self, Self) {
        let boxes = points.into_iter().map(|point| (point, point));
        boxes.reduce(|(low, high), (point, _)| (low.min(point), high.max(point))).unwrap_or_default()
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// As a path has it.
impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.x.round() as i64, self.y.round() as i64)
    }
}
