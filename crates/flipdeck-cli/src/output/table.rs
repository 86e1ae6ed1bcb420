//! Aligned columns of text.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Align {
    Left,
    Right,
}

/// The lines for rows of cells, two spaces apart. Columns past the end of `aligns` follow its last.
pub(super) fn lines<R: AsRef<[String]>>(aligns: &[Align], rows: &[R]) -> impl Iterator<Item = String> {
    let width =
        |column: usize| rows.iter().filter_map(|row| Some(row.as_ref().get(column)?.chars().count())).max();
    let widths: Vec<usize> = (0..).map_while(width).collect();
    rows.iter().map(move |row| {
        let cells = row.as_ref().iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
            let padding = " ".repeat(width - cell.chars().count());
            match aligns.get(column).or(aligns.last()) {
                Some(Align::Right) => padding + cell,
                _ => format!("{cell}{padding}"),
            }
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    })
}
