//! The layout of a plain graph: each connected part on its own, and the parts side by side.

use super::{Plan, Point, Route, Slots, on_circle, spacing, stress};
use crate::model::{Adjacency, Deal, Group};
use crate::num::BitRow;

/// Between two parts.
const GAP: f64 = 24.0;

pub(super) fn plan(deal: &Deal, slots: &Slots) -> Plan {
    let board = Deal::from_faces(deal.board().clone(), BitRow::ones(deal.len()));
    let mut parts = Vec::from_iter(Group::islands_of(&board).map(|group| Part::new(&group, slots)));
    parts.sort_by(|a, b| b.size.y.total_cmp(&a.size.y));
    let area: f64 = parts.iter().map(|part| (part.size.x + GAP) * (part.size.y + GAP)).sum();
    let room = parts.iter().map(|part| part.size.x).fold(1.5 * area.sqrt(), f64::max);

    let mut whole = Plan { centres: vec![Point::default(); deal.len()], routes: Vec::new() };
    let (mut corner, mut bottom) = (Point::default(), 0.0);
    for part in parts {
        if corner.x > 0.0 && corner.x + part.size.x > room {
            corner = Point::new(0.0, bottom + GAP);
        }
        bottom = f64::max(bottom, corner.y + part.size.y);
        let width = part.size.x;
        part.add_to(&mut whole, corner);
        corner.x += width + GAP;
    }
    whole
}

struct Part {
    /// By the part's own numbers.
    plan: Plan,
    positions: Vec<usize>,
    /// The top left corner, and the size from there.
    corner: Point,
    size: Point,
}

impl Part {
    fn new(group: &Group, slots: &Slots) -> Self {
        let positions = Vec::from_iter(group.positions.iter().map(|&position| position as usize));
        let (graph, slots) = (&group.graph, slots.of(&positions));
        let edges = Vec::from_iter(graph.pairs().map(|ends| ends.map(|end| end as usize)));
        let centres = if is_dense(graph) {
            on_circle(&slots)
        } else {
            spacing::spread(stress::points(graph, &edges), &edges, &slots)
        };
        let routes = spacing::routes(&centres, &edges, &slots);
        let bulges = routes.iter().filter_map(|(ends, route)| match route {
            Route::Bent(control) => Some((centres[ends[0]] + centres[ends[1]]) * 0.25 + *control * 0.5),
            _ => None,
        });
        let (corner, far) = Point::bounds(slots.corners(&centres).chain(bulges));
        Self { plan: Plan { centres, routes }, positions, corner, size: far - corner }
    }

    fn add_to(self, whole: &mut Plan, corner: Point) {
        let shift = corner - self.corner;
        for (&position, &centre) in self.positions.iter().zip(&self.plan.centres) {
            whole.centres[position] = centre + shift;
        }
        whole.routes.extend(self.plan.routes.into_iter().map(|(ends, route)| {
            let [a, b] = ends.map(|end| self.positions[end]);
            let route = match route {
                Route::Bent(control) => Route::Bent(control + shift),
                other => other,
            };
            ([a.min(b), a.max(b)], route)
        }));
    }
}

/// With so many edges no card can lie among the others and be clear of them, and a circle is the plainest.
fn is_dense(graph: &Adjacency) -> bool {
    let (cards, degree) = (graph.cards(), 2 * graph.edges() / graph.cards());
    cards <= 100 && degree >= 4 && 3 * degree >= cards
}
