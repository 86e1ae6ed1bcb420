//! Sets the title, the notes, the panels and the legend on a page.
//!
//! The page has paper of its own, so that it reads the same on a light background and on a dark one.

use std::fmt::Write;
use std::rc::Rc;

use super::Picture;
use super::art::{self, FAINT_INK, INK, Key, PAPER, SYMBOLS};
use super::layout::{Layout, Point};
use super::panel::Panel;
use super::text::{self, LABEL_SIZE, xml};

const MARGIN: f64 = 18.0;
const TITLE_SIZE: f64 = 16.0;
const TEXT_SIZE: f64 = 12.0;
const CAPTION_SIZE: f64 = 14.0;
const LINE: f64 = 17.0;
/// Notes are wrapped to the width of the panels, within these bounds.
const TEXT_WIDTHS: [f64; 2] = [330.0, 900.0];
/// The space round a panel that has a frame, and between two frames.
const PADDING: f64 = 10.0;
/// The width over the height that several panels aim for.
const ASPECT: f64 = 1.0;

pub(super) fn draw(picture: &Picture) -> String {
    let grid = Grid::new(picture);
    let least = if picture.notes.is_empty() { 190.0 } else { TEXT_WIDTHS[0] };
    let width = grid.size().x.max(least).max(text::bold_width(&picture.title, TITLE_SIZE));
    let mut page = Page { body: String::new(), width, y: MARGIN };
    page.write_heading(picture);
    page.write_panels(picture, &grid);
    page.write_legend(&Key::needed_by(&picture.panels));

    let (width, height) = ((page.width + 2.0 * MARGIN).ceil(), (page.y + MARGIN).ceil());
    let (title, description, body) =
        (xml(&picture.title), xml(&Vec::from_iter(picture.paragraphs()).join(" ")), page.body);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif" font-size="{LABEL_SIZE}" fill="{INK}">
<title>{title}</title>
<desc>{description}</desc>
{SYMBOLS}<rect width="{width}" height="{height}" rx="8" fill="{PAPER}"/>
{body}</svg>
"#
    )
}

/// The panels, in cells of one size.
struct Grid {
    layouts: Vec<Rc<Layout>>,
    cell: Point,
    /// From the top of a cell to its cards. It is zero for a panel that needs no caption and no frame.
    caption_height: f64,
    columns: usize,
}

impl Grid {
    fn new(picture: &Picture) -> Self {
        let (panels, mut layouts) = (&picture.panels, Vec::<Rc<Layout>>::new());
        let are_alike =
            |a: &Panel, b: &Panel| a.deal.board() == b.deal.board() && a.deal.len() == b.deal.len();
        for run in panels.chunk_by(are_alike) {
            let layout = Rc::new(Layout::new(run, &picture.labels));
            layouts.extend(run.iter().map(|_| Rc::clone(&layout)));
        }
        let mut cell = layouts.iter().fold(Point::default(), |cell, layout| cell.max(layout.size()));
        let captions = panels.iter().filter_map(|panel| panel.caption(&picture.labels));
        let widest = captions.map(|caption| text::bold_width(&caption, CAPTION_SIZE)).reduce(f64::max);
        let caption_height = if widest.is_some() { PADDING + LINE } else { 0.0 };
        if let Some(widest) = widest {
            cell = Point { x: cell.x.max(widest) + 2.0 * PADDING, y: cell.y + caption_height + PADDING };
        }
        let count = panels.len().max(1);
        let ideal = (ASPECT * count as f64 * cell.y / cell.x.max(1.0)).sqrt();
        // A last line that is full looks better than the best proportions.
        let misfit = |&columns: &usize| {
            (columns as f64 - ideal).abs() + if count.is_multiple_of(columns) { 0.0 } else { 0.6 }
        };
        let columns = (1..=count).min_by(|a, b| misfit(a).total_cmp(&misfit(b))).unwrap_or(1);
        Self { layouts, cell, caption_height, columns }
    }

    fn corner(&self, index: usize) -> Point {
        let (column, row) = ((index % self.columns) as f64, (index / self.columns) as f64);
        Point { x: column * (self.cell.x + PADDING), y: row * (self.cell.y + PADDING) }
    }

    fn size(&self) -> Point {
        self.corner(self.layouts.len().max(1).next_multiple_of(self.columns) - 1) + self.cell
    }
}

/// Is written from the top down. Writing to a string cannot fail.
struct Page {
    body: String,
    /// Between the margins.
    width: f64,
    y: f64,
}

impl Page {
    fn write_heading(&mut self, picture: &Picture) {
        self.y += TITLE_SIZE;
        let (y, title) = (self.y - 2.0, xml(&picture.title));
        _ = writeln!(
            self.body,
            r#"<text x="{MARGIN}" y="{y}" font-size="{TITLE_SIZE}" font-weight="bold">{title}</text>"#
        );
        let room = self.width.min(TEXT_WIDTHS[1]);
        for line in picture.paragraphs().flat_map(|note| text::wrap(note, TEXT_SIZE, room)) {
            self.width = self.width.max(text::width(&line, TEXT_SIZE));
            self.y += LINE;
            self.write_text(MARGIN, self.y, &line);
        }
        self.y += 12.0;
    }

    fn write_text(&mut self, x: f64, y: f64, words: &str) {
        let words = xml(words);
        _ = writeln!(
            self.body,
            r#"<text x="{x:.0}" y="{y:.0}" font-size="{TEXT_SIZE}" fill="{FAINT_INK}">{words}</text>"#
        );
    }

    fn write_panels(&mut self, picture: &Picture, grid: &Grid) {
        let origin = Point { x: MARGIN + (self.width - grid.size().x) / 2.0, y: self.y };
        for (index, (panel, layout)) in picture.panels.iter().zip(&grid.layouts).enumerate() {
            let corner = origin + grid.corner(index);
            if let Some(caption) = panel.caption(&picture.labels) {
                let (Point { x, y }, Point { x: width, y: height }) = (corner, grid.cell);
                _ = writeln!(
                    self.body,
                    r##"<rect x="{x:.0}" y="{y:.0}" width="{width:.0}" height="{height:.0}" rx="6" fill="none" stroke="#bbb"/><text x="{:.0}" y="{:.0}" font-size="{CAPTION_SIZE}" font-weight="bold">{}</text>"##,
                    x + PADDING,
                    y + PADDING + 11.0,
                    xml(&caption)
                );
            }
            let Point { x, y } =
                corner + Point { x: (grid.cell.x - layout.size().x) / 2.0, y: grid.caption_height };
            let number = index + 1;
            _ = writeln!(
                self.body,
                r#"<g data-frame="{number}" transform="translate({x:.0} {y:.0})" text-anchor="middle">"#
            );
            art::draw_panel(panel, layout, &picture.labels, &mut self.body);
            self.body.push_str("</g>\n");
        }
        self.y += grid.size().y;
    }

    fn write_legend(&mut self, keys: &[Key]) {
        const ICON: f64 = 24.0;
        let mut x = 0.0;
        self.y += 20.0;
        for key in keys {
            let width = ICON + text::width(key.meaning(), TEXT_SIZE);
            if x > 0.0 && x + width > self.width {
                (x, self.y) = (0.0, self.y + 25.0);
            }
            _ = write!(self.body, r#"<g transform="translate({:.0} {:.0})">"#, MARGIN + x + 9.0, self.y);
            key.draw(&mut self.body);
            self.body.push_str("</g>");
            self.write_text(MARGIN + x + ICON, self.y + 4.0, key.meaning());
            x += width + 14.0;
        }
        self.y += 8.0;
    }
}
