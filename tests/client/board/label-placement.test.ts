import { expect, test } from "vitest";
import { type LabelRequest, placeLabels, type Rect } from "../../../static/src/board/label-placement";

function randomFrom(seed: number) {
  let state = seed;
  return (below: number) => {
    state = (state * 48271) % 2147483647;
    return (state / 2147483647) * below;
  };
}

/** From a few labels on a wide map to sixty on one spot, on both sides of the origin. */
function crowd(seed: number) {
  const random = randomFrom(seed * 7919);
  const spread = [0, 60, 300, 1500][seed % 4] ?? 0;
  const point = () => ({ x: random(spread) - spread / 2, y: random(spread) - spread / 2 });
  const some = <T>(most: number, make: () => T) => Array.from({ length: 1 + random(most) }, make);
  const tokens = some(20, () => ({ ...point(), width: 40, height: 40 }));
  const requests = some<LabelRequest>(60, () => ({
    width: 15 + random(200),
    height: 12 + random(14),
    spots: some(5, point),
    rank: Math.floor(random(5)),
    ...[{ needed: true }, { yields: true }, {}][Math.floor(random(3))],
  }));
  return { tokens, requests };
}

const edges = ({ x, y, width, height }: Rect) => ({
  left: x - width / 2,
  right: x + width / 2,
  top: y - height / 2,
  bottom: y + height / 2,
});

function covers(one: Rect, other: Rect): boolean {
  const [a, b] = [edges(one), edges(other)];
  const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  return across > 0.01 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.01;
}

test("in any crowd, no label covers another, none that is needed is lost, and none is left out without cause", () => {
  let leftOut = 0;
  for (let seed = 1; seed <= 200; seed++) {
    const { tokens, requests } = crowd(seed);
    const places = placeLabels(requests, tokens);
    const placed = places.filter((place) => place !== null);
    const faults = requests.flatMap((request, index) => {
      const place = places[index];
      if (place) {
        const others = [...placed.filter((each) => each !== place), ...(request.yields ? tokens : [])];
        return others.some((other) => covers(place, other)) ? [`${index} covers something`] : [];
      }
      leftOut++;
      const ahead = places.filter((_, other) => (requests[other]?.rank ?? 0) <= request.rank);
      const inTheWay = [...ahead, ...(request.yields ? tokens : [])];
      const isBlocked = request.spots.every((spot) =>
        inTheWay.some((other) => other && covers({ ...request, ...spot }, other)),
      );
      return isBlocked && !request.needed ? [] : [`${index} was left out`];
    });
    expect(faults, `seed ${seed}`).toEqual([]);
  }
  expect(leftOut).toBeGreaterThan(0);
});

test("a label steps off a neighbour's token, but may lie on its own", () => {
  const token = { x: 0, y: 0, width: 40, height: 40 };
  const spots = [0, 50].map((y) => ({ x: 0, y }));
  const name = { width: 60, height: 16, rank: 0, spots };
  expect(placeLabels([name], [token])[0]?.y).toBe(50);
  expect(placeLabels([{ ...name, own: token }], [token])[0]?.y).toBe(0);
});
