//! Labelled values as bars or points.

use std::error::Error;

use flipdeck_text::{escape, shortened};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

const SIZE: (u32, u32) = (900, 540);
const FONT: &str = "sans-serif";
const INK: RGBColor = RGBColor(0x2b, 0x6c, 0xb0);
/// About the width of a character of a label on an axis, in pixels.
const LABEL_CHARACTER: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Bars,
    /// Points on a logarithmic scale, for values that are all above zero.
    LogPoints,
}

/// Labelled values, ready to be drawn.
pub struct Chart {
    pub(super) title: String,
    pub(super) x_label: String,
    pub(super) y_label: String,
    pub(super) style: Style,
    /// Each value with its label, from left to right.
    pub(super) values: Vec<(String, f64)>,
}

impl Chart {
    /// The text of an SVG file. Its foot names the `source`, such as the command that made it.
    pub fn to_svg(&self, source: &str) -> Result<String, flipdeck::Error> {
        let mut svg = String::new();
        self.draw(&mut svg, source).map_err(|error| flipdeck::Error::Invalid(error.to_string()))?;
        Ok(svg)
    }

    fn draw(&self, svg: &mut String, source: &str) -> Result<(), Box<dyn Error>> {
        let is_log = self.style == Style::LogPoints;
        let heights: Vec<f64> =
            self.values.iter().map(|&(_, value)| if is_log { value.log10() } else { value }).collect();
        let (low, high) =
            heights.iter().fold((0f64, 0f64), |(low, high), &height| (low.min(height), high.max(height)));
        let y_range = if is_log {
            low.floor().min(-1.0)..high + 0.2
        } else {
            0.0..if high > 0.0 { high * 1.05 } else { 1.0 }
        };

        // Short labels are thinned out until they fit. Long ones are names, so all are kept and turned on end.
        let longest = self.values.iter().map(|(label, _)| label.chars().count()).max().unwrap_or(0);
        let crowding = ((longest + 2) * LABEL_CHARACTER * self.values.len()).div_ceil(SIZE.0 as usize - 120);
        let is_turned = crowding > 1 && longest > 4;
        let every = [1, 2, 5, 10, 20, 50]
            .into_iter()
            .find(|&every| is_turned || every >= crowding)
            .unwrap_or(crowding);

        let area = SVGBackend::with_string(svg, SIZE).into_drawing_area();
        area.fill(&WHITE)?;
        let mut chart = ChartBuilder::on(&area)
            .caption(shortened(&self.title, 80), (FONT, 24))
            .margin(16)
            .margin_bottom(30)
            .x_label_area_size(if is_turned { 36 + longest * LABEL_CHARACTER } else { 50 } as u32)
            .y_label_area_size(76)
            .build_cartesian_2d(-0.7..self.values.len() as f64 - 0.3, y_range.clone())?;
        let y_text = |&y: &f64| {
            if is_log { format!("1e{y:.0}") } else { plotters::data::float::pretty_print_float(y, false) }
        };
        chart
            .configure_mesh()
            .disable_x_mesh()
            .x_labels(0)
            .y_labels(if is_log { (1.0 - y_range.start).min(12.0) as usize } else { 10 })
            .y_max_light_lines(0)
            .y_label_formatter(&y_text)
            .label_style((FONT, 16))
            .axis_desc_style((FONT, 18))
            .x_desc(escape(&self.x_label))
            .y_desc(escape(&self.y_label))
            .draw()?;

        let points = || heights.iter().enumerate().map(|(x, &y)| (x as f64, y));
        if is_log {
            chart.draw_series(LineSeries::new(points(), INK))?;
            chart.draw_series(points().map(|point| Circle::new(point, 2, INK.filled())))?;
        } else {
            chart.draw_series(
                points().map(|(x, y)| Rectangle::new([(x - 0.42, 0.0), (x + 0.42, y)], INK.filled())),
            )?;
        }
        for (index, (label, _)) in self.values.iter().enumerate() {
            if label.parse().unwrap_or(index).is_multiple_of(every) {
                let (x, y) = chart.backend_coord(&(index as f64, y_range.start));
                let style = match TextStyle::from((FONT, 16)) {
                    style if is_turned => {
                        style.transform(FontTransform::Rotate270).pos(Pos::new(HPos::Right, VPos::Center))
                    }
                    style => style.pos(Pos::new(HPos::Center, VPos::Top)),
                };
                area.draw_text(&escape(label), &style, (x, y + 7))?;
            }
        }
        let footer = TextStyle::from((FONT, 13)).color(&RGBColor(0x70, 0x70, 0x70));
        area.draw_text(&shortened(source, 1000), &footer, (16, SIZE.1 as i32 - 20))?;
        Ok(area.present()?)
    }
}
