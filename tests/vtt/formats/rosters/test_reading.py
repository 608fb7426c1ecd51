import io
import random
import zipfile
from collections import Counter
from datetime import date

import pytest

from combat.scenarios.errors import BadInput
from tests.support.uploads import confirm, upload
from tests.vtt.formats.damage import damaged
from tests.vtt.formats.lancer.files import zipped
from tests.vtt.formats.rosters.files import FOUNDRY, ROWS, read, sheets, text, workbook

HEADER, *UNITS = ROWS
SAVED = {
    "semicolons": text(separator=";"),
    "tabs": text(separator="\t"),
    "spaces after commas": text(separator=", ").replace("rifle", '"Rifle"'),
    "a byte-order mark and CRLF": text().replace("\n", "\r\n").encode("utf-8-sig"),
    "old Mac line ends": text().replace("\n", "\r"),
    "Windows-1252": text(separator=";").encode("cp1252"),
    "UTF-16": text(separator="\t").encode("utf-16"),
    "UTF-16 with no mark": text().encode("utf-16-le"),
    "loose headers": text(
        [
            [" NAME ", "Hit points", "Ac", "Attack  Bonus", "WEAPONS", "Skills ", "VaccSuit", "Saves.Luck"],
            *UNITS,
        ]
    ),
    "a title": "Sector 7; the docks, by night\n\n" + text(),
    "a title that says name": "Name,Night raid\n" + text(),
    "empty rows": text([[None] * 8, HEADER, [], UNITS[0], [" "] * 8, UNITS[1], [], []]),
    "empty columns": text([[None, *row, None, None] for row in ROWS]),
    "Excel's separator line": "sep=;\n" + text(separator=";"),
    "a repeated header": text([HEADER, UNITS[0], HEADER, UNITS[1]]),
    "numbers with decimals": text(separator=";")
    .replace("12", "12,0")
    .replace(";2;", ";+2;")
    .replace("-1", "−1"),
    "dashes for blanks": text().replace(",,,", ",-,N/A,").replace("yes", "TRUE"),
    "a footer": text() + "\nPrinted on Friday",
    "totals": text([*ROWS, ["Total", 20, 11, 1]]),
    "XLSX": workbook(Roster=ROWS),
    "XLSX with a title and notes": workbook(
        Notes=[["Ideas"]], Roster=[["Docks"], [], *([None, *row] for row in ROWS)]
    ),
    "XLSX in two tabs": workbook(Party=ROWS[:2], Foes=[HEADER, UNITS[1]]),
}


def test_a_row_is_a_unit():
    (name, zoe), (_, raider) = sheets(text())
    assert (name, zoe["hp"], zoe["max_hp"], zoe["ac"], zoe["vacc_suit"], zoe["saves"]["luck"]) == (
        "Zoë",
        12,
        12,
        4,
        True,
        11,
    )
    assert (zoe["wielding"], zoe["weapons"][0]["damage"], zoe["skills"]) == ("rifle", "1d10+2", {"melee": 1})
    assert (raider["attack_bonus"], raider["weapons"], raider["move"]) == (-1, [], 20)
    assert read(text()).warnings == read(text()).questions == ()


@pytest.mark.parametrize("way", SAVED)
def test_a_file_as_people_save_it_reads_like_a_clean_one(way):
    assert sheets(SAVED[way]) == sheets(text())


def test_columns_reach_into_any_games_sheet():
    [(_, lancer)] = sheets(
        "name,E-Defense,size,npc.tier,npc.templates,weapons.1.name,weapons.1.range,weapons.1.damage.energy,weapons[2].name\n"
        "Picket,9,1/2,2,Elite; veteran,Beam,8,4,Claw",
        "lancer",
    )
    assert (lancer["e_defense"], lancer["size"], lancer["structure"]) == (9, 0.5, 3)
    assert [(each["name"], each["range"], each["damage"]) for each in lancer["weapons"]] == [
        ("Beam", 8, {"energy": "4"}),
        ("Claw", None, {}),
    ]
    [(_, mecha)] = sheets("name,scale,skills.gunnery,locations.Left Arm.armor\nOx,Powersuit,4,3\n", "mecha")
    assert (mecha["scale"], mecha["skills"], mecha["locations"]["left_arm"]["armor"]) == (
        "powersuit",
        {"gunnery": 4},
        3,
    )


def test_with_no_campaign_the_columns_tell_the_game_or_it_is_asked():
    assert [
        read(content, None).game for content in (text(), FOUNDRY, "name,evasion\nA,9", "name,ma\nA,4")
    ] == ["swn", "swn", "lancer", "mecha"]
    (question,) = read("name,hp\nA,9\n", None).questions
    assert (question.chosen, [value for value, _ in question.options]) == ("", ["lancer", "swn"])
    with pytest.raises(BadInput, match="is for Stars Without Number"):
        read(FOUNDRY, "lancer")


def test_what_is_left_out_or_guessed_is_a_warning():
    found = read("name,hp,armour,\nA,5,2,\n# the boss,,,\nB,,,\n")
    assert [unit.name for unit in found.units] == ["A", "B"]
    assert [each.rpartition(": ")[2] for each in found.warnings] == [
        "3.",
        "4.",
        '"armour" (did you mean armor?).',
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Title\n\nname,hp\nA,5\nB,lots\n", 'roster.csv, row 5, column "hp": "lots" is not a number'),
        ("name;hp\nA;1,000\n", "row 2.*decimal mark or a thousands mark"),
        ("name,hp\nA,2.5\n", "row 2.*not a whole number"),
        ("name,hp\nA,-3\n", 'row 2, column "hp".*at least 0'),
        ("name,hp\nSmith, John,5\n", 'row 2: "5" is past the last column'),
        ("name,hp\n,5\n", "row 2: it has no name"),
        ("name,hp,Hit points\nA,5,6\n", "columns 2 .* and 3 .* are the same field"),
        ("name,skills,skills.melee\nA,melee 1,2\n", "row 2.*another column gives this field"),
        ("name,weapons\nA,rifle; spork\n", 'row 2, column "weapons.2": "spork" is not in the catalogue'),
        ("name,tank\nA,maybe\n", "row 2.*yes or no"),
        ('name,hp\n"A,5\nB,6\n', "row 2: a quotation mark is never closed"),
        ("name,hp,ac\nA,5,7\nB,1", "row 3.*cut short"),
        ("who,hp\nA,5\n", 'column headed "name"'),
        ("name,hp\n", "no row under it"),
        ("name\n" + "A\n" * 10_001, "at most 10,000 rows"),
        ("name" + ",x" * 400 + "\nA\n", "at most 400 columns"),
        (workbook(A=[["name", "size"], ["A", date(2024, 1, 2)]]), "row 2.*made a date"),
        (workbook(A=ROWS, B=[["name", "hp"], ["A", "=1+1"]]), 'tab "B", row 2.*no saved result'),
        (workbook(A=[["name", "hp"], ["A", "#REF!"]]), "row 2.*gives #REF!"),
        (zipped({"xl/workbook.xml": b"<a/>"}), "workbook is damaged"),
        (zipped({"xl/workbook.xml": b" " * 61 * 2**20}), "at most 60 MB"),
    ],
    ids=range(21),
)
def test_a_refusal_names_the_row_and_the_cause(content, cause):
    with pytest.raises(BadInput, match=cause):
        read(content)


@pytest.mark.parametrize("saved", [text, lambda rows: workbook(Roster=rows)], ids=["CSV", "XLSX"])
def test_five_thousand_rows(saved):
    units = read(saved([["name", "hp"], *([f"Unit {number}", number] for number in range(1, 5001))])).units
    assert [unit.sheet["hp"] for unit in units] == list(range(1, 5001))


def test_the_foundry_template():
    found = read(FOUNDRY)
    cat, clerk = (unit.sheet for unit in found.units)
    assert [cat[key] for key in ("ac", "hp", "attack_bonus", "attacks", "move", "morale")] == [
        4,
        9,
        4,
        2,
        15,
        7,
    ]
    assert [(each["name"], each["damage"]) for each in cat["weapons"]] == [("Claws", "1d8+1")]
    assert (set(cat["saves"].values()), cat["skills"]["melee"], cat["skills"]["perception"]) == ({14}, 0, 2)
    assert (clerk["ac"], clerk["hp"], clerk["weapons"]) == (10, 22, [])
    assert "Shock dmg: 3" in found.units[0].notes
    assert any("unarmed" in each and "Clerk" in each for each in found.warnings)
    assert sheets(FOUNDRY, movement="doubled")[0][1]["move"] == 30
    assert (
        sheets("name,hd,hp,hp_max,ac,saves\nGuard,2d8,7,12,13,13\n")[0][1].items()
        >= {"hp": 7, "max_hp": 12, "ac": 7}.items()
    )


@pytest.mark.parametrize("content", ["name,ac\nA,9\nB,15\n", "name,hd,ac\nA,1,15\nB,1,5\n"])
def test_where_the_direction_of_ac_is_unclear_it_is_asked(content):
    (question,) = read(content).questions
    assert (question.chosen, question.text.startswith("Row 3 has AC")) == ("", True)
    up, down = (sheets(content, ac=way)[1][1]["ac"] for way in ("ascending", "descending"))
    assert (up + down, str(down)) == (20, content.split(",")[-1].strip())


def parts_of(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_a_workbook_cannot_reach_the_disk(tmp_path):
    (tmp_path / "secret").write_text("SECRET")
    parts, tab = parts_of(workbook(A=ROWS)), "xl/worksheets/sheet1.xml"
    entity = f'<!DOCTYPE a [<!ENTITY e SYSTEM "{(tmp_path / "secret").as_uri()}">]>'.encode()
    parts[tab] = entity + parts[tab].replace(b"<v>12</v>", b"<v>&e;</v>")
    with pytest.raises(BadInput, match="workbook is damaged"):
        read(zipped(parts))


def damaged_workbook(content, seed):
    parts = parts_of(content)
    name = random.Random(seed).choice(
        [name for name in parts if "theme" not in name] + ["xl/worksheets/sheet1.xml"] * 8
    )
    return zipped(parts | {name: damaged(parts[name], seed)}) if seed % 8 else damaged(content, seed)


@pytest.mark.parametrize(
    ("content", "damage", "count"),
    [
        (text().encode(), damaged, 160),
        (FOUNDRY.encode(), damaged, 160),
        (workbook(A=ROWS), damaged_workbook, 120),
    ],
    ids=["CSV", "Foundry", "XLSX"],
)
@pytest.mark.slow
def test_damage_gives_a_roster_or_a_message(content, damage, count):
    outcomes = Counter()
    for seed in range(count):
        try:
            outcomes[bool(read(damage(content, seed), None if seed % 2 else "swn").units)] += 1
        except BadInput:
            outcomes["refused"] += 1
    assert outcomes[True] > count / 10 < outcomes["refused"]


def test_the_import_page_waits_for_the_answer_and_then_saves_every_row(campaign, gm):
    rows = [["name", "ac"], *[["Raider", 15]] * 5000]
    page = confirm(gm, upload(gm, campaign, {"horde.csv": text(rows).encode()}))
    assert "Which way does this file" in page.text
    assert not campaign.roster.exists()
    confirm(gm, page, {"0:ac": "ascending"})
    assert campaign.roster.values("name").distinct().count() == 5000
    assert campaign.roster.get(name="Raider 5000").values["ac"] == 5


@pytest.mark.parametrize("game", ["swn", "lancer", None])
@pytest.mark.parametrize(
    "content",
    [
        "name,type,cost,quantity\nRope,item,5,1\n",
        "name,type,cost,ac,melee_ac\nVest,armor,50,13,13\n",
        "name,type,damage,shock_ac,skill\nPistol,weapon,1d6,13,shoot\n",
        "name,type,level,range,save\nShove,power,1,Close,None\n",
        "name,type,description\nFix,skill,Mends things\n",
    ],
)
def test_a_list_of_items_is_refused_as_such(content, game):
    with pytest.raises(BadInput, match="these are items, not characters or opponents"):
        read(content, game)


def test_items_among_units_are_skipped_and_a_unit_may_be_called_armor():
    found = read("name,type,hp\nRope,item,\nTank,armor,30\nRaider,npc,\n")
    assert [unit.name for unit in found.units] == ["Tank", "Raider"]
    assert "These rows are items, not units, and are skipped: Rope." in found.warnings


def test_a_strict_workbook_is_refused_with_the_way_out():
    with zipfile.ZipFile(io.BytesIO(workbook(Foes=ROWS))) as book:
        usual = b"schemas.openxmlformats.org/spreadsheetml/2006"
        parts = {
            name: book.read(name).replace(usual, b"purl.oclc.org/ooxml/spreadsheetml")
            for name in book.namelist()
        }
    with pytest.raises(BadInput, match=r"Strict Open XML workbook.*Excel Workbook"):
        read(zipped(parts))
