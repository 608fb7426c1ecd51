import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Autosave } from "../../../static/src/editor/autosave";
import { turned } from "../../../static/src/editor/extent";
import { History } from "../../../static/src/editor/history";
import { type MapDraft, withBoard, withEdges, withLabel } from "../../../static/src/editor/map-draft";
import { merged } from "../../../static/src/editor/merge";
import { RequestError, type Version } from "../../../static/src/editor/server";
import { blank, paint, terrainAt } from "./drafts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** The server's rule: a save counts only on the newest revision. */
class Store {
  version: Version = { revision: 0, draft: blank() };
  losesAnswers = false;

  async save({ revision, draft }: Version) {
    if (revision !== this.version.revision) return structuredClone(this.version);
    this.version = structuredClone({ revision: revision + 1, draft });
    if (this.losesAnswers) throw new RequestError("Lost", true);
    return { revision: revision + 1 };
  }

  async newerThan(revision: number) {
    return revision === this.version.revision ? null : structuredClone(this.version);
  }

  open(isDrawing?: () => boolean) {
    const version = structuredClone(this.version);
    const history = new History(version.draft);
    const autosave = new Autosave(history, this, version, isDrawing);
    autosave.start();
    return {
      history,
      autosave,
      edit: (change: (draft: MapDraft) => MapDraft) => history.edit("edit", change),
    };
  }
}

test("edits of different things are all kept, even in one row", () => {
  const base = withLabel(blank(), [0, 0], "Old");
  const mine = withEdges(
    paint({ ...base, name: "Mine" }, "water", [1, 1]),
    [{ at: [1, 1], direction: 0 }],
    "door",
  );
  const theirs = withLabel(withBoard(paint(base, "woods", [2, 1]), { theme: "snow" }), [0, 0], "");
  const { draft, conflicts } = merged(base, mine, theirs);
  expect(conflicts).toEqual([]);
  expect(terrainAt(draft, [1, 1], [2, 1])).toEqual(["water", "woods"]);
  expect(draft).toMatchObject({
    name: "Mine",
    board: { theme: "snow", labels: [], edges: [{ kind: "door" }] },
  });
});

test("the same hex, side or setting changed two ways is a conflict, and so is painting a map that was turned", () => {
  const base = blank();
  const edit = (name: string, terrain: "water" | "woods", kind: "wall" | "door") =>
    withEdges(paint({ ...base, name }, terrain, [1, 1]), [{ at: [4, 4], direction: 0 }], kind);
  const mine = edit("Mine", "water", "wall");
  expect(merged(base, mine, edit("Theirs", "woods", "door")).conflicts).toEqual(["the name", [1, 1], [4, 4]]);
  expect(merged(base, mine, edit("Mine", "water", "wall")).conflicts).toEqual([]);
  expect(merged(base, mine, turned(base)).conflicts).toEqual(["the whole map"]);
});

test("two GMs who paint at once end with one map, unasked", async () => {
  const store = new Store();
  const [ada, bo] = [store.open(), store.open()];
  ada.edit((draft) => paint(draft, "water", [1, 1]));
  bo.edit((draft) => paint(draft, "woods", [2, 1]));
  await vi.advanceTimersByTimeAsync(20_000);
  for (const draft of [store.version.draft, ada.history.draft.value, bo.history.draft.value]) {
    expect(terrainAt(draft, [1, 1], [2, 1])).toEqual(["water", "woods"]);
  }
  expect(store.version.revision).toBe(2);
});

test("a conflict saves nothing until it is settled, and giving way can be undone", async () => {
  const store = new Store();
  const [ada, bo] = [store.open(), store.open()];
  ada.edit((draft) => paint(draft, "water", [1, 1]));
  bo.edit((draft) => paint(draft, "woods", [1, 1], [3, 3]));
  await vi.advanceTimersByTimeAsync(20_000);
  expect([bo.autosave.conflicts.value, store.version.revision]).toEqual([[[1, 1]], 1]);
  bo.autosave.resolveConflict("theirs");
  await vi.advanceTimersByTimeAsync(20_000);
  expect(terrainAt(store.version.draft, [1, 1], [3, 3])).toEqual(["water", "woods"]);
  bo.history.undo();
  await vi.advanceTimersByTimeAsync(20_000);
  expect(terrainAt(store.version.draft, [1, 1], [3, 3])).toEqual(["woods", "woods"]);
});

test("a save whose answer was lost does not conflict with its own sequel", async () => {
  const store = new Store();
  const ada = store.open();
  store.losesAnswers = true;
  ada.edit((draft) => paint(draft, "water", [1, 1]));
  await ada.autosave.sync();
  expect(ada.autosave.unsaved.value).toBe(true);
  store.losesAnswers = false;
  ada.edit((draft) => paint(draft, "woods", [1, 1]));
  await vi.advanceTimersByTimeAsync(20_000);
  expect([ada.autosave.unsaved.value, ada.autosave.mergedOthersWork.value]).toEqual([false, false]);
  expect(terrainAt(store.version.draft, [1, 1])).toEqual(["woods"]);
});

test("typing is undone as one step, and undo never takes another's later work", () => {
  const history = new History(blank());
  for (const name of ["D", "Do", "Dock"]) history.edit("name", (draft) => ({ ...draft, name }), "name");
  history.edit("terrain", (draft) => paint(draft, "water", [1, 1], [2, 1]));
  history.draft.value = paint(history.draft.value, "woods", [2, 1]);
  history.undo();
  history.undo();
  expect(history.draft.value.name).toBe("Yard");
  expect(terrainAt(history.draft.value, [1, 1], [2, 1])).toEqual(["clear", "woods"]);
  history.redo();
  history.redo();
  expect(terrainAt(history.draft.value, [1, 1], [2, 1])).toEqual(["water", "woods"]);
});

test("what another GM saves during a stroke is not painted over unasked", async () => {
  const store = new Store();
  let drawing = true;
  const [ada, bo] = [store.open(), store.open(() => drawing)];
  const before = bo.history.draft.value;
  ada.edit((draft) => paint(draft, "water", [1, 1]));
  await vi.advanceTimersByTimeAsync(20_000);
  bo.history.record({ label: "terrain", before, after: paint(before, "woods", [1, 1]) });
  drawing = false;
  await vi.advanceTimersByTimeAsync(20_000);
  expect(bo.autosave.conflicts.value).toEqual([[1, 1]]);
});
