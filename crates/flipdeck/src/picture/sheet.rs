//! Several pictures on one page, and how much a page may hold.

use flipdeck_text::{counted, grouped};

use super::Picture;
use super::panel::{Caption, Labels, Panel};
use crate::error::{Error, Result};
use crate::model::{Deal, limits};

const RULES: &str = "Remove a face-up card, and its neighbours flip. Clear the table to win.";

/// A page of numbered pictures, put together one at a time.
#[derive(Debug, Default)]
pub struct Sheet {
    panels: Vec<Panel>,
    titles: Vec<String>,
    keys: Vec<&'static str>,
    labels: Labels,
    load: Load,
    last_number: usize,
}

impl Sheet {
    /// An empty sheet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a picture under the next number, unless that is past a limit.
    pub fn add(&mut self, picture: Picture) -> Result<()> {
        picture.panels.iter().try_for_each(|panel| self.load.add(&panel.deal, 1))?;
        self.last_number += 1;
        let number = self.last_number;
        let caption = picture.brief.map_or_else(|| number.to_string(), |brief| format!("{number}: {brief}"));
        for mut panel in picture.panels {
            if panel.caption == Caption::None {
                panel.caption = Caption::Text(caption.clone());
            }
            self.panels.push(panel);
        }
        self.titles.push(picture.title);
        self.keys.extend(picture.keys);
        self.labels = picture.labels;
        Ok(())
    }

    /// Leaves out the next number, so that the pictures after a missing one keep theirs.
    pub fn skip(&mut self) {
        self.last_number += 1;
    }

    /// The picture of the page.
    pub fn finish(self) -> Picture {
        let Self { panels, mut titles, mut keys, labels, .. } = self;
        keys.sort_unstable();
        keys.dedup();
        let deals = counted(titles.len(), "deal");
        titles.dedup();
        let title = match &titles[..] {
            [board] => format!("{board}: {deals}"),
            _ => deals,
        };
        Picture { title, notes: vec![RULES.to_owned()], brief: None, keys, panels, labels }
    }
}

/// What a picture holds so far.
#[derive(Debug, Default)]
pub(super) struct Load {
    cards: usize,
    edges: usize,
}

impl Load {
    /// Counts so many more copies of a deal, unless that is past a limit.
    pub(super) fn add(&mut self, deal: &Deal, copies: usize) -> Result<()> {
        limits::check("a picture of a deal", deal.len(), limits::PICTURE_CARDS)?;
        let ends: usize = (0..deal.len()).map(|card| deal.board().neighbours(deal.len(), card).count()).sum();
        self.cards = self.cards.saturating_add(deal.len().max(1).saturating_mul(copies));
        self.edges = self.edges.saturating_add((ends / 2).saturating_mul(copies));
        limits::check("a picture of several frames or deals", self.cards, limits::PAGE_CARDS)?;
        if self.edges > limits::PAGE_EDGES {
            let [limit, edges] = [limits::PAGE_EDGES, self.edges].map(grouped);
            return Err(Error::invalid(format!(
                "a picture is limited to {limit} edges in all; this has {edges}"
            )));
        }
        Ok(())
    }
}
