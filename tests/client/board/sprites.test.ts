import { expect, test } from "vitest";
import { SpriteCache } from "../../../static/src/board/sprites";

test("past its budget, the sprite unused for longest is dropped", () => {
  const sprites = new SpriteCache<{ width: number; height: number }>(200);
  let drawn = "";
  for (const key of "abacab") {
    sprites.get(key, () => {
      drawn += key;
      return { width: 10, height: 10 };
    });
  }
  expect(drawn).toBe("abcb");
});
