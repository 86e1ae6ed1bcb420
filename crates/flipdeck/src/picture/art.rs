//! How cards and their marks look.
//!
//! Whatever a colour shows, a shape or a lightness shows too. Suits and marks are paths, since a font may lack them. There
//! is no style sheet, which would leak into a page that holds the picture inline.

use std::fmt::Write;

use flipdeck_cards::Card;

use super::layout::{Layout, Point};
use super::panel::{Labels, Panel, Place, Sign};
use super::text::{self, LABEL_SIZE, xml};
use crate::model::Face;

pub(super) const PAPER: &str = "#f7f5f0";
pub(super) const INK: &str = "#1c1c1c";
pub(super) const FAINT_INK: &str = "#555";
const LINK: &str = "#767676";
const RED: &str = "#c1121f";
const WARNING: &str = "#c24e00";

const NOTE_SIZE: f64 = 11.0;
/// The baselines, below the middle of a card.
const LABEL_LINE: f64 = 45.0;
const NOTE_LINE: f64 = 59.0;

/// Each is drawn round the origin. A card is 44 by 60.
pub(super) const SYMBOLS: &str = r##"<defs>
<rect id="fd-up" x="-22" y="-30" width="44" height="60" rx="5" fill="#fff" stroke="#1c1c1c" stroke-width="1.2"/>
<g id="fd-down"><rect x="-22" y="-30" width="44" height="60" rx="5" fill="#1f3f77" stroke="#1c1c1c" stroke-width="1.2"/><path d="M-16-16l8-8M-16-8l16-16M-16 0l24-24M-16 8l32-32M-16 16l32-32M-16 24l32-32M-8 24l24-24M0 24l16-16M8 24l8-8M16-16l-8-8M16-8l-16-16M16 0l-24-24M16 8l-32-32M16 16l-32-32M16 24l-32-32M8 24l-24-24M0 24l-16-16M-8 24l-8-8" stroke="#7f9bcb" stroke-width=".7"/><rect x="-16.5" y="-24.5" width="33" height="49" rx="1" fill="none" stroke="#dfe8f7"/></g>
<circle id="fd-hole" r="2" fill="#aaa"/>
<rect id="fd-gone" x="-22" y="-30" width="44" height="60" rx="5" fill="none" stroke="#aaa" stroke-dasharray="3 4"/>
<path id="fd-S" d="M0-10C3-5 9-2 9 2.5C9 7 3 8 1 4C1 7 2 9 4 10H-4C-2 9-1 7-1 4C-3 8-9 7-9 2.5C-9-2-3-5 0-10Z"/>
<path id="fd-H" d="M0 10C-3 5-9.5 1-9.5-4C-9.5-10-1.5-11 0-5C1.5-11 9.5-10 9.5-4C9.5 1 3 5 0 10Z"/>
<path id="fd-D" d="M0-10.5Q3.5-4.5 8 0Q3.5 4.5 0 10.5Q-3.5 4.5-8 0Q-3.5-4.5 0-10.5Z"/>
<g id="fd-C"><circle cy="-5.5" r="4.5"/><circle cx="-5.2" cy="2" r="4.5"/><circle cx="5.2" cy="2" r="4.5"/><path d="M-2-2H2L1 3Q1 8 4 10H-4Q-1 8-1 3Z"/></g>
<path id="fd-star" d="M0-12L3-4L11.5-3.7L4.8 1.6L7 9.7L0 5L-7 9.7L-4.8 1.6L-11.5-3.7L-3-4Z" fill="#1c1c1c"/>
<circle id="fd-turn" cy="5" r="15" fill="#ffd75e" stroke="#1c1c1c" stroke-width="1.2"/>
<rect id="fd-long-turn" x="-20" y="-7" width="40" height="24" rx="9" fill="#ffd75e" stroke="#1c1c1c" stroke-width="1.2"/>
<g id="fd-safe"><circle r="10" fill="#0067a5" stroke="#fff" stroke-width="1.5"/><path d="M-5 0l3.5 4l6.5-8" fill="none" stroke="#fff" stroke-width="2.4"/></g>
<g id="fd-loses"><rect x="-8.5" y="-8.5" width="17" height="17" fill="#fff" stroke="#c24e00" stroke-width="2"/><path d="M-4.5-4.5l9 9m0-9l-9 9" stroke="#c24e00" stroke-width="2.4"/></g>
<g id="fd-unknown"><circle r="9" fill="#fff" stroke="#555" stroke-width="1.5"/><text y="4.5" font-size="13" font-weight="bold" text-anchor="middle" fill="#1c1c1c">?</text></g>
<rect id="fd-lost" x="-25.5" y="-33.5" width="51" height="67" rx="8" fill="none" stroke="#c24e00" stroke-width="3.5"/>
<path id="fd-square" d="M0-6L6 0L0 6L-6 0Z" fill="#c24e00"/>
</defs>
"##;

// Writing to a string cannot fail, here and below.
fn symbol(name: &str, attributes: &str, svg: &mut String) {
    _ = write!(svg, r##"<use xlink:href="#fd-{name}"{attributes}/>"##);
}

pub(super) fn draw_panel(panel: &Panel, layout: &Layout, labels: &Labels, svg: &mut String) {
    let is_there = |position| panel.deal.face(position) != Face::Removed;
    let links = layout.links().filter(|link| link.ends.into_iter().all(is_there));
    let links: String = links.map(|link| link.path.as_str()).collect();
    if !links.is_empty() {
        _ = writeln!(
            svg,
            r#"<path data-links="" d="{links}" fill="none" stroke="{LINK}" stroke-width="2"/>"#
        );
    }
    for square in &panel.squares {
        draw_square(*square, layout, svg);
    }
    let has_lines = layout.crosses_labels() || !panel.squares.is_empty();
    for (position, place) in panel.places.iter().enumerate() {
        let (face, Point { x, y }) = (panel.deal.face(position), layout.centre(position));
        // A player does not see what a face-down card is.
        let card = panel.deal.name(position).filter(|_| face == Face::Up);
        _ = write!(svg, r#"<g data-position="{position}" data-face="{}""#, face_name(face));
        card.inspect(|card| _ = write!(svg, r#" data-card="{card}""#));
        place.turn.inspect(|turn| _ = write!(svg, r#" data-turn="{turn}""#));
        place.sign.inspect(|sign| _ = write!(svg, r#" data-mark="{}""#, sign.name()));
        _ = write!(svg, r#" transform="translate({x:.0} {y:.0})">"#);
        if let Some(name) = labels.given(&panel.deal, position) {
            _ = write!(svg, "<title>{}</title>", xml(&text::shortened(&name, 1000)));
        }
        draw_face(face, card, place, svg);
        draw_marks(place, svg);
        if face != Face::Removed {
            draw_words(&labels.of(&panel.deal, position), place.note.as_deref(), has_lines, svg);
        }
        svg.push_str("</g>\n");
    }
}

fn face_name(face: Face) -> &'static str {
    match face {
        Face::Up => "up",
        Face::Down => "down",
        Face::Removed => "removed",
    }
}

fn draw_square(square: [usize; 4], layout: &Layout, svg: &mut String) {
    let sides: String = (0..4).map(|side| layout.path(square[side], square[(side + 1) % 4])).collect();
    let [a, b, c, d] = square;
    _ = write!(
        svg,
        r#"<g data-square="{a} {b} {c} {d}"><path d="{sides}" fill="none" stroke="{WARNING}" stroke-width="5"/>"#
    );
    if let Some(Point { x, y }) = layout.middle(square) {
        symbol("square", &format!(r#" x="{x:.0}" y="{y:.0}""#), svg);
    }
    svg.push_str("</g>\n");
}

fn draw_face(face: Face, card: Option<Card>, place: &Place, svg: &mut String) {
    let gap = if place.is_vacated { "gone" } else { "hole" };
    symbol(if face == Face::Removed { gap } else { face_name(face) }, "", svg);
    match card {
        Some(card) => {
            let (ink, suit) = (if card.suit().is_red() { RED } else { INK }, card.suit().to_string());
            let rank = card.rank().to_string();
            let beside_rank = if rank.len() > 1 { 7 } else { 0 };
            _ = write!(
                svg,
                r#"<g fill="{ink}"><text x="-18" y="-15" font-size="13" font-weight="bold" text-anchor="start">{rank}</text>"#
            );
            symbol(&suit, &format!(r#" transform="translate({beside_rank} -20)scale(.5)""#), svg);
            if place.turn.is_none() {
                symbol(&suit, r#" transform="translate(0 8)scale(1.3)""#, svg);
            }
            svg.push_str("</g>");
        }
        None if face == Face::Up && place.turn.is_none() => symbol("star", "", svg),
        None => {}
    }
}

fn draw_marks(place: &Place, svg: &mut String) {
    if let Some(turn) = place.turn {
        let (badge, size) = if turn < 100 { ("turn", 16) } else { ("long-turn", 13) };
        symbol(badge, "", svg);
        _ = write!(
            svg,
            r#"<text y="{}" font-size="{size}" font-weight="bold">{turn}</text>"#,
            5 + size * 3 / 8
        );
    }
    match place.sign {
        Some(Sign::Lost) => symbol("lost", "", svg),
        Some(sign) => symbol(sign.name(), r#" x="21" y="-29""#, svg),
        None => {}
    }
}

/// Where lines may run behind the words, these get a patch of paper.
fn draw_words(label: &str, note: Option<&str>, has_lines: bool, svg: &mut String) {
    let patch = |width: f64, line: f64, svg: &mut String| {
        if has_lines {
            let (x, y) = (-width / 2.0, line - 10.0);
            _ = write!(svg, r#"<rect x="{x:.0}" y="{y}" width="{width:.0}" height="13" fill="{PAPER}"/>"#);
        }
    };
    patch(text::width(label, LABEL_SIZE), LABEL_LINE, svg);
    _ = write!(svg, r#"<text y="{LABEL_LINE}">{}</text>"#, xml(label));
    if let Some(note) = note {
        patch(text::bold_width(note, NOTE_SIZE), NOTE_LINE, svg);
        _ = write!(svg, r#"<text y="{NOTE_LINE}" font-weight="bold">{}</text>"#, xml(note));
    }
}

/// An entry of the legend.
#[derive(Clone, Copy)]
pub(super) enum Key {
    Face(Face),
    Turn,
    Sign(Sign),
    Square,
    Wrap,
}

impl Key {
    /// Those that some panels need.
    pub(super) fn needed_by(panels: &[Panel]) -> Vec<Self> {
        let places = || panels.iter().flat_map(|panel| &panel.places);
        let wraps = |panel: &Panel| {
            panel
                .deal
                .board()
                .lattice(panel.deal.len())
                .is_some_and(|lattice| lattice.rows() > 1 && lattice.wraps_sideways())
        };
        let mut keys = vec![Self::Face(Face::Up), Self::Face(Face::Down)];
        keys.extend(places().any(|place| place.turn.is_some()).then_some(Self::Turn));
        let signs = [Sign::Safe, Sign::Loses, Sign::Unknown, Sign::Lost].into_iter();
        keys.extend(signs.filter(|&sign| places().any(|place| place.sign == Some(sign))).map(Self::Sign));
        keys.extend(panels.iter().any(|panel| !panel.squares.is_empty()).then_some(Self::Square));
        keys.extend(panels.iter().any(wraps).then_some(Self::Wrap));
        keys
    }

    pub(super) fn meaning(self) -> &'static str {
        match self {
            Self::Face(Face::Up) => "face up",
            Self::Face(_) => "face down",
            Self::Turn => "turn",
            Self::Sign(Sign::Safe) => "safe move",
            Self::Sign(Sign::Loses) => "losing move",
            Self::Sign(Sign::Unknown) => "not known",
            Self::Sign(Sign::Lost) => "cannot be cleared",
            Self::Square => "a square of the proof",
            Self::Wrap => "touches the opposite side",
        }
    }

    /// About 18 across, round the origin.
    pub(super) fn draw(self, svg: &mut String) {
        match self {
            Self::Face(face) => symbol(face_name(face), r#" transform="scale(.33)""#, svg),
            Self::Turn => symbol("turn", r#" transform="translate(0 -3)scale(.55)""#, svg),
            Self::Sign(Sign::Lost) => {
                _ = write!(
                    svg,
                    r#"<rect x="-7" y="-9" width="14" height="18" rx="3" fill="none" stroke="{WARNING}" stroke-width="3"/>"#
                )
            }
            Self::Sign(sign) => symbol(sign.name(), r#" transform="scale(.85)""#, svg),
            Self::Square => {
                _ = write!(
                    svg,
                    r#"<path d="M-8-8H8V8H-8Z" fill="none" stroke="{WARNING}" stroke-width="2"/>"#
                );
                symbol("square", r#" transform="scale(.7)""#, svg);
            }
            Self::Wrap => {
                _ = write!(
                    svg,
                    r#"<path d="M-7 0H7m-5-5l5 5l-5 5" fill="none" stroke="{LINK}" stroke-width="2"/>"#
                )
            }
        }
    }
}
