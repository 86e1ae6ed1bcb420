//! Tells a header that names no wanted column from a line that is merely bad.
//!
//! The rows below such a header may look like entries and be something else: an index and some bits, or the suits of
//! a hand in another order. So none of them is answered.

use crate::is_space;

/// Whether the line numbers its columns, as in `,0,1` or `1 2 3`. pandas and R do that to columns without names.
pub(crate) fn numbers_columns(line: &str) -> bool {
    let has_index = line.starts_with([',', ';']) || line.starts_with("\"\",");
    let cells = line.split([',', ';', '\t', ' ', '"']).filter(|cell| !cell.is_empty());
    let Ok(numbers) = cells.map(str::parse).collect::<Result<Vec<u32>, _>>() else { return false };
    let counts_up = numbers.is_sorted_by(|a, b| a.checked_add(1) == Some(*b));
    let fewest = if has_index { 2 } else { 3 };
    counts_up && numbers.len() >= fewest && numbers[0] <= 1
}

/// Whether `title`, which is no entry, has a cell for each of `row`.
pub(crate) fn could_head(title: &str, row: &str, is_entry: &dyn Fn(&str) -> bool) -> bool {
    if title.starts_with(['[', '(']) {
        return false;
    }
    let matches_at = |delimiter| matches_width(title.split(delimiter).count(), row.split(delimiter).count());
    if [',', ';', '\t'].into_iter().any(matches_at) {
        return true;
    }
    // Entries have spaces too, and one with a slip in it must cost only itself.
    let is_label = |word: &str| word.starts_with(char::is_alphabetic) && !is_entry(word);
    let has_labels = numbers_columns(title) || words(title).all(|word| is_label(word.trim_matches('"')));
    has_labels && matches_width(words(title).count(), words(row).count())
}

/// A column of row names may have no title.
fn matches_width(titles: usize, cells: usize) -> bool {
    titles > 1 && (cells == titles || cells == titles + 1)
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_space).filter(|word| !word.is_empty())
}
