import { expect, test, vi } from "vitest";
import type { Hex, OfferView, Plan } from "../../../static/src/net/generated";
import { Aiming } from "../../../static/src/state/aiming";
import { arranged, groupedByCost } from "../../../static/src/state/offers";
import { Selection } from "../../../static/src/state/selection";
import { FakeSocket, openTable, unitOf, viewOf } from "../fake-socket";

function offerOf(id: string, fields: Partial<OfferView> = {}): OfferView {
  const words = { label: id, cost: "", hint: "" };
  return { id, ...words, icon: "move", group: "move", aim: "path", confirm: false, refused: null, ...fields };
}

const WALK = offerOf("walk");
const GUN = offerOf("gun", { group: "attack", aim: "unit", confirm: true });
const aimPoint = (...hex: Hex) => ({ hex, unit: null });
const offer = (...offers: OfferView[]) =>
  FakeSocket.latest.reply("offers", { reply: "offers", offers, overlays: [], budget: [], unspent: true });
const commands = () => FakeSocket.latest.commands.map((message) => message.command);
const frame = () => FakeSocket.latest.tell({ type: "frame", number: 2, view: null, patch: {}, log: [] });

function plan(name: string | null, fields: Partial<Plan> = {}) {
  const nothing = { path: [], footprint: [], provokes: [], hexes: [], attacks: [], notes: [], inputs: [] };
  const command = name === null ? null : { do: name };
  return FakeSocket.latest.reply("plan", {
    ...{ reply: "plan", command, refused: null, cost: null, alternatives: [] },
    ...nothing,
    ...fields,
  });
}

async function seated() {
  const table = openTable();
  const selection = new Selection(table);
  const aiming = new Aiming(table, selection);
  await FakeSocket.latest.greet();
  await offer(GUN, offerOf("spent", { refused: "Spent." }), WALK);
  return { table, selection, aiming };
}

test("the unit whose turn it is gets selected, with its first usable path as the default", async () => {
  const { selection, aiming } = await seated();
  expect([selection.id.value, aiming.offer.value?.id]).toEqual(["ada", "walk"]);
});

test("a teammate's unit is inspected, never commanded", async () => {
  const table = openTable();
  const selection = new Selection(table);
  const theirs = unitOf("bo", { controller: "someone else" });
  await FakeSocket.latest.greet(viewOf([theirs, unitOf("ada")]));
  selection.choose(theirs);
  expect([selection.id.value, selection.inspected.value?.id, table.awaited.value]).toEqual([
    "ada",
    "bo",
    null,
  ]);
});

test("one plan is in flight, and only the latest hex is asked about next", async () => {
  const { aiming } = await seated();
  for (const q of [1, 2, 3]) aiming.hovered.value = aimPoint(q, 0);
  expect(FakeSocket.latest.open("plan")).toMatchObject([{ question: { pick: { hex: [1, 0] } } }]);
  await plan("one");
  expect(FakeSocket.latest.open("plan")).toMatchObject([{ question: { pick: { hex: [3, 0] } } }]);
});

test("a slow plan is replaced once the pointer has moved on, but not when only the table has", async () => {
  const { aiming } = await seated();
  aiming.hovered.value = aimPoint(1, 0);
  await frame();
  await vi.advanceTimersByTimeAsync(1000);
  expect(FakeSocket.latest.open("plan")).toHaveLength(1);

  aiming.hovered.value = aimPoint(2, 0);
  const [first, second] = FakeSocket.latest.open("plan");
  expect(second).toMatchObject({ topic: first?.topic, question: { pick: { hex: [2, 0] } } });
  await FakeSocket.latest.reply("plan", { reply: "refused", refused: "A newer question took its place." });
  expect(aiming.plan.refused.value).toBeNull();
  await plan("newer");
  expect(aiming.plan.reply.value?.command).toEqual({ do: "newer" });
});

test("a click sends the plan for the hex that was clicked, not the one still in flight", async () => {
  const { aiming } = await seated();
  aiming.hovered.value = aimPoint(1, 0);
  aiming.point(aimPoint(2, 0), "act");
  await plan("stale");
  expect(commands()).toEqual([]);
  await plan("clicked");
  expect(commands()).toEqual([{ do: "clicked" }]);
});

test("a double click moves once", async () => {
  const { aiming } = await seated();
  aiming.point(aimPoint(2, 0), "act");
  await plan("move");
  aiming.point(aimPoint(2, 0), "act");
  await FakeSocket.latest.tell({
    type: "receipt",
    id: FakeSocket.latest.commands[0]?.id ?? "",
    refused: null,
  });
  await offer(WALK);
  expect([commands().length, FakeSocket.latest.open("plan")]).toEqual([1, []]);
});

test.each<Partial<Plan>>([
  { provokes: [[1, 0]] },
  { notes: ["It falls."] },
  { alternatives: [{ label: "Step", command: {} }] },
])("a path with %j waits for a second click", async (risk) => {
  const { aiming } = await seated();
  aiming.point(aimPoint(2, 0), "act");
  await plan("move", risk);
  expect([commands(), aiming.awaitsConfirm.value]).toEqual([[], true]);
  aiming.point(aimPoint(2, 0), "act");
  expect(commands()).toEqual([{ do: "move" }]);
});

test("a confirm straight after changing an option sends the plan that has the option", async () => {
  const { aiming } = await seated();
  aiming.choose(GUN);
  aiming.point({ hex: [4, 0], unit: "raider" }, "act");
  await plan("single");
  aiming.setOption("burst", true);
  aiming.confirm();
  expect(FakeSocket.latest.open("plan")).toMatchObject([{ question: { options: { burst: true } } }]);
  await plan("burst");
  expect(commands()).toEqual([{ do: "burst" }]);
});

test("an attack that lapses while it is being confirmed does not turn into a move", async () => {
  const { table, aiming } = await seated();
  aiming.choose(GUN);
  aiming.point({ hex: [4, 0], unit: "raider" }, "act");
  await plan("attack");
  await frame();
  aiming.confirm();
  await offer({ ...GUN, refused: "Jammed." }, WALK);
  await plan("attack");
  expect([commands(), FakeSocket.latest.open("plan"), table.refusal.value]).toEqual([[], [], "Jammed."]);
});

test("a click on a hex out of reach says why", async () => {
  const { table, aiming } = await seated();
  aiming.point(aimPoint(9, 0), "act");
  await plan(null, { refused: "Too far." });
  expect([table.refusal.value, aiming.pinned.value, commands()]).toEqual(["Too far.", null, []]);
});

test("many attacks never push the moves off the bar, and no offer is lost", () => {
  const guns = Array.from({ length: 12 }, (_, index) => ({ ...GUN, id: `gun${index}` }));
  const { bar, more } = arranged([WALK, offerOf("dash"), offerOf("crawl"), ...guns]);
  expect(bar.map(({ id }) => id)).toEqual(["gun0", "gun1", "gun2", "gun3", "gun4", "walk", "dash"]);
  expect(more).toHaveLength(8);
});

test("pinned offers lead the bar, and push none of the main moves off it", () => {
  const guns = ["a", "b", "c", "d", "e", "f"].map((id) => offerOf(id, { group: "attack", aim: "unit" }));
  const powers = ["x", "y", "z"].map((id) => offerOf(id, { group: "free", aim: "none" }));
  const { bar } = arranged([WALK, ...guns, ...powers], ["z", "gone", "x", "y"]);
  expect(bar.map((offer) => offer.id)).toEqual(["z", "x", "y", "a", "b", "c", "d", "e", WALK.id]);
});

test("the menu is grouped by cost, and what can be used now comes first", () => {
  const action = (id: string, cost: string, refused: string | null) =>
    offerOf(id, { group: "action", cost, refused });
  const groups = groupedByCost([
    action("a", "Full", "No."),
    action("b", "Quick", "No."),
    action("c", "Quick", null),
  ]);
  expect(groups.map(([title, offers]) => [title, ...offers.map(({ id }) => id)])).toEqual([
    ["Quick", "c", "b"],
    ["Full", "a"],
  ]);
});
