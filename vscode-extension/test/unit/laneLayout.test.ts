import assert from "node:assert/strict";
import { test } from "node:test";
import { bandHeights, fontSize, layOut, planFor } from "../../src/lanes/webview/layout";

const butterfly = (distance: number) => ({
  group: 2 * distance,
  sources: Array.from({ length: 64 }, (_, lane) => lane ^ distance),
});

test("a wave that fits is one band, with a gap between groups", () => {
  const { lanesPerBand, width, pitch, x } = layOut(butterfly(2), 1400);
  assert.equal(lanesPerBand, 64);
  assert.ok(width <= 1400);
  assert.equal(x(3) - x(2), pitch);
  assert.ok(x(4) - x(3) > pitch);
  assert.equal(x(63) + pitch / 2, width);
});

test("a narrow panel gets bands that fit it", () => {
  for (const [available, lanes] of [
    [900, 32],
    [400, 16],
    [200, 8],
  ] as const) {
    const { lanesPerBand, width, x } = layOut(butterfly(1), available);
    assert.equal(lanesPerBand, lanes);
    assert.ok(width <= available);
    assert.equal(x(lanes), x(0));
  }
});

test("no wire is cut, even if the drawing must scroll", () => {
  assert.equal(layOut(butterfly(16), 200).lanesPerBand, 32);
  const broadcast = { group: 16, sources: Array.from({ length: 64 }, (_, lane) => (lane < 32 ? null : 31)) };
  const { lanesPerBand, width } = layOut(broadcast, 200);
  assert.equal(lanesPerBand, 64);
  assert.ok(width > 200);
});

test("two bands fit a low panel by leaving out their rulers", () => {
  assert.ok(bandHeights(1, 140).ruler > 0);
  const { cell, wire, ruler, gap } = bandHeights(2, 140);
  assert.equal(ruler, 0);
  assert.ok(2 * (2 * cell + wire) + gap <= 140);
});

test("cells widen to fit the values of a run", () => {
  const swaps = { sources: Array.from({ length: 64 }, (_, lane) => lane ^ 1), group: 2 };
  const { lanesPerBand, pitch } = layOut(swaps, 1300, 5);
  assert.equal(lanesPerBand, 32);
  assert.ok(fontSize(pitch, 5) >= 10);
});

test("values are turned only if lanes would not fit otherwise", () => {
  assert.equal(planFor(butterfly(1), 1300, 200, 3).isTurned, false);
  for (const distance of [1, 32]) {
    const { isTurned, layout, height } = planFor(butterfly(distance), 1000, 200, 6);
    assert.ok(isTurned && layout.width <= 1000 && height <= 200);
  }
});
