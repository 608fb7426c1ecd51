import { expect, test } from "vitest";
import type { Zone } from "../../../static/src/net/generated";
import { ZoneEditor } from "../../../static/src/state/zones";
import { FakeSocket, openTable, viewOf } from "../fake-socket";

const HILL: Zone = { kind: "objective", hexes: [[0, 0]], label: "Zone 1", side: "players", id: "zone-1" };
const START: Zone = { kind: "deployment", hexes: [[5, 0]], label: "", side: "players", id: "" };

const sent = () => (FakeSocket.latest.commands.at(-1)?.command as { zones: Zone[] } | undefined)?.zones;

async function editor() {
  const zones = new ZoneEditor(openTable("gm"));
  await FakeSocket.latest.greet({ ...viewOf(), zones: [START, HILL] });
  return zones;
}

test("a zone keeps its id when it is renamed and repainted, and one without an id gets a free one", async () => {
  const zones = await editor();
  zones.choose({ ...HILL, label: "Mast" });
  zones.paint([[1, 0]]);
  expect(sent()).toEqual([
    { ...START, id: "zone-2" },
    {
      ...HILL,
      label: "Mast",
      hexes: [
        [0, 0],
        [1, 0],
      ],
    },
  ]);
});

test("a new objective zone gets a name of its own", async () => {
  (await editor()).paint([[2, 0]]);
  expect(sent()?.map(({ label }) => label)).toEqual(["", "Zone 1", "Zone 2"]);
});

test("erasing a zone's last hex removes it", async () => {
  const zones = await editor();
  zones.choose(HILL, "erase");
  zones.paint(HILL.hexes);
  expect(sent()?.map(({ kind }) => kind)).toEqual(["deployment"]);
});
