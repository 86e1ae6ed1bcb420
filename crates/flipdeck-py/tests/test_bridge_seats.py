import io
import pickle
from fractions import Fraction

import pytest

from flipdeck import BudgetExceeded, bridge
from test_bridge import known

TOO_LARGE = "losers(north) * hcp(east) > total_points(south) * losers(west)"


@pytest.mark.parametrize("row", known("seats.tsv"), ids=lambda row: row["condition"])
def test_odds(row):
    options = {name: row[name] for name in ("given", "predeal") if row[name] != "-"}
    assert bridge.odds(row["condition"], **options) == Fraction(row["probability"])


def test_a_table_of_deals():
    rows = bridge.table("clubs(north)", predeal=["south SAKQJT98765432", "west HAKQJT98765432"], threads=2)
    assert (rows[13].value, rows[13].deals, rows[13].probability) == (13, 1, Fraction(1, 10400600))


def test_a_seed_deals_what_it_deals_in_the_program(program):
    condition = "hcp(north) + hcp(south) >= 33"
    deals = bridge.deal(condition, count=5000, seed=4)
    dealt = program("bridge", "deal", condition, "--count", 5000, "--seed", 4)
    assert list(map(str, deals)) == [line["deal"] for line in dealt]
    assert all(deal.north.hcp + deal.south.hcp >= 33 for deal in deals)
    assert pickle.loads(pickle.dumps(deals[0])) == deals[0]


def test_a_script_is_a_path_or_an_open_file(tmp_path):
    text = "produce 3 dealer west\naces(east) == 4\n"
    path = tmp_path / "aces.dlr"
    path.write_text(text, encoding="utf-16")
    for script in (path, str(path), io.StringIO(text), io.BytesIO(text.encode())):
        assert bridge.odds(script=script) == bridge.odds("aces == 4")
    assert [len(bridge.deal(script=path)), len(bridge.deal(script=path, count=1))] == [3, 1]
    assert bridge.deal(script=path, pbn=True).count('[Dealer "W"]') == 3
    assert [row.value for row in bridge.table("aces(west)", script=path)] == [0]
    with pytest.warns(UserWarning, match="line 1, column 1: `action` is skipped") as caught:
        bridge.deal(script=io.StringIO("action printall"))
    assert caught[0].filename == __file__


def test_what_is_too_large_can_be_sampled():
    with pytest.raises(BudgetExceeded):
        bridge.odds(TOO_LARGE, memory_limit="20M")
    estimate = bridge.odds(TOO_LARGE, sample=5000)
    assert estimate.interval[0] < estimate.probability == estimate.deals / 5000 < estimate.interval[1]
    assert bridge.odds(TOO_LARGE, sample=5000, seed=estimate.seed) == estimate
    assert estimate.seed.bit_length() > 120


def test_a_slip_in_a_script_is_refused_or_read_as_dealer_reads_it():
    chain = "condition 15 <= hcp(north) <= 17"
    with pytest.raises(ValueError, match=r"`15 <= hcp\(north\) and hcp\(north\) <= 17`; as_dealer=True"):
        bridge.odds(script=io.StringIO(chain))
    assert bridge.odds(script=io.StringIO(chain), as_dealer=True) == 1
    assert len(bridge.table("aces(north)", script=io.StringIO(chain), as_dealer=True)) == 5
    assert len(bridge.deal(script=io.StringIO(chain), as_dealer=True)) == 40


def test_a_script_in_another_encoding():
    script = "hascard(north, A♠)".encode("utf-16-le")
    assert bridge.odds(script=io.BytesIO(script), encoding="utf-16le") == Fraction(1, 4)


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda: bridge.odds(), TypeError, "a condition or a script"),
        (lambda: bridge.odds("1", predeal={"south SA": "x"}), TypeError, "predeal must be a string"),
        (lambda: bridge.odds(script=["hcp(north) > 9"]), TypeError, "a path or an open file"),
        (lambda: bridge.odds(script="absent.dlr"), FileNotFoundError, "absent.dlr"),
        (lambda: bridge.odds(script=io.StringIO("\nfoo")), ValueError, "line 2, column 1: unknown word"),
        (lambda: bridge.odds("1", script=io.StringIO("1")), ValueError, "cannot go with script"),
        (lambda: bridge.odds(script=io.StringIO("produce 3")), ValueError, "no condition"),
        (lambda: bridge.odds("1", as_dealer=True), ValueError, "as_dealer needs script"),
        (lambda: bridge.odds("1", seed=1), ValueError, "seed needs sample"),
        (lambda: bridge.odds("1", sample=0), ValueError, "1 or more"),
        (lambda: bridge.odds("hcp > 9", predeal="south SA"), ValueError, "needs its seat"),
        (lambda: bridge.deal("hcp(east) + hcp(west) > 40"), ValueError, "impossible"),
        (lambda: bridge.deal("hcp(east) > hcp(west)", 10**12, time_limit=0.1), BudgetExceeded, "time"),
    ],
)
def test_refusals(call, kind, message):
    with pytest.raises(kind, match=message):
        call()
