"""What the counts and the draws return."""

from dataclasses import dataclass
from fractions import Fraction

from ._hand import BridgeHand


@dataclass(frozen=True, slots=True)
class Row:
    """A row of a `table`.

    Attributes:
        value: A number, or a pattern such as "4-4-3-2".
        hands: The hands that have it, or in a table of whole deals the deals.
        probability: Their exact share of the table.
    """

    value: int | str
    hands: int
    probability: Fraction

    @property
    def deals(self) -> int:
        """`hands`, by the name that fits a table of whole deals."""
        return self.hands


@dataclass(frozen=True, slots=True)
class Estimate:
    """A probability as a sample shows it.

    Attributes:
        probability: The share of the sample that matches.
        interval: The low and the high end of its 95 % interval.
        deals: The deals of the sample that match.
        of: The size of the sample.
        seed: The seed that gives this sample.
    """

    probability: float
    interval: tuple[float, float]
    deals: int
    of: int
    seed: int


@dataclass(frozen=True, slots=True)
class Deal:
    """The four hands of a whole deal. It prints as in PBN: `N:` and the hands clockwise."""

    north: BridgeHand
    east: BridgeHand
    south: BridgeHand
    west: BridgeHand

    def __str__(self) -> str:
        return "N:" + " ".join(hand._hand.dotted() for hand in (self.north, self.east, self.south, self.west))
