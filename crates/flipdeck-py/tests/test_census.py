import copy
import dataclasses
import json
import math
import pickle

import pytest

import flipdeck
import model


@pytest.mark.parametrize(("board", "cards", "edges"), model.BOARDS, ids=str)
def test_a_census_against_the_rules(board, cards, edges):
    counts = {deal: len(model.orders(deal, edges)) for deal in model.deals(cards)}
    chances = {deal: model.chance(deal, edges) for deal, count in counts.items() if count}

    summary = flipdeck.census(cards=cards, board=board, orders=True, chance=True)
    assert (summary.deals, summary.winnable) == (len(counts), len(chances))
    assert (summary.orders_total, summary.orders_max) == (math.factorial(cards), max(counts.values()))
    by_face_up = [sum(deal.count("1") == up for deal in chances) for up in range(cards + 1)]
    assert summary.winnable_by_face_up == by_face_up
    assert summary.chance_mean == pytest.approx(sum(chances.values()) / len(chances), rel=1e-11)
    assert summary.hardest.deal.replace("/", "") == min(chances, key=chances.get)

    records = list(flipdeck.census(cards, board=board, orders=True, chance=True, each=True))
    assert [(record.deal.replace("/", ""), record.orders) for record in records] == list(counts.items())
    assert [record.chance for record in records if record.winnable] == pytest.approx(list(chances.values()))


def test_what_was_not_asked_for_is_none():
    summary = flipdeck.census(board="grid:2x2")
    assert (summary.winnable, summary.orders_total, summary.histogram, summary.hardest) == (
        7,
        None,
        None,
        None,
    )
    assert next(flipdeck.census(board="grid:2x2", each=True)) == flipdeck.Record(
        "00/00", False, None, None, "grid:2x2"
    )


def test_records_are_lazy_and_filtered():
    assert next(flipdeck.census(64, each=True, only="winnable")).deal == "0" * 63 + "1"
    assert len(list(flipdeck.census(board="grid:4x4", each=True, only="lost-despite-parity"))) == 16


def as_json(value):
    """Integers as strings, since the program writes only the big ones that way."""
    if isinstance(value, dict):
        return {key: as_json(item) for key, item in value.items()}
    if isinstance(value, list):
        return [as_json(item) for item in value]
    return str(value) if type(value) is int else value


# The program leaves these keys out where they do not apply, and Python has `None` for them.
OPTIONAL = {"lost_despite_parity", "face_up", "block_rule", "squares", "error_log2"}
OPTIONAL |= {"orders_min", "orders_min_deal", "orders_max_deal"}
OPTIONAL |= {"orders_odd", "odd_share", "hardest", "shape"}
OPTIONAL |= {"chance_mean", "chance_interval", "chance_quantiles", "orders_quantiles"}


def those_that_apply(fields):
    return {key: value for key, value in fields if key not in OPTIONAL or value is not None}


RESULTS = [
    (lambda: flipdeck.analyze("0110/0010"), "analyze 0110/0010"),
    (lambda: flipdeck.census(9, chance=True, shard="1/3"), "census --cards 9 --chance --shard 1/3"),
    (lambda: flipdeck.stats(52), "stats --cards 52"),
    (lambda: flipdeck.stats(31, odd=True, hardest=True), "stats --cards 31 --odd --hardest"),
    (
        lambda: flipdeck.census(20, sample=200, seed=3, orders=True, chance=True),
        "census --cards 20 --sample 200 --seed 3 --orders --chance",
    ),
    (
        lambda: flipdeck.census(board="grid:5x5", sample=50, seed=3, max_islands=30),
        "census --board grid:5x5 --sample 50 --seed 3 --max-islands 30",
    ),
]


@pytest.mark.parametrize(("make", "command"), RESULTS, ids=[command for _, command in RESULTS])
def test_results_are_values_with_the_programs_keys(program, make, command):
    result, (expected,) = make(), program(*command.split())
    found = dataclasses.asdict(result, dict_factory=those_that_apply)
    assert {key for key in set(expected) - set(found) if expected[key] is not None} <= {
        "checksum",
        "chance_sum",
        "format",
    }
    assert as_json(found) == as_json({key: expected[key] for key in found})
    assert result == make() == copy.deepcopy(result) == pickle.loads(pickle.dumps(result))


def test_counts_are_integers():
    assert flipdeck.stats(128).orders_total == math.factorial(128)
    assert flipdeck.stats(3).winnable_by_face_up == [0, 3, 0, 1]
    assert flipdeck.census(3).histogram == [0, 2, 2]


def test_a_sample_holds_its_fresh_seed():
    sample = flipdeck.census(100, sample=500)
    assert flipdeck.census(100, sample=500, seed=sample.seed) == sample
    assert sample.interval[0] < sample.winnable / 500 < sample.interval[1]


def test_shards_merge_from_values_and_files(tmp_path, program):
    shards = [flipdeck.census(12, chance=True, shard=f"{part}/3") for part in range(3)]
    paths = [tmp_path / f"{part}.json" for part in range(3)]
    for shard, path in zip(shards, paths, strict=True):
        path.write_text(shard.to_json(), encoding="utf-16")
    whole = flipdeck.census(12, chance=True)
    assert flipdeck.merge([shards[2], paths[0], str(paths[1])]) == whole
    assert program("merge", *paths) == [json.loads(whole.to_json())]

    with pytest.raises(ValueError, match="missing 1 of 3 parts: 1/3"):
        flipdeck.merge(shards[::2])
    with pytest.raises(ValueError, match=r"part 0/3 is repeated: in item 0 and in .*0\.json"):
        flipdeck.merge([*shards, paths[0]])
    with pytest.raises(FileNotFoundError):
        flipdeck.merge([tmp_path / "absent"])
    with pytest.raises(TypeError):
        flipdeck.merge([0])
    paths[1].write_text(shards[1].to_json().replace('"cards":12', '"cards":13'))
    with pytest.raises(ValueError, match=r"1\.json: the file is damaged"):
        flipdeck.merge(paths)


def test_a_checkpoint_resumes_and_a_foreign_one_is_kept(tmp_path):
    path = tmp_path / "saved"
    with pytest.raises(flipdeck.BudgetExceeded):
        flipdeck.census(20, checkpoint=path, time_limit=0)
    saved = path.read_bytes()
    with pytest.raises(ValueError, match="saved: this checkpoint belongs to a census of 20 cards"):
        flipdeck.census(21, checkpoint=path)
    assert path.read_bytes() == saved
    assert flipdeck.census(20, checkpoint=str(path)) == flipdeck.census(20)
    with pytest.raises(FileNotFoundError, match="saved"):
        flipdeck.census(20, checkpoint=tmp_path / "absent" / "saved")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "a row needs a number of cards"),
        ({"cards": 65}, "limited to 64 cards"),
        ({"cards": -1}, "cards cannot be negative"),
        ({"cards": 3, "shard": "3/3"}, "the last is 2/3"),
        ({"cards": 3, "only": "lost"}, "only needs each"),
        ({"cards": 3, "each": True, "only": "won"}, "`won` is not winnable"),
        ({"cards": 3, "each": True, "checkpoint": "unused"}, "checkpoint cannot go with each"),
        ({"cards": 3, "seed": 0}, "seed needs sample"),
        ({"cards": 3, "sample": 5, "shard": "0/2"}, "shard cannot go with sample"),
        ({"cards": 3, "sample": 0}, "a sample is limited"),
        ({"cards": 129, "sample": 1, "chance": True}, "limited to 128 cards"),
    ],
    ids=str,
)
def test_bad_options(options, message):
    with pytest.raises(ValueError, match=message):
        flipdeck.census(**options)


def test_format_2_merges_to_the_whole_and_not_with_format_1():
    shards = [flipdeck.census(25, shard=f"{part}/3") for part in range(3)]
    assert [shard.format for shard in shards] == [2, 2, 2]
    assert flipdeck.merge(shards) == flipdeck.census(25, shard_format=1)
    with pytest.raises(ValueError, match="item 2 is from a census in shard format 1"):
        flipdeck.merge([*shards[:2], flipdeck.census(25, shard="2/3", shard_format=1)])
    with pytest.raises(ValueError, match="not a shard format"):
        flipdeck.census(25, shard_format=3)


def test_a_sample_has_the_programs_quantiles_and_deals(program):
    options = {"sample": 50, "seed": 4, "orders": True, "chance": True}
    flags = ["census", "--cards", 30, "--sample", 50, "--seed", 4, "--orders", "--chance"]
    sample, (printed,) = flipdeck.census(30, **options), program(*flags)
    assert (sample.chance_quantiles, sample.chance_interval) == (
        printed["chance_quantiles"],
        printed["chance_interval"],
    )
    assert sample.orders_quantiles == {key: int(count) for key, count in printed["orders_quantiles"].items()}
    drawn = [
        (deal.deal, deal.winnable, str(deal.orders)) for deal in flipdeck.census(30, each=True, **options)
    ]
    assert drawn == [(deal["deal"], deal["winnable"], deal["orders"]) for deal in program(*flags, "--each")]


def test_a_sample_out_of_time_hands_over_what_it_drew():
    with pytest.raises(flipdeck.BudgetExceeded) as caught:
        flipdeck.census(20, sample=10**12, seed=1, time_limit=0.3)
    assert caught.value.sample == flipdeck.census(20, sample=caught.value.sample.sampled, seed=1)


def test_the_winnable_deals_of_large_boards_and_shapes():
    summary = flipdeck.census(board="torus:8x8")
    assert (summary.engine, summary.winnable, summary.lost_despite_parity) == ("structure", 2**63 - 1, 1)
    large = flipdeck.census(600, board="ring")
    assert (large.winnable, large.winnable_by_face_up) == (2**599 - 1, None)
    assert pickle.loads(pickle.dumps(large)) == large == flipdeck.merge(large)
    shape = flipdeck.census(shape="1111./11111")
    assert (shape.cards, shape.shape, shape.lost_despite_parity) == (9, "1111./11111", 8)
    with pytest.raises(flipdeck.BudgetExceeded) as stopped:
        flipdeck.census(board="torus:8x8", time_limit=0)
    assert stopped.value.bounds == flipdeck.Bounds(1, 2**63)


def test_many_boards_go_with_records_families_and_samples():
    boards = ["C~", "Cs", "grid:2x4"]
    families = list(flipdeck.census(boards=boards, families=True))
    assert sorted(family.rule for family in families) == ["first-card", "last-card", "squares"]
    lost = list(flipdeck.census(boards=boards, each=True, only="lost-despite-parity"))
    assert len(lost) == sum(family.deals for family in families) == 6
    assert not any(flipdeck.solve(record.deal, board=record.board) for record in lost)
    samples = list(flipdeck.census(boards=boards, sample=100, seed=1))
    assert samples[2] == flipdeck.census(board="grid:2x4", sample=100, seed=1)


def test_the_deals_with_the_fewest_and_the_most_orders() -> None:
    summary = flipdeck.census(board="torus:3x3", orders=True)
    assert summary.engine == "structure"
    assert summary.orders_min_deal is not None
    assert summary.orders_max_deal is not None
    assert flipdeck.count(summary.orders_min_deal) == summary.orders_min == 480
    assert flipdeck.count(summary.orders_max_deal) == summary.orders_max == 8064
    assert flipdeck.census(9).orders_min is None
