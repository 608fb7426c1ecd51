import { expect, test } from "vitest";
import { Camera } from "../../../static/src/board/camera";

function cameraOverMap(): Camera {
  const camera = Object.assign(new Camera(), { width: 1000, height: 600 });
  camera.map = { left: -10, top: 0, right: 70, bottom: 20 };
  camera.insets = { top: 50, right: 184, bottom: 50, left: 0 };
  camera.fit(camera.map);
  return camera;
}

test("a fitted map fills the space between the panels", () => {
  const camera = cameraOverMap();
  expect(camera.toScreen({ x: -10, y: 0 })).toEqual({ x: 8, y: 200 });
  expect(camera.toScreen({ x: 70, y: 20 })).toEqual({ x: 808, y: 400 });
});

test("panels that cover nearly everything are ignored", () => {
  const camera = cameraOverMap();
  camera.insets.bottom = 540;
  expect([camera.uncovered.top, camera.uncovered.bottom]).toEqual([0, 600]);
});

test.each([2, 1000, 0.001])("zooming by %d keeps the point under the pointer, within limits", (factor) => {
  const camera = cameraOverMap();
  const before = camera.toPlane({ x: 300, y: 250 });
  camera.zoom(factor, { x: 300, y: 250 });
  expect(camera.scale).toBe(Math.max(8, Math.min(110, 10 * factor)));
  expect(camera.toScreen(before).x).toBeCloseTo(300);
  expect(camera.toScreen(before).y).toBeCloseTo(250);
});

test("the map cannot be dragged out of view", () => {
  const camera = cameraOverMap();
  camera.pan(-1e6, -1e6);
  expect(camera.toScreen({ x: 70, y: 20 })).toEqual({ x: 80, y: 130 });
});

test("revealing pans no further than it must", () => {
  const camera = cameraOverMap();
  expect(camera.panToReveal({ x: 30, y: 10 })).toEqual({ x: 0, y: 0 });
  expect(camera.panToReveal({ x: 70, y: 10 })).toEqual({ x: -7, y: 0 });
});
