import assert from "node:assert/strict";
import { test } from "node:test";
import { BuildHistory } from "../../src/preview/buildHistory";

type Answer = [build: string | undefined, source: string, compiler?: string];

/** The previous build after each answer. */
function previousBuilds(...answers: Answer[]): (string | undefined)[] {
  const history = new BuildHistory();
  return answers.map(
    ([build, source, compiler = "acme-opt"]) =>
      history.record({ steps: [], notes: [], build, compiler }, source)?.build,
  );
}

test("the previous build is kept through a refresh, until the next build", () => {
  assert.deepEqual(previousBuilds(["1", "a"], ["2", "a"], ["2", "a"], ["3", "a"]), [undefined, "1", "1", "2"]);
});

test("results for different texts are not compared", () => {
  assert.deepEqual(previousBuilds(["1", "a"], ["2", "a"], ["2", "b"]), [undefined, "1", undefined]);
  assert.deepEqual(previousBuilds(["1", "a"], ["2", "b"], ["3", "b"]), [undefined, undefined, "2"]);
});

test("another compiler is not a new build", () => {
  assert.deepEqual(previousBuilds(["1", "a"], ["2", "a", "other-opt"]), [undefined, undefined]);
});

test("a result from while the tool was missing is passed over", () => {
  assert.deepEqual(previousBuilds(["1", "a"], [undefined, "a"], ["2", "a"]), [undefined, undefined, "1"]);
});
