import io

from openpyxl import Workbook

from vtt.formats.files import Folder
from vtt.formats.parsed import ReadContext
from vtt.formats.readers import READERS
from vtt.formats.reading import read_all

ROWS = [
    ["name", "hp", "ac", "attack_bonus", "weapons", "skills", "vacc_suit", "saves.luck"],
    ["Zoë", 12, 4, 2, "rifle", "melee: 1", "yes", 11],
    ["Raider", 8, 7, -1, None, None, "no", 15],
]
FOUNDRY = """\
name,type,species,hd,ac,ab,dmg,dmg_bonus,dmg_num_attacks,dmg_name,shock_dmg,shock_ac,movement,morale,skill,save
"Dune cat",npc,"Beast","2",16,4,"1d8",1,2,"Claws",3,"-",15,7,2,14
"Clerk",npc,"Human","5d8",10,0,,,,,,,10,6,-,13
"""


def text(rows=ROWS, separator=","):
    return "".join(separator.join("" if cell is None else str(cell) for cell in row) + "\n" for row in rows)


def workbook(**tabs):
    book = Workbook()
    book.remove(book.active)
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        for row in rows:
            tab.append(row)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def read(content, game="swn", name="roster.csv", **answers):
    content = content if isinstance(content, bytes) else content.encode()
    (found,) = read_all([Folder().add_bytes(name, content)], ReadContext(game=game, answers=answers), READERS)
    return found


def sheets(content, game="swn", **answers):
    return [(unit.name, unit.sheet) for unit in read(content, game, **answers).units]
