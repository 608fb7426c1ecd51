import { expect, test } from "vitest";
import { BoardIndex, isNear } from "../../../static/src/board/board-index";
import { cellsOf, centreOf, hexKey, within } from "../../../static/src/board/hexes";
import type { Board } from "../../../static/src/net/generated";

const BOARD: Board = {
  rows: Object.fromEntries(Array.from({ length: 21 }, (_, row) => [row - 10, [[-10, 21, {}]]])),
  edges: [],
  labels: [],
  orientation: "pointy",
  metres_per_hex: 2,
  sight_range: 30,
  theme: "grass",
  picture: null,
};

const changes = (edit: Partial<Board>) =>
  new BoardIndex({ ...BOARD, ...edit }).changesSince(new BoardIndex(BOARD));

test("cells take the server's defaults, and a gap in a row is no hex", () => {
  const board: Board = {
    ...BOARD,
    rows: {
      2: [
        [-1, 1, { terrain: "building" }],
        [1, 2, {}],
      ],
    },
  };
  const ground = new BoardIndex(board);
  expect(ground.at([-1, 2])).toEqual({
    terrain: "building",
    elevation: 0,
    height: 2,
    material: "",
    damage: 0,
    hazard: "",
  });
  expect([ground.at([0, 2]), ground.at([-2, 2]), ground.at([3, 2])]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
  expect([...cellsOf(board).keys()]).toEqual(["-1,2", "1,2", "2,2"]);
});

test.each(["flat", "pointy"] as const)("a box on a %s map is given exactly its hexes", (orientation) => {
  const box = { left: -6.2, top: 1.1, right: 3.4, bottom: 5.3 };
  const visited: string[] = [];
  new BoardIndex({ ...BOARD, orientation }).each(box, 1, (hex) => visited.push(hexKey(hex)));
  const expected = within([0, 0], 10).filter((hex) => isNear(box, centreOf(hex, orientation), 1));
  expect(visited.length).toBeGreaterThan(20);
  expect(visited).toEqual(expected.map(hexKey));
});

test("only what differs counts as changed", () => {
  expect(changes(structuredClone(BOARD))).toEqual([]);
  expect(
    changes({
      rows: {
        ...BOARD.rows,
        3: [
          [-10, 19, {}],
          [9, 1, { terrain: "woods" }],
        ],
      },
    }),
  ).toEqual([
    [9, 3],
    [10, 3],
  ]);
  expect(changes({ edges: [{ at: [1, 2], direction: 0, kind: "door" }] })).toEqual([[1, 2]]);
  expect(changes({ theme: "snow" })).toBeNull();
});

test("shading spans the levels that a map has", () => {
  const reliefOf = (low: number, high: number) =>
    new BoardIndex({
      ...BOARD,
      rows: {
        0: [
          [0, 1, { elevation: low }],
          [1, 1, { elevation: high }],
        ],
      },
    }).elevationRange;
  expect(reliefOf(-1, 3)).toEqual({ base: 0, spread: 4 });
  expect(reliefOf(-20, 100)).toEqual({ base: 0, spread: 128 });
  expect(reliefOf(97, 100)).toEqual({ base: 100, spread: 4 });
});
