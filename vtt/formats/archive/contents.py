"""What an archive holds. A test fails for any model or field that is not named here.

These names are the archive's format. To rename or reshape one, raise `FORMAT` and add to `UPGRADES`.
A new field needs only a default, since older archives lack it.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

FORMAT = 1
# By the format that each leads to, then by the name of a table. A function edits one older row in place.
UPGRADES: Mapping[int, Mapping[str, Callable[[dict[str, Any]], object]]] = {}
MANIFEST = "hexfront-campaign.json"


class ArchiveTable(NamedTuple):
    """`owner` leads from a row to its campaign. `renewed` fields are made afresh by the server that imports."""

    name: str
    model: str
    fields: str
    renewed: str = "campaign"
    owner: str = "campaign"

    @property
    def path(self) -> str:
        return f"rows/{self.name}.jsonl"


_ITEM_FIELDS = "name revision binned"

CAMPAIGN = ArchiveTable(
    "campaign",
    "campaigns.Campaign",
    "name game format house_rules current lobby revision notices created",
    renewed="owner invite origin binned",
    owner="pk",
)
ENCOUNTERS = ArchiveTable("encounters", "combat.Encounter", "name ruleset format opening created", "uid", "")
CAMPAIGN_ENCOUNTERS = ArchiveTable(
    "scenes",
    "campaigns.CampaignEncounter",
    f"{_ITEM_FIELDS} encounter is_draft enrolled series carried settled",
)
COMMITS = ArchiveTable(
    "commits",
    "combat.Commit",
    "encounter number key format seat command refused change snapshot entries created",
    renewed="",
    owner="",
)
DRAWINGS = ArchiveTable(
    "drawings", "drawings.Drawing", "encounter key format seat side is_open tone points template", "", ""
)
MAPS = ArchiveTable("maps", "maps.Map", f"{_ITEM_FIELDS} format layout updated")
PACKS = ArchiveTable("packs", "imports.Pack", f"{_ITEM_FIELDS} key version format data")
PICTURES = ArchiveTable("pictures", "maps.Picture", "token suffix width height seat created")
SEATS = ArchiveTable("seats", "campaigns.Seat", "key name role side", "campaign user token")
ROSTER = ArchiveTable(
    "roster",
    "campaigns.RosterEntry",
    f"{_ITEM_FIELDS} source part seat format sheet uploaded uploaded_format machine picture secret_name notes",
)
SHEET_EVENTS = ArchiveTable(
    "sheet_events",
    "campaigns.SheetEvent",
    "entry revision reason author series format recorded created",
    "",
    "entry__campaign",
)
ABILITIES = ArchiveTable(
    "abilities", "campaigns.LibraryAbility", f"{_ITEM_FIELDS} seat shared format definition items"
)

# A row comes after those that it refers to.
TABLES = (
    ENCOUNTERS,
    CAMPAIGN,
    CAMPAIGN_ENCOUNTERS,
    COMMITS,
    DRAWINGS,
    MAPS,
    ArchiveTable("handouts", "campaigns.Handout", f"{_ITEM_FIELDS} text picture shown"),
    PACKS,
    SEATS,
    ArchiveTable("spectator_links", "tables.SpectatorLink", "name expires lifts_fog delay", "campaign token"),
    ROSTER,
    SHEET_EVENTS,
    ABILITIES,
    # Last, so that a picture which is added while the archive is made is there for whatever shows it.
    PICTURES,
)

LEFT_OUT = {
    "accounts.Invitation": "belongs to the server",
    "accounts.Policy": "belongs to the server",
    "imports.LibraryPack": "belongs to the GM, and a campaign has its own copies",
    "imports.Transfer": "lasts a day",
    "jobs.Job": "lasts a day",
}


def upgrade_row(table: ArchiveTable, row: dict[str, Any], written: int) -> None:
    if table in (CAMPAIGN, DRAWINGS, MAPS):
        # These rows need not name a format, and the model's default would be today's.
        row.setdefault("format", 1)
    for number in range(written + 1, FORMAT + 1):
        if upgrade := UPGRADES.get(number, {}).get(table.name):
            upgrade(row)
