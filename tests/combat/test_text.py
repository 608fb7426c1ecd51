import json

import pytest

from combat.scenarios.scenario import parse_json
from combat.text import decoded

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]


def roster(*names):
    return "name;hp;ac\r\n" + "".join(f"{name};8;7\r\n" for name in names)


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("name", ["Raider", "Zoë", "Громов", "a+AGE-b"])
def test_unicode_is_read_in_every_form_and_needs_no_remark(encoding, name):
    assert decoded(roster(name).encode(encoding)) == (roster(name), "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_the_first_accent_may_come_far_into_a_large_file(encoding):
    text = roster(*["Raider"] * 40_000, "José Müller")
    assert decoded(text.encode(encoding)).text.endswith("José Müller;8;7\r\n")


@pytest.mark.parametrize("text", ["", "~{ab~}", "size 1 1\r\n\x1a", "name\nAda" + "\0" * 40])
def test_plain_ascii_is_never_taken_for_something_else(text):
    assert decoded(text.encode()) == (text, "")


@pytest.mark.parametrize(
    ("code_page", "names"),
    [
        ("cp1252", ["Zoë", "O’Brien"]),
        ("cp1252", ["José Müller"]),
        ("cp1252", ["Søren", "Åsa"]),
        ("cp1250", ["Łukasz", "Wałęsa"]),
        ("cp1251", ["Громов"]),
        ("koi8-r", ["Громов", "Ольга"]),
        ("cp1253", ["Νίκος", "Γιώργος"]),
        ("cp932", ["ガンダム", "田中太郎"]),
        ("gb18030", ["王小明", "狙击手"]),
        ("cp949", ["김철수"]),
    ],
)
def test_a_code_page_is_recognised_and_named(code_page, names):
    assert decoded(roster(*names).encode(code_page)) == (roster(*names), code_page)


@pytest.mark.parametrize(("code_page", "name"), [("cp1251", "Засада у брода"), ("cp1252", "Café Müller")])
def test_a_scenario_file_is_read_the_same_way(code_page, name):
    file = {"ruleset": "swn", "name": name}
    assert parse_json(json.dumps(file, ensure_ascii=False).encode(code_page), "fight.json") == file
