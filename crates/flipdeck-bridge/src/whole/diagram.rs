//! A decision diagram on the takes of the four suits.
//!
//! Level `k` holds the situations after `k` suits, and an edge splits the next suit as one of its groups does.
//! Two paths meet where they leave the same residue, or where the same edges lead on from both.

use flipdeck_runtime::Claim;
use fxhash::FxHashMap;

use super::Problem;
use super::residue::{Outline, Residue};
use super::sharing::{Role, Takes};
use super::splits::Splits;
use crate::Exhausted;
use crate::meter::Meter;

/// The groups of the four suits.
pub(super) type Path = [u32; 4];

/// An edge, as seen from one of its ends.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Edge {
    pub(super) group: u32,
    /// The node at its other end.
    pub(super) node: u32,
}

/// What is left to ask of the keys at a node of the last level.
pub(super) struct Leaf {
    /// Each node has one leaf, unless the diagram is folded.
    pub(super) node: u32,
    /// One of the paths that leave this question.
    pub(super) path: Path,
    pub(super) ways_to_finish: u128,
}

pub(super) struct Diagram {
    /// For each suit and each node after it, the edges that end there, by group.
    pub(super) incoming: [Vec<Vec<Edge>>; 4],
    /// By rising node.
    pub(super) leaves: Vec<Leaf>,
    memory: Claim,
}

/// What an entry of a hash map takes beside its key, while the map grows.
const ENTRY_BYTES: usize = 96;

impl Diagram {
    pub(super) fn new(problem: &Problem, splits: &Splits, meter: &mut Meter) -> Result<Self, Exhausted> {
        let mut outline = Outline::new(problem, &splits.sharing, &splits.layout.terms);
        let mut residues: [Residue; 5] = Default::default();
        residues[0] = outline.start(&splits.layout.terms);
        let mut builder = Builder {
            splits,
            outline,
            last_groups: last_groups(splits),
            path: Path::default(),
            signature: Vec::new(),
            by_signature: Default::default(),
            by_edges: Default::default(),
            passing_memory: meter.hold(0)?,
            diagram: Self::empty(meter)?,
            meter,
        };
        if !builder.outline.is_false(&residues[0]) {
            builder.expand(0, &mut residues)?;
        }
        let mut diagram = builder.diagram;
        diagram.incoming.iter_mut().flatten().for_each(|edges| edges.sort_unstable());
        Ok(diagram)
    }

    pub(super) fn empty(meter: &Meter) -> Result<Self, Exhausted> {
        Ok(Self { incoming: Default::default(), leaves: Vec::new(), memory: meter.hold(0)? })
    }

    /// A new node after `suit`, with room for its row in the tables.
    pub(super) fn add_node(&mut self, suit: usize, edges: Vec<Edge>) -> Result<u32, Exhausted> {
        self.memory.grow(3 * ENTRY_BYTES)?;
        let nodes = &mut self.incoming[suit];
        nodes.push(edges);
        u32::try_from(nodes.len() - 1).map_err(|_| Exhausted::Memory)
    }

    pub(super) fn add_leaf(&mut self, leaf: Leaf) -> Result<(), Exhausted> {
        self.memory.grow(2 * size_of::<Leaf>())?;
        self.leaves.push(leaf);
        Ok(())
    }
}

/// What the shaped seats take, with 0 for the others.
fn shaped_takes(splits: &Splits, takes: impl Fn(usize) -> u8) -> [u8; 4] {
    std::array::from_fn(|seat| if splits.sharing.roles[seat] == Role::Shaped { takes(seat) } else { 0 })
}

/// The groups of the last suit by their [`shaped_takes`].
fn last_groups(splits: &Splits) -> FxHashMap<[u8; 4], Vec<u32>> {
    let mut by_takes: FxHashMap<_, Vec<u32>> = FxHashMap::default();
    for (index, group) in (0..).zip(&splits.suits[3].groups) {
        by_takes.entry(shaped_takes(splits, |seat| group.takes.seats[seat])).or_default().push(index);
    }
    by_takes
}

struct Builder<'a> {
    splits: &'a Splits,
    outline: Outline<'a>,
    meter: &'a mut Meter,
    last_groups: FxHashMap<[u8; 4], Vec<u32>>,
    path: Path,
    signature: Vec<u8>,
    /// The node after each suit. `None` if no path leads on to a leaf.
    by_signature: [FxHashMap<Box<[u8]>, Option<u32>>; 4],
    /// The node before each suit.
    by_edges: [FxHashMap<Vec<Edge>, u32>; 4],
    passing_memory: Claim,
    diagram: Diagram,
}

impl Builder<'_> {
    /// The node before `suit` whose residue is `residues[0]`. The others are room for the later suits.
    fn expand(&mut self, suit: usize, residues: &mut [Residue]) -> Result<Option<u32>, Exhausted> {
        let (before, later) = residues.split_first_mut().expect("a residue for each level");
        let (splits, mut edges) = (self.splits, Vec::new());
        for group in self.groups_to_try(suit, before.takes) {
            let split = &splits.suits[suit].groups[group as usize];
            if !splits.sharing.can_finish(before.takes.plus(split.takes), suit + 1) {
                continue;
            }
            let steps = 50 + 12 * before.open.len();
            self.meter.plan(steps as u64)?;
            self.meter.work(steps)?;
            self.outline.step(before, split, &mut later[0]);
            self.path[suit] = group;
            if !self.outline.is_false(&later[0])
                && let Some(node) = self.reach(suit, later)?
            {
                edges.push(Edge { group, node });
            }
        }
        if edges.is_empty() { Ok(None) } else { self.node_with(suit, edges).map(Some) }
    }

    fn groups_to_try(&self, suit: usize, takes: Takes) -> Vec<u32> {
        let sharing = &self.splits.sharing;
        if suit == 3 && sharing.is_last_suit_forced() {
            let needed = shaped_takes(self.splits, |seat| sharing.room[seat] - takes.seats[seat]);
            return self.last_groups.get(&needed).cloned().unwrap_or_default();
        }
        (0..self.splits.suits[suit].groups.len() as u32).collect()
    }

    /// The node after `suit` whose residue is `residues[0]`.
    fn reach(&mut self, suit: usize, residues: &mut [Residue]) -> Result<Option<u32>, Exhausted> {
        // The one edge that is left takes no longer to follow than to look up.
        let sharing = &self.splits.sharing;
        if suit == 2 && sharing.is_last_suit_forced() && !sharing.roles.contains(&Role::Named) {
            return self.expand(3, residues);
        }
        self.outline.sign(&residues[0], &mut self.signature);
        if let Some(&node) = self.by_signature[suit].get(&self.signature[..]) {
            return Ok(node);
        }
        self.passing_memory.grow(self.signature.len() + ENTRY_BYTES)?;
        let signature = self.signature[..].into();
        let node = if suit == 3 { self.leaf(residues[0].takes)? } else { self.expand(suit + 1, residues)? };
        self.by_signature[suit].insert(signature, node);
        Ok(node)
    }

    fn leaf(&mut self, takes: Takes) -> Result<Option<u32>, Exhausted> {
        let ways_to_finish = self.splits.sharing.ways_to_finish(takes);
        if ways_to_finish == 0 {
            return Ok(None);
        }
        let node = self.diagram.add_node(3, Vec::new())?;
        self.diagram.add_leaf(Leaf { node, path: self.path, ways_to_finish })?;
        Ok(Some(node))
    }

    /// The node before `suit` from which these edges start.
    fn node_with(&mut self, suit: usize, edges: Vec<Edge>) -> Result<u32, Exhausted> {
        if let Some(&node) = self.by_edges[suit].get(&edges) {
            return Ok(node);
        }
        let node = if suit == 0 { 0 } else { self.diagram.add_node(suit - 1, Vec::new())? };
        self.passing_memory.grow(edges.capacity() * size_of::<Edge>() + ENTRY_BYTES)?;
        self.diagram.memory.grow(2 * edges.len() * size_of::<Edge>())?;
        for edge in &edges {
            self.diagram.incoming[suit][edge.node as usize].push(Edge { group: edge.group, node });
        }
        self.by_edges[suit].insert(edges, node);
        Ok(node)
    }
}
