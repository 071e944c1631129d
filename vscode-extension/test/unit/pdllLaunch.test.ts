import assert from "node:assert/strict";
import { test } from "node:test";
import { argumentsOf, widened } from "../../src/pdll/launch";

const running = { program: "pdll", includeFolders: ["/a", "/b"] };

test("a document that needs no new folder keeps the server running", () => {
  assert.equal(widened(running, { program: "pdll", includeFolders: ["/b"] }), running);
});

test("new folders come last, so the includes of other documents resolve as before", () => {
  const launch = widened(running, { program: "pdll", includeFolders: ["/c", "/a"] });
  assert.deepEqual(argumentsOf(launch), ["--pdll-extra-dir=/a", "--pdll-extra-dir=/b", "--pdll-extra-dir=/c"]);
});

test("another program starts afresh", () => {
  const needed = { program: "newer", includeFolders: ["/c"] };
  assert.equal(widened(running, needed), needed);
  assert.equal(widened(undefined, needed), needed);
});
