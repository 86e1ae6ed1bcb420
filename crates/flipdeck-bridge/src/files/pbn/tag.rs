//! Values that pass from game to game, with `#` and `##`.

use std::mem;

use flipdeck_text::is_space;

use crate::error::Fault;
use crate::files::written_deal::Field;

/// One tag across the games of a file.
#[derive(Default)]
pub(super) struct Tag {
    /// Whether the current game has the tag, whose value is then in `field`.
    pub(super) given: bool,
    pub(super) field: Field,
    /// The last value of an earlier game, for `#`.
    previous: Option<String>,
    /// Whether that value was written with `##`, and so passes to games without the tag.
    passes_on: bool,
}

impl Tag {
    /// Leaves the value of the game that ends in `field`, and says whether it has one.
    pub(super) fn resolve(&mut self, game_line: u64) -> Result<bool, Fault> {
        let given = mem::take(&mut self.given);
        if !given {
            if !self.passes_on {
                return Ok(false);
            }
            self.field.restart(game_line, 1);
        } else {
            self.passes_on = self.field.text.starts_with("##");
        }
        if !given || self.field.text == "#" {
            let cause = "`#` repeats the value of an earlier game, but there is none";
            self.field.text.clone_from(self.previous.as_ref().ok_or_else(|| Fault::new(0, cause))?);
            self.field.wrapped_at = Some(0);
        } else {
            if self.passes_on {
                self.field.text.drain(..2);
                self.field.column += 2;
            }
            self.previous.get_or_insert_default().clone_from(&self.field.text);
        }
        Ok(!matches!(self.field.text.trim_matches(is_space), "" | "?" | "-"))
    }
}
