import math
import pickle

import pytest

import flipdeck

ALL_UP = [[1] * 6] * 6


def test_the_treewidth_engine_counts_a_strip():
    strip = "111101010000/011001011101/111101011111"
    assert (
        flipdeck.count(strip, engine="treewidth") == flipdeck.count(strip) == 15119437722345410290982609966577
    )


def test_an_estimate_holds_the_count_and_is_repeated_by_its_seed():
    estimate = flipdeck.estimate(ALL_UP, error=3, seed=1, threads=1)
    low, high = estimate.interval
    assert low < math.log10(532021019260981160516218498580480) < high < low + 2 * math.log10(1.03)
    assert not estimate.exact
    assert str(estimate).startswith("about 5.")
    assert estimate == flipdeck.estimate(ALL_UP, error=3, seed=estimate.seed, threads=2)
    assert pickle.loads(pickle.dumps(estimate)) == estimate


def test_a_lost_deal_has_no_logarithm():
    estimate = flipdeck.estimate("10/00", of="chance")
    assert (estimate.log10, estimate.interval, estimate.exact) == (None, None, True)


def test_a_time_limit_keeps_the_interval_so_far():
    with pytest.raises(flipdeck.BudgetExceeded) as caught:
        flipdeck.estimate([[1] * 8] * 8, of="chance", error=0.0001, time_limit=1.5)
    low, high = caught.value.estimate.interval
    assert low < caught.value.estimate.log10 < high


@pytest.mark.parametrize("options", [{"of": "stranded"}, {"error": 0}, {"error": math.nan}, {"seed": -1}])
def test_bad_options_are_refused(options):
    with pytest.raises(ValueError, match=r"estimated|error|seed"):
        flipdeck.estimate("010", **options)
