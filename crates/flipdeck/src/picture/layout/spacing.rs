//! Keeps the cards of a graph clear of each other, and its edges clear of the cards.

use super::{ABOVE, Point, Route, Slots};

/// The least room between two cards, in which their edge shows.
const GAP: f64 = 18.0;
/// The room between a card and an edge that passes it.
const CLEARANCE: f64 = 5.0;
/// Edges and cards are kept apart while they make no more pairs than this.
const PUSHED_PAIRS: usize = 100_000;
const ROUTED_PAIRS: usize = 4_000_000;
/// Cards give way to edges for so many rounds. Edges bend round those that are still in the way.
const PUSHING_ROUNDS: usize = 60;
/// Where pushing does not make room, everything grows by this factor once in so many rounds.
const GROWTH: f64 = 1.04;
const ROUNDS_PER_GROWTH: usize = 8;

/// Scales points whose edges are about 1 long, and pushes them until no two cards overlap.
pub(super) fn spread(mut points: Vec<Point>, edges: &[[usize; 2]], slots: &Slots) -> Vec<Point> {
    let width = 2.0 * slots.beside.iter().sum::<f64>() / points.len() as f64 + GAP;
    let (low, high) = Point::bounds(points.iter().copied());
    let crowding =
        (1.5 * points.len() as f64 / ((high.x - low.x + 1.0) * (high.y - low.y + 1.0))).sqrt().max(1.0);
    let edge = Point::new((width + 25.0).max(100.0), slots.height() + GAP + 8.0) * crowding;
    points.iter_mut().for_each(|point| *point = Point::new(point.x * edge.x, point.y * edge.y));
    for round in 1.. {
        let gave_way = round <= PUSHING_ROUNDS
            && points.len() * edges.len() <= PUSHED_PAIRS
            && push_off_edges(&mut points, edges, slots);
        if !push_apart(&mut points, slots) && !gave_way {
            break;
        }
        if round % ROUNDS_PER_GROWTH == 0 {
            points.iter_mut().for_each(|point| *point = *point * GROWTH);
        }
    }
    points
}

/// Says whether any cards overlapped.
fn push_apart(points: &mut [Point], slots: &Slots) -> bool {
    let mut from_left = Vec::from_iter(0..points.len());
    from_left.sort_by(|&a, &b| points[a].x.total_cmp(&points[b].x));
    let (reach, mut has_pushed) = (slots.widest() + GAP, false);
    for (index, &a) in from_left.iter().enumerate() {
        for &b in &from_left[index + 1..] {
            let apart = points[b] - points[a];
            if apart.x >= reach {
                break;
            }
            let lacking = (slots.beside[a] + slots.beside[b] + GAP - apart.x.abs())
                .min(slots.height() + GAP - apart.y.abs());
            if lacking > 0.0 {
                let shift = apart.unit() * (lacking / 2.0 + 1.0);
                (points[a], points[b], has_pushed) = (points[a] - shift, points[b] + shift, true);
            }
        }
    }
    has_pushed
}

/// Says whether any card lay on an edge.
fn push_off_edges(points: &mut [Point], edges: &[[usize; 2]], slots: &Slots) -> bool {
    let mut has_pushed = false;
    for &[a, b] in edges {
        for card in (0..points.len()).filter(|&card| card != a && card != b) {
            if let Some(way_out) = way_off([points[a], points[b]], points[card], slots.beside[card], slots) {
                let shift = way_out * 0.3 + way_out.unit();
                points[card] = points[card] + shift;
                (points[a], points[b], has_pushed) = (points[a] - shift * 0.5, points[b] - shift * 0.5, true);
            }
        }
    }
    has_pushed
}

/// The shortest move to one side that takes a card off a straight line, if it is on it.
fn way_off([from, to]: [Point; 2], centre: Point, beside: f64, slots: &Slots) -> Option<Point> {
    let middle = centre + Point::new(0.0, (slots.below - ABOVE) / 2.0);
    let half = Point::new(beside + CLEARANCE, slots.height() / 2.0);
    let (low, high) = (from.min(to) - half, from.max(to) + half);
    if middle.x <= low.x || middle.x >= high.x || middle.y <= low.y || middle.y >= high.y {
        return None;
    }
    let normal = (to - from).unit().across();
    let offset = normal.dot(middle - from);
    let lacking = half.x * normal.x.abs() + half.y * normal.y.abs() - offset.abs();
    (lacking > 0.0).then(|| normal * lacking.copysign(offset))
}

/// An edge that ran behind a card would look like two that end there. So each takes the gentlest bend that meets the
/// fewest cards.
pub(super) fn routes(centres: &[Point], edges: &[[usize; 2]], slots: &Slots) -> Vec<([usize; 2], Route)> {
    const BENDS: [f64; 11] = [0.0, 40.0, -40.0, 80.0, -80.0, 130.0, -130.0, 190.0, -190.0, 260.0, -260.0];
    const PIECES: usize = 8;
    let route = |&[a, b]: &[usize; 2]| {
        let (from, to) = (centres[a], centres[b]);
        let control = |bend: f64| (from + to) * 0.5 + (to - from).unit().across() * bend;
        let cards_met = |bend: f64| {
            let along = |share: f64| {
                from * (1.0 - share).powi(2)
                    + control(bend) * (2.0 * share * (1.0 - share))
                    + to * share.powi(2)
            };
            let points: [Point; PIECES + 1] =
                std::array::from_fn(|piece| along(piece as f64 / PIECES as f64));
            let is_met = |&card: &usize| {
                points.array_windows().any(|&piece| {
                    way_off(piece, centres[card], slots.beside[card] - CLEARANCE, slots).is_some()
                })
            };
            (0..centres.len()).filter(|&card| card != a && card != b).filter(is_met).count()
        };
        if centres.len() * edges.len() > ROUTED_PAIRS || cards_met(0.0) == 0 {
            return Route::Straight;
        }
        match BENDS.into_iter().min_by_key(|&bend| cards_met(bend)) {
            None | Some(0.0) => Route::Straight,
            Some(bend) => Route::Bent(control(bend)),
        }
    };
    edges.iter().map(|ends| (*ends, route(ends))).collect()
}
