//! Rows of keys and their numbers of ways, and the adding up of such rows.

use flipdeck_runtime::Claim;
use hashbrown::HashTable;

use crate::Exhausted;
use crate::meter::Meter;

/// Keys, each with the ways to reach it, which are never 0.
#[derive(Clone, Default)]
pub(super) struct KeyRow {
    pub(super) keys: Vec<u64>,
    pub(super) ways: Vec<u128>,
}

impl KeyRow {
    pub(super) const BYTES_EACH: usize = size_of::<u64>() + size_of::<u128>();

    pub(super) fn len(&self) -> usize {
        self.keys.len()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (u64, u128)> {
        self.keys.iter().copied().zip(self.ways.iter().copied())
    }

    /// The place of a key in a sorted row.
    #[inline]
    pub(super) fn find(&self, key: u64) -> Option<usize> {
        self.keys.binary_search(&key).ok()
    }

    pub(super) fn clear(&mut self) {
        self.keys.clear();
        self.ways.clear();
    }

    /// A copy in the order of the keys, with no room to spare.
    fn sorted(&self) -> Self {
        let mut places: Vec<usize> = (0..self.len()).collect();
        places.sort_unstable_by_key(|&place| self.keys[place]);
        Self {
            keys: places.iter().map(|&place| self.keys[place]).collect(),
            ways: places.iter().map(|&place| self.ways[place]).collect(),
        }
    }
}

/// A sorted row, and the memory that it takes.
pub(super) struct HeldRow {
    pub(super) row: KeyRow,
    _memory: Claim,
}

impl HeldRow {
    pub(super) fn new(row: &KeyRow, meter: &Meter) -> Result<Self, Exhausted> {
        let memory = meter.hold(row.len() * KeyRow::BYTES_EACH)?;
        Ok(Self { row: row.sorted(), _memory: memory })
    }
}

/// How the sum of a key is found, from the quickest way to the smallest.
enum Cells {
    /// It is at the key itself.
    Direct(Vec<u128>),
    /// One more than its place in the row is at the key itself, or else 0.
    Indexed(Vec<u32>),
    /// Its place in the row is in a hash table.
    Hashed(HashTable<u32>),
}

/// A row that is being added up.
pub(super) struct Sums {
    cells: Cells,
    /// The keys so far. With direct cells, their ways are filled in by [`Sums::finish`].
    row: KeyRow,
    /// The keys for which memory is claimed.
    capacity: usize,
    memory: Claim,
}

impl Sums {
    /// Wider keys are sparse, and their cells would spread over too many pages.
    const MOST_DIRECT_BITS: u32 = 18;
    const MOST_INDEXED_BITS: u32 = 24;

    pub(super) fn new(key_bits: u32, meter: &Meter) -> Result<Self, Exhausted> {
        // Each thread has its own cells, so they must not crowd out the tables.
        let fits = |most_bits, cell: usize| {
            key_bits <= most_bits && (cell as u64) << key_bits <= meter.bytes_left() / 64
        };
        let (memory, cells) = if fits(Self::MOST_DIRECT_BITS, size_of::<u128>()) {
            (meter.hold(size_of::<u128>() << key_bits)?, Cells::Direct(vec![0; 1 << key_bits]))
        } else if fits(Self::MOST_INDEXED_BITS, size_of::<u32>()) {
            (meter.hold(size_of::<u32>() << key_bits)?, Cells::Indexed(vec![0; 1 << key_bits]))
        } else {
            (meter.hold(0)?, Cells::Hashed(HashTable::new()))
        };
        Ok(Self { cells, row: KeyRow::default(), capacity: 0, memory })
    }

    /// Starts a new row, after [`Sums::finish`].
    pub(super) fn clear(&mut self) {
        self.row.clear();
    }

    /// Adds `row`, with `offset` added to each key and its ways multiplied by `factor`.
    #[inline]
    pub(super) fn add(
        &mut self,
        row: &KeyRow,
        offset: u64,
        factor: u64,
        meter: &mut Meter,
    ) -> Result<(), Exhausted> {
        meter.work(1 + row.len())?;
        self.make_room(self.row.len() + row.len())?;
        let KeyRow { keys, ways: sums } = &mut self.row;
        match &mut self.cells {
            Cells::Direct(cells) => {
                for (key, ways) in row.iter() {
                    let cell = &mut cells[(key + offset) as usize];
                    if *cell == 0 {
                        keys.push(key + offset);
                    }
                    *cell += ways * u128::from(factor);
                }
            }
            Cells::Indexed(places) => {
                for (key, ways) in row.iter() {
                    let place = &mut places[(key + offset) as usize];
                    if *place == 0 {
                        keys.push(key + offset);
                        sums.push(0);
                        *place = keys.len() as u32;
                    }
                    sums[*place as usize - 1] += ways * u128::from(factor);
                }
            }
            Cells::Hashed(places) => {
                for (key, ways) in row.iter() {
                    let (key, ways) = (key + offset, ways * u128::from(factor));
                    if let Some(&place) = places.find(hash(key), |&place| keys[place as usize] == key) {
                        sums[place as usize] += ways;
                    } else {
                        places
                            .insert_unique(hash(key), keys.len() as u32, |&place| hash(keys[place as usize]));
                        keys.push(key);
                        sums.push(ways);
                    }
                }
            }
        }
        Ok(())
    }

    /// Claims the memory of so many keys: for the row while it doubles, its index, and the sorting of it.
    #[inline]
    fn make_room(&mut self, keys: usize) -> Result<(), Exhausted> {
        if keys > self.capacity {
            u32::try_from(keys).map_err(|_| Exhausted::Memory)?;
            self.memory.grow((keys - self.capacity) * (3 * KeyRow::BYTES_EACH + 24))?;
            self.capacity = keys;
        }
        Ok(())
    }

    /// The sum, with only the keys that are `wanted`. [`Sums::clear`] must follow before more is added.
    pub(super) fn finish(&mut self, wanted: impl Fn(u64) -> bool) -> &KeyRow {
        let KeyRow { keys, ways } = &mut self.row;
        match &mut self.cells {
            Cells::Direct(cells) => {
                ways.extend(keys.iter().map(|&key| std::mem::take(&mut cells[key as usize])))
            }
            Cells::Indexed(places) => keys.iter().for_each(|&key| places[key as usize] = 0),
            Cells::Hashed(places) => places.clear(),
        }
        let mut kept = 0;
        for place in 0..keys.len() {
            (keys[kept], ways[kept]) = (keys[place], ways[place]);
            kept += usize::from(wanted(keys[place]));
        }
        keys.truncate(kept);
        ways.truncate(kept);
        &self.row
    }
}

/// Folds the two halves of a full product, so that a field at either end of a key reaches every bit.
#[inline]
fn hash(key: u64) -> u64 {
    let product = u128::from(key ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}
