import assert from "node:assert/strict";
import { test } from "node:test";
import { choicesFor, listedChoices } from "../../src/passes/choices";

const cse = { name: "cse", description: "Eliminate common sub-expressions", documentation: "" };
const listed = listedChoices({ passes: [cse], pipelines: [] }, []);

function check(text: string, prefix: string, labels: string[], problems: string[]) {
  const items = labels.map((label) => ({ label, description: "" }));
  return choicesFor(text, listed, { prefix, items, problems });
}

test("Enter completes a half-typed name, and runs a whole one", () => {
  assert.equal(check("inline,cs", "inline,", ["cse"], []).active?.pipeline, "inline,cse");
  assert.equal(check("cse,", "cse,", ["cse"], []).active?.kind, "typed");
  assert.equal(check("--cse", "--", ["cse"], []).active?.kind, "typed");
  assert.equal(check("nope,cse", "nope,", ["cse"], ["no pass 'nope'"]).active?.kind, "typed");
});

test("a search shows problems only if it finds nothing", () => {
  const kinds = (text: string) => check(text, "", [], ["no such pass"]).choices.map(({ kind }) => kind);
  assert.deepEqual(kinds("common sub"), ["pass", "typed"]);
  assert.deepEqual(kinds("cze"), ["pass", "typed", "problem"]);
});

test("a long problem goes on over two lines", () => {
  const problem = `${"word ".repeat(20)}did you mean 'cse'?`;
  const row = check("a,b", "", [], [problem]).choices[1];
  assert.equal(`${row?.label} ${row?.detail}`, problem);
});
