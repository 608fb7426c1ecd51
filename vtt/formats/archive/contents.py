"""What an archive holds. A test fails for any model or field that is not named here.

These names are the archive's format. To rename or reshape one, raise `FORMAT` and upgrade older rows on read.
A new field needs only a default, since older archives lack it.
"""

from typing import NamedTuple

FORMAT = 1
MANIFEST = "hexfront-campaign.json"


class Table(NamedTuple):
    """`owner` leads from a row to its campaign. `renewed` fields are made afresh by the server that imports."""

    name: str
    model: str
    fields: str
    renewed: str = "campaign"
    owner: str = "campaign"

    @property
    def path(self) -> str:
        return f"rows/{self.name}.jsonl"


_BELONGING = "name revision binned"

CAMPAIGN = Table(
    "campaign",
    "campaigns.Campaign",
    "name game house_rules current lobby revision notices created",
    renewed="owner invite origin binned",
    owner="pk",
)
ENCOUNTERS = Table("encounters", "combat.Encounter", "name ruleset format opening created", "uid", "")
SCENES = Table("scenes", "campaigns.Scene", f"{_BELONGING} encounter is_draft enrolled carried")
COMMITS = Table(
    "commits",
    "combat.Commit",
    "encounter number key format seat command refused change snapshot entries created",
    renewed="",
    owner="",
)
DRAWINGS = Table("drawings", "drawings.Drawing", "encounter key format seat side is_open tone points", "", "")
MAPS = Table("maps", "maps.Map", f"{_BELONGING} format layout updated")
PACKS = Table("packs", "imports.Pack", f"{_BELONGING} key version format data")
PICTURES = Table("pictures", "maps.Picture", "token suffix width height created")
SEATS = Table("seats", "campaigns.Seat", "key name role side", "campaign user token")
ROSTER = Table(
    "roster", "campaigns.RosterEntry", f"{_BELONGING} source part seat format sheet picture secret_name notes"
)

# A row comes after those that it refers to.
TABLES = (
    ENCOUNTERS,
    CAMPAIGN,
    SCENES,
    COMMITS,
    DRAWINGS,
    MAPS,
    Table("handouts", "campaigns.Handout", f"{_BELONGING} text picture shown"),
    PACKS,
    SEATS,
    Table("spectator_links", "tables.SpectatorLink", "name expires lifts_fog delay", "campaign token"),
    ROSTER,
    # Last, so that a picture which is added while the archive is made is there for whatever shows it.
    PICTURES,
)

LEFT_OUT = {
    "accounts.Invitation": "belongs to the server",
    "accounts.Policy": "belongs to the server",
    "imports.Transfer": "lasts a day",
    "jobs.Job": "lasts a day",
}
