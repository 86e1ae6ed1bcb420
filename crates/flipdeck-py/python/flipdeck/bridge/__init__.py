"""Bridge hands: their measures, the files they come in, and exact odds.

>>> from flipdeck import bridge
>>> hand = bridge.BridgeHand.parse("AK32.QJT4.9654.3")
>>> hand.hcp, hand.ltc
(10, 7)
>>> bridge.odds("hcp == 37")
Fraction(1, 158753389900)
"""

from .. import _common
from ._files import Record, read
from ._hand import BridgeHand, Card, Rank, Suit
from ._odds import deal, odds, table
from ._results import Deal, Estimate, Row

_common.publish(__name__, BridgeHand, Card, Deal, Estimate, Rank, Record, Row, Suit)

__all__ = [
    "BridgeHand",
    "Card",
    "Deal",
    "Estimate",
    "Rank",
    "Record",
    "Row",
    "Suit",
    "deal",
    "odds",
    "read",
    "table",
]
