//! The flood fill for graphs of any size. Bitboards have one of their own, on masks.

/// A card that the flood has reached looks at one of its neighbours.
pub(crate) struct Look {
    /// Where that card stands in the order.
    pub(crate) from: u32,
    pub(crate) neighbour: usize,
    /// Where the neighbour will stand, if it is new.
    pub(crate) next: u32,
}

/// Goes breadth first from the cards of `order` from index `first` on, and appends each neighbour that `is_new` lets in.
///
/// On a large board that is numbered at random, each look at a card waits for memory three times. So the cards go
/// through each of those stages in batches, which lets the waits overlap.
pub(crate) fn flood<N: Iterator<Item = usize>>(
    order: &mut Vec<u32>,
    mut first: usize,
    neighbours: impl Fn(usize) -> N,
    mut is_new: impl FnMut(Look) -> bool,
) {
    const BATCH: usize = 64;
    let (mut lists, mut met) = (Vec::new(), Vec::new());
    while first < order.len() {
        let batch = first..order.len().min(first + BATCH);
        first = batch.end;
        lists.extend(batch.map(|from| (from as u32, neighbours(order[from] as usize))));
        for (from, list) in lists.drain(..) {
            list.for_each(|neighbour| met.push((from, neighbour)));
        }
        for (from, neighbour) in met.drain(..) {
            if is_new(Look { from, neighbour, next: order.len() as u32 }) {
                order.push(neighbour as u32);
            }
        }
    }
}
