"""Write the scenario file's JSON Schema to the manual."""

from pathlib import Path

import msgspec

from combat.scenarios.scenario import ScenarioFile

TARGET = Path(__file__).resolve().parent.parent / "docs/scenario.schema.json"


def schema() -> bytes:
    document = {"$schema": "https://json-schema.org/draft/2020-12/schema"} | msgspec.json.schema(ScenarioFile)
    return msgspec.json.format(msgspec.json.encode(document), indent=1) + b"\n"


if __name__ == "__main__":
    TARGET.write_bytes(schema())
