//! Places a connected graph so that distances in the plane follow those along its edges.
//!
//! It lowers the *stress*, the squared error of each distance relative to its size, by stochastic gradient descent: one
//! pair of cards after another moves towards its distance, by steps that shrink.

use std::f64::consts::{FRAC_PI_2, PI};

use flipdeck_runtime::Random;

use super::Point;
use crate::model::Adjacency;
use crate::num::Purpose;

const ROUNDS: i32 = 30;
/// The step of the last round, as a share of the error of an edge.
const LAST_STEP: f64 = 0.05;
/// A round of a large graph takes a sample of so many pairs, and then each card with those nearest to it.
const PAIRS_PER_ROUND: usize = 200_000;
const NEAREST: usize = 16;
/// A small graph is placed several times, within about so many pairs of cards and of edges.
const TRIED_PAIRS: usize = 60_000;
const MOST_TRIES: usize = 24;

/// An edge is about 1 long. The same graph always gets the same points.
pub(super) fn points(graph: &Adjacency, edges: &[[usize; 2]]) -> Vec<Point> {
    let distances = Distances::of(graph);
    let tries = (TRIED_PAIRS / graph.cards().max(edges.len()).pow(2)).clamp(1, MOST_TRIES);
    let layouts = (0..tries as u64).map(|index| descend(&distances, &mut Purpose::Sample.random(0, index)));
    // A crossing weighs as much as one edge of twice its length.
    let cost = |points: &[Point]| {
        if tries > 1 { distances.stress(points) + crossings(points, edges) as f64 } else { 0.0 }
    };
    let best = layouts.map(|points| (cost(&points), points)).min_by(|a, b| a.0.total_cmp(&b.0));
    coiled_if_long(upright(best.map(|(_, points)| points).unwrap_or_default(), edges))
}

/// The edges on the shortest way between each two cards.
struct Distances {
    cards: usize,
    table: Vec<u16>,
    /// Each card with each of those nearest to it.
    near_pairs: Vec<[usize; 2]>,
}

impl Distances {
    fn of(graph: &Adjacency) -> Self {
        let cards = graph.cards();
        let (mut table, mut near_pairs) = (vec![u16::MAX; cards * cards], Vec::new());
        for (start, row) in table.chunks_mut(cards).enumerate() {
            let (mut queue, mut next) = (vec![start], 0);
            row[start] = 0;
            while let Some(&card) = queue.get(next).filter(|_| queue.len() < cards) {
                for &other in graph.neighbours(card) {
                    if row[other as usize] == u16::MAX {
                        row[other as usize] = row[card] + 1;
                        queue.push(other as usize);
                    }
                }
                next += 1;
            }
            near_pairs.extend(queue[1..].iter().take(NEAREST).map(|&other| [start, other]));
        }
        Self { cards, table, near_pairs }
    }

    fn between(&self, a: usize, b: usize) -> f64 {
        self.table[a * self.cards + b].into()
    }

    fn stress(&self, points: &[Point]) -> f64 {
        let pairs = (0..self.cards).flat_map(|a| (0..a).map(move |b| (a, b)));
        pairs.map(|(a, b)| ((points[a] - points[b]).length() / self.between(a, b) - 1.0).powi(2)).sum()
    }
}

fn shuffled(count: usize, random: &mut Random) -> Vec<usize> {
    let mut items = Vec::from_iter(0..count);
    for last in 1..count {
        items.swap(last, (random.fraction() * (last + 1) as f64) as usize);
    }
    items
}

fn descend(distances: &Distances, random: &mut Random) -> Vec<Point> {
    let cards = distances.cards;
    let mut points = Vec::from_iter((0..cards).map(|_| Point::new(random.fraction(), random.fraction())));
    let first_step = f64::from(distances.table.iter().copied().max().unwrap_or(0).max(1)).powi(2);
    for round in 0..ROUNDS {
        let step = first_step * (LAST_STEP / first_step).powf(f64::from(round) / f64::from(ROUNDS - 1));
        let mut pull = |a: usize, b: usize| {
            let (wanted, apart) = (distances.between(a, b), points[a] - points[b]);
            let length = apart.length().max(1e-9);
            let shift = apart * ((step / (wanted * wanted)).min(1.0) * (length - wanted) / (2.0 * length));
            (points[a], points[b]) = (points[a] - shift, points[b] + shift);
        };
        // Each card meets the one so many places on, so that every pair comes up once or twice, and each card seldom.
        let (order, offsets) = (shuffled(cards, random), shuffled(cards / 2, random));
        let sampled = offsets.len().min(PAIRS_PER_ROUND / cards);
        for &offset in &offsets[..sampled] {
            order.iter().zip(order[offset + 1..].iter().chain(&order)).for_each(|(&a, &b)| pull(a, b));
        }
        if sampled < offsets.len() {
            for index in shuffled(distances.near_pairs.len(), random) {
                let [a, b] = distances.near_pairs[index];
                pull(a, b);
            }
        }
    }
    points
}

fn crossings(points: &[Point], edges: &[[usize; 2]]) -> usize {
    let parts = |[a, b]: [usize; 2], [c, d]: [usize; 2]| {
        let side = |end: usize| (points[b] - points[a]).across().dot(points[end] - points[a]);
        side(c) * side(d) < -1e-9
    };
    let earlier = |(index, &edge): (usize, &[usize; 2])| {
        edges[..index].iter().filter(|&&other| parts(edge, other) && parts(other, edge)).count()
    };
    edges.iter().enumerate().map(earlier).sum()
}

/// Turns the edges to the axes if they meet at right angles, and else the longest extent to the horizontal. The first card
/// then lies towards the top left.
fn upright(mut points: Vec<Point>, edges: &[[usize; 2]]) -> Vec<Point> {
    let mean =
        points.iter().fold(Point::default(), |sum, &point| sum + point) * (points.len() as f64).recip();
    // Squaring a point as a complex number doubles its angle, which makes opposite directions one.
    let squared = |point: Point| Point::new(point.x * point.x - point.y * point.y, 2.0 * point.x * point.y);
    let extent = points.iter().fold(Point::default(), |sum, &point| sum + squared(point - mean));
    let grain = edges
        .iter()
        .fold(Point::default(), |sum, &[a, b]| sum + squared(squared((points[a] - points[b]).unit())));
    let mut angle = extent.y.atan2(extent.x) / 2.0;
    if grain.length() > 0.7 * edges.len() as f64 {
        let (along_edges, quarter) = (grain.y.atan2(grain.x) / 4.0, FRAC_PI_2);
        angle = along_edges + ((angle - along_edges) / quarter).round() * quarter;
    }
    let axis = Point::new(angle.cos(), angle.sin());
    let towards_first = |axis: Point| if (points[0] - mean).dot(axis) > 0.0 { axis * -1.0 } else { axis };
    let (x, y) = (towards_first(axis), towards_first(axis.across()));
    points.iter_mut().for_each(|point| *point = Point::new((*point - mean).dot(x), (*point - mean).dot(y)));
    points
}

/// Winds a layout that is far wider than high into a spiral, so that it fits a page.
fn coiled_if_long(points: Vec<Point>) -> Vec<Point> {
    const LONGEST: f64 = 20.0;
    let (low, high) = Point::bounds(points.iter().copied());
    let pitch = high.y - low.y + 1.5;
    if high.x - low.x < LONGEST.max(8.0 * pitch) {
        return points;
    }
    let coil = |point: Point| {
        // Up to here, the strip covers a disc with a hole.
        let radius = (pitch * pitch + pitch * point.x / PI).sqrt();
        let (sine, cosine) = (2.0 * PI * radius / pitch).sin_cos();
        Point::new(cosine, sine) * (radius + point.y)
    };
    points.into_iter().map(|point| coil(point - low)).collect()
}
