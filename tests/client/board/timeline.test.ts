import { expect, test } from "vitest";
import { Timeline } from "../../../static/src/board/timeline";
import type { Cue } from "../../../static/src/net/generated";

const WALK: Cue = {
  cue: "walk",
  unit: "ada",
  path: [
    [0, 0],
    [1, 0],
    [2, 0],
  ],
};
const SHOT: Cue = {
  cue: "shot",
  origin: [2, 0],
  target: [5, 0],
  hit: true,
  look: "bullet",
  shots: 1,
  roll: null,
};
const HURT: Cue = { cue: "float", at: [5, 0], text: "4", tone: "danger" };

function playing(cues: Cue[], until: number): Timeline {
  const timeline = new Timeline();
  timeline.add(cues, 0);
  timeline.advance(until);
  return timeline;
}

test("cues start in order", () => {
  const kindsAt = (now: number) => playing([WALK, SHOT, HURT], now).playing.map(({ cue }) => cue.cue);
  expect([100, 400, 700, 1700, 3000].map(kindsAt)).toEqual([
    ["walk"],
    ["shot"],
    ["shot", "float"],
    ["float"],
    [],
  ]);
});

test("a walker waits at its start, walks, and is then let go", () => {
  const placeAt = (now: number) => playing([SHOT, WALK], now).walkers(now).get("ada");
  expect([100, 470, 700].map(placeAt)).toEqual([[0, 0], [1, 0], undefined]);
});

test("a victim looks unhurt until the shot lands", () => {
  expect([100, 400, 700].map((now) => playing([WALK, SHOT, HURT], now).hasPendingHit(now))).toEqual([
    true,
    true,
    false,
  ]);
});

test("a long backlog is hurried, and the next cue is not", () => {
  const backlog = Array.from({ length: 200 }, () => WALK);
  expect(playing(backlog, 3900).busy).toBe(true);
  const timeline = playing(backlog, 4100);
  expect(timeline.busy).toBe(false);
  timeline.add([WALK], 5000);
  expect(timeline.playing).toEqual([{ cue: WALK, start: 5000, hold: 340, length: 340 }]);
});

test("after a skip the next cue starts at once", () => {
  const timeline = playing([WALK, WALK], 10);
  timeline.clear();
  timeline.add([SHOT], 20);
  expect(timeline.playing.map(({ cue }) => cue)).toEqual([SHOT]);
  expect(timeline.walkers(20).size).toBe(0);
});

test("cues that passed while the tab slept are not announced", () => {
  const started: string[] = [];
  const timeline = new Timeline(({ cue }) => started.push(cue.cue));
  timeline.add([WALK, SHOT, HURT], 0);
  timeline.advance(60_000);
  expect([started, timeline.busy]).toEqual([["walk"], false]);
});

test("a flood of attacks neither piles up nor runs late", () => {
  const timeline = new Timeline();
  for (let now = 0; now < 10_000; now += 20) timeline.add([SHOT, HURT], now);
  expect(timeline.playing.length).toBeLessThanOrEqual(32);
  timeline.advance(15_000);
  expect(timeline.busy).toBe(false);
});
