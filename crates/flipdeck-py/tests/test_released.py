"""Holds the package to the signatures and answers of the release, as docs/compatibility.md describes.

Run as a script with the released package installed, this records them again.
"""

import dataclasses
import enum
import inspect
import json
import pkgutil
from collections.abc import Iterator
from inspect import Parameter
from pathlib import Path

import pytest

import flipdeck

RECORDED = Path(__file__).parent / "released"
NAMES = {"flipdeck": flipdeck, **vars(flipdeck), "PBN": RECORDED / "game.pbn"}


def public_names():
    """Yields each line of signatures.txt: a name, with its parameters if it can be called."""
    for module in flipdeck, flipdeck.bridge, flipdeck.cluster:
        for name in module.__all__:
            item, path = getattr(module, name), f"{module.__name__}.{name}"
            if isinstance(item, enum.EnumMeta):
                yield path
                continue
            yield path + bare_signature(item)
            if inspect.isclass(item):
                for member in sorted(member for member in vars(item) if not member.startswith("_")):
                    yield f"{path}.{member}{bare_signature(getattr(item, member))}"


def bare_signature(item):
    if not callable(item):
        return ""
    parameters = inspect.signature(item).parameters.values()
    return str(inspect.Signature([one.replace(annotation=Parameter.empty) for one in parameters]))


def breaks_of(old, new):
    """Yields each way in which a call that fits the old signature can fail, or mean something else."""
    positional = Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD
    for index, (name, was) in enumerate(old.parameters.items()):
        now = new.parameters.get(name)
        if now is None:
            yield f"{name} is gone"
        elif now.kind not in (was.kind, Parameter.POSITIONAL_OR_KEYWORD):
            yield f"{name} is now {now.kind.description}"
        elif was.kind in positional and list(new.parameters).index(name) != index:
            yield f"{name} has moved"
        elif was.default is not Parameter.empty and repr(now.default) != repr(was.default):
            yield f"the default of {name} has changed"
    for name, now in new.parameters.items():
        gathers = now.kind in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
        if name not in old.parameters and now.default is Parameter.empty and not gathers:
            yield f"{name} is new and has no default"


def plain(value):
    """The value as JSON can hold it, with the name of each type that JSON lacks."""
    if dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value) if not field.name.startswith("_")]
        return {"type": type(value).__name__} | {name: plain(getattr(value, name)) for name in names}
    if type(value) is list:
        return [plain(item) for item in value]
    if isinstance(value, Iterator):
        return {"iterator": plain(list(value))}
    if value is None or type(value) in (bool, int, float, str):
        return value
    return {"repr": repr(value)}


def answer(expression):
    try:
        return plain(eval(expression, dict(NAMES)))
    except Exception as error:
        return {"raises": type(error).__name__}


def keeps(old, new):
    """Whether `new` is `old` with perhaps more attributes."""
    if type(old) is not type(new):
        return False
    if isinstance(old, dict):
        return all(key in new and keeps(old[key], new[key]) for key in old)
    if isinstance(old, list):
        return len(old) == len(new) and all(map(keeps, old, new))
    return old == new


def lines(name):
    return (RECORDED / name).read_text("utf-8").splitlines()


def examples(name):
    """Yields each expression of a file with its answer, and the line above it."""
    text = ["", *lines(name)]
    for above, line, below in zip(text, text[1:], text[2:], strict=False):
        if line.startswith(">>> "):
            yield line.removeprefix(">>> "), json.loads(below), above


def test_released_calls_still_fit_the_signatures():
    breaks = []
    for line in lines("signatures.txt"):
        name, is_callable, parameters = line.removesuffix(")").partition("(")
        item = pkgutil.resolve_name(name)
        if is_callable:
            old = inspect.signature(eval(f"lambda {parameters}: None"))
            breaks += [f"{name}: {fault}" for fault in breaks_of(old, inspect.signature(item))]
    assert breaks == []


def test_released_names_are_still_exported():
    for line in lines("signatures.txt"):
        parent, _, name = line.partition("(")[0].rpartition(".")
        if inspect.ismodule(module := pkgutil.resolve_name(parent)):
            assert name in module.__all__


def test_the_package_answers_as_the_release_did():
    expected = {expression: value for expression, value, _ in examples("answers.txt")}
    assert len(expected) > 60
    for expression, value, above in examples("exceptions.txt"):
        assert above.startswith("# Reason: "), f"the exception for {expression} gives no reason"
        assert not keeps(expected[expression], value), f"{expression} needs no exception"
        expected[expression] = value
    answers = {expression: answer(expression) for expression in expected}
    assert {key: now for key, now in answers.items() if not keeps(expected[key], now)} == {}


@pytest.mark.parametrize(
    ("new", "fits"),
    [
        (lambda a, b=1, d=3, *, c=2, e=4: None, True),
        (lambda a, b=1: None, False),
        (lambda a, d=3, b=1, *, c=2: None, False),
        (lambda a, *, b=1, c=2: None, False),
        (lambda a, b=True, *, c=2: None, False),
        (lambda a, b=1, *, c=2, d: None, False),
    ],
)
def test_only_optional_parameters_may_be_added(new, fits):
    old = inspect.signature(lambda a, b=1, *, c=2: None)
    assert fits == (not any(breaks_of(old, inspect.signature(new))))


def record():
    (RECORDED / "signatures.txt").write_text("".join(f"{line}\n" for line in public_names()), "utf-8")
    prompts = [line for line in lines("answers.txt") if line.startswith(">>> ")]
    answers = [f"{line}\n{json.dumps(answer(line.removeprefix('>>> ')))}\n" for line in prompts]
    (RECORDED / "answers.txt").write_text("".join(answers), "utf-8")


if __name__ == "__main__":
    record()
