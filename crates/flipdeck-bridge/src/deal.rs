use std::fmt;

use flipdeck_cards::Suit;

use crate::{BridgeHand, Seat};

/// The lines with which a file of [`Deal::pbn`] games starts.
pub const PBN_HEADER: &str = "% PBN 2.1\r\n% EXPORT\r\n";

/// Which sides are vulnerable. Its name is PBN's word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Vulnerable {
    None,
    NorthSouth,
    EastWest,
    All,
}

impl Vulnerable {
    /// In duplicate bridge, each four boards run through these, starting one further on.
    const CYCLE: [Self; 4] = [Self::None, Self::NorthSouth, Self::EastWest, Self::All];

    const fn name(self) -> &'static str {
        ["None", "NS", "EW", "All"][self as usize]
    }
}

/// The dealer and the vulnerability of all boards. What is not fixed follows the board's number.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BoardRules {
    pub(crate) dealer: Option<Seat>,
    pub(crate) vulnerable: Option<Vulnerable>,
}

/// The 52 cards, shared among the four seats. Prints as in PBN: `N:` and the hands clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Deal {
    pub(crate) hands: [BridgeHand; 4],
}

impl Deal {
    /// The hand of a seat.
    pub fn hand(&self, seat: Seat) -> BridgeHand {
        self.hands[seat as usize]
    }

    /// The deal as a game in PBN export format, with the blank line that ends it. Boards count from 1; the
    /// number gives the dealer and the vulnerability, as in duplicate bridge. Lines end in CR LF, and the
    /// tags that say nothing of a deal that has not been played are empty.
    pub fn pbn(&self, board: u64) -> impl fmt::Display {
        self.pbn_under(BoardRules::default(), board)
    }

    pub(crate) fn pbn_under(&self, rules: BoardRules, board: u64) -> impl fmt::Display + use<'_> {
        let place = (board.wrapping_sub(1) % 16) as usize;
        let dealer = rules.dealer.unwrap_or(Seat::North.after(place));
        let vulnerable = rules.vulnerable.unwrap_or(Vulnerable::CYCLE[(place + place / 4) % 4]);
        fmt::from_fn(move |f| {
            // The export format has these tags in this order, and starts the deal at the dealer.
            f.write_str("[Event \"\"]\r\n[Site \"\"]\r\n[Date \"\"]\r\n")?;
            write!(f, "[Board \"{board}\"]\r\n")?;
            f.write_str("[West \"\"]\r\n[North \"\"]\r\n[East \"\"]\r\n[South \"\"]\r\n")?;
            write!(f, "[Dealer \"{dealer}\"]\r\n[Vulnerable \"{}\"]\r\n", vulnerable.name())?;
            write!(f, "[Deal \"{}\"]\r\n", self.clockwise(dealer))?;
            f.write_str("[Scoring \"\"]\r\n[Declarer \"\"]\r\n[Contract \"\"]\r\n[Result \"\"]\r\n\r\n")
        })
    }

    fn clockwise(&self, first: Seat) -> String {
        // The 69 bytes, and the room that spelling the last holding needs.
        let mut text = [0; 69 + 16];
        text[0] = first.letter() as u8;
        let mut end = 1;
        for step in 0..4 {
            let before = if step == 0 { b':' } else { b' ' };
            for suit in Suit::ALL {
                text[end] = if suit == Suit::Spades { before } else { b'.' };
                end += 1 + self.hand(first.after(step)).named(suit).spell(&mut text[end + 1..]);
            }
        }
        String::from_utf8_lossy(&text[..end]).into_owned()
    }
}

impl fmt::Display for Deal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.clockwise(Seat::North))
    }
}
