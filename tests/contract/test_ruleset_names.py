"""What the manual lets an outside ruleset import still takes the arguments that it was released with.

`python -m tests.contract.test_ruleset_names` adds new names to the record. No line of it is ever changed.
"""

import ast
import inspect
import json
import re
from importlib import import_module
from pathlib import Path

from tests.support.servers import ROOT

RECORD = Path(__file__).with_name("ruleset-names.json")


def documented():
    page = (ROOT / "docs/rulesets.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(combat[\w.]+)` \| (.*) \|$", page, re.M)
    return [(module, name) for module, names in rows for name in re.findall(r"`(\w+)`", names)]


def arguments(thing):
    """In order. A leading `*` marks one that must be named, and a trailing `=` one that may be left out."""
    try:
        parameters = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):
        return []
    return [
        "*" * (each.kind is each.KEYWORD_ONLY) + each.name + "=" * (each.default is not each.empty)
        for each in parameters
        if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    ]


def surface():
    found = {}
    for module, name in documented():
        thing = getattr(import_module(module), name)
        found[f"{module}.{name}"] = arguments(thing)
        for owner in thing.__mro__ if isinstance(thing, type) else ():
            members = [*vars(owner), *inspect.get_annotations(owner)]
            for member in members if owner.__module__.startswith("combat.") else ():
                if not member.startswith("_"):
                    value = getattr(thing, member, None)
                    found[f"{module}.{name}.{member}"] = arguments(value) if inspect.isfunction(value) else []
    return found


def still_takes(old, new):
    """Whether every call that suited the `old` arguments suits the `new`."""
    names = [each.rstrip("=") for each in new]
    in_order = [each.rstrip("=") for each in old if not each.startswith("*")]
    return (
        names[: len(in_order)] == in_order
        and {each.strip("*=") for each in old} <= {each.strip("*") for each in names}
        and all(each.endswith("=") or each in old for each in new)
    )


def test_every_released_name_takes_what_it_took():
    released, now = json.loads(RECORD.read_bytes()), surface()
    assert [
        name for name, old in released.items() if name not in now or not still_takes(old, now[name])
    ] == []
    assert [name for name in now if name not in released] == [], "Record the new names."


def test_only_an_optional_argument_may_be_added():
    assert still_takes(["a", "b="], ["a", "b=", "c="])
    for broken in (["a"], ["b", "a="], ["a", "b"], ["a", "b=", "*c"], ["a", "*b="]):
        assert not still_takes(["a", "b="], broken)


def test_the_example_game_imports_nothing_private():
    used = set()
    for file in (ROOT / "docs/example-game").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("combat"):
                used |= {(node.module, alias.name) for alias in node.names}
    assert used
    assert used <= set(documented())


if __name__ == "__main__":
    names = surface() | (json.loads(RECORD.read_bytes()) if RECORD.exists() else {})
    lines = [f"  {json.dumps(name)}: {json.dumps(taken)}" for name, taken in sorted(names.items())]
    RECORD.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
