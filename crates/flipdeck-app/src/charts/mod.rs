//! Charts of statistics, as SVG.

mod drawing;
mod subjects;

pub use drawing::Chart;
pub use subjects::SampleFigures;
