import assert from "node:assert/strict";
import { test } from "node:test";
import { isWithin, type TreeNode, treeOf } from "../../src/lit/tree";

function outline(nodes: TreeNode[]): string {
  return nodes.map(({ label, children }) => (children.length ? `${label}(${outline(children)})` : label)).join(" ");
}

function treeOfPaths(...paths: string[]): TreeNode[] {
  const uris = paths.map((path) => `file:///project/${path}`);
  return treeOf("file:///project", uris);
}

test("tests are sorted into their folders", () => {
  assert.equal(
    outline(treeOfPaths("a/x.mlir", "top.mlir", "a/b/y.mlir", "ab/z.mlir")),
    "a(x.mlir b(y.mlir)) top.mlir ab(z.mlir)",
  );
});

test("a chain of single folders is one node, with the URI of the last", () => {
  const tree = treeOfPaths("mlir/test/IR/x.mlir");
  assert.equal(outline(tree), "mlir/test/IR(x.mlir)");
  assert.equal(tree[0]?.uri, "file:///project/mlir/test/IR");
});

test("labels are decoded, and the root of the disk can be the folder", () => {
  assert.deepEqual(treeOf("file:///", ["file:///a%20b.mlir"]), [
    { uri: "file:///a%20b.mlir", label: "a b.mlir", children: [] },
  ]);
});

test("a test is within itself and its folders, and not within a name that only starts alike", () => {
  const within = (place: string) => isWithin("file:///a/bc/x.mlir", new Set([place]));
  assert.deepEqual(["file:///a/bc/x.mlir", "file:///a/bc", "file:///a", "file:///"].map(within), [
    true,
    true,
    true,
    true,
  ]);
  assert.deepEqual(["file:///a/b", "file:///a/bc/x"].map(within), [false, false]);
});
