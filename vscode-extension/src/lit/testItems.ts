import * as path from "node:path";
import * as vscode from "vscode";
import type { Range } from "vscode-languageclient/node";
import { plainText } from "../plainText";
import { editorRange } from "../server/params";
import { foldersOnDisk } from "./files";
import { type TreeNode, treeOf } from "./tree";

/** Makes the Testing view show `tests`, and returns their items. Items that stay are kept, and so are their results. */
export function showTests(controller: vscode.TestController, tests: Map<string, Range>): Map<string, vscode.TestItem> {
  const items = new Map<string, vscode.TestItem>();

  function show(nodes: TreeNode[], collection: vscode.TestItemCollection): void {
    const wanted = new Set(nodes.map(({ uri }) => uri));
    for (const [id] of [...collection]) if (!wanted.has(id)) collection.delete(id);
    for (const { uri, label, children } of nodes) {
      const item = collection.get(uri) ?? controller.createTestItem(uri, plainText(label), vscode.Uri.parse(uri));
      const range = tests.get(uri);
      item.label = plainText(label);
      item.range = range && editorRange(range);
      // Folders come first, as in the Explorer.
      item.sortText = `${range ? 1 : 0}${label}`;
      if (range) items.set(uri, item);
      if (!collection.get(uri)) collection.add(item);
      show(children, item.children);
    }
  }

  show(topNodes([...tests.keys()]), controller.items);
  return items;
}

/** The tests of a run: those in `include`, or else all, less those in `exclude`. */
export function testsOf(controller: vscode.TestController, request: vscode.TestRunRequest): vscode.TestItem[] {
  const excluded = new Set(request.exclude);
  const itemsIn = (collection: vscode.TestItemCollection) => [...collection].map(([, item]) => item);
  const leaves = (item: vscode.TestItem): vscode.TestItem[] => {
    if (excluded.has(item)) return [];
    return item.range ? [item] : itemsIn(item.children).flatMap(leaves);
  };
  return [...new Set((request.include ?? itemsIn(controller.items)).flatMap(leaves))];
}

/** A workspace's only folder needs no node. A test outside the workspace stands alone. */
function topNodes(tests: string[]): TreeNode[] {
  const folders = foldersOnDisk();
  const byFolder = new Map(folders.map(({ index }) => [index, [] as string[]]));
  const outside: TreeNode[] = [];
  for (const test of tests) {
    const uri = vscode.Uri.parse(test);
    const siblings = byFolder.get(vscode.workspace.getWorkspaceFolder(uri)?.index ?? -1);
    if (siblings) siblings.push(test);
    else outside.push({ uri: test, label: path.posix.basename(uri.path), children: [] });
  }
  const inside = folders.flatMap(({ uri, name, index }) => {
    const children = treeOf(uri.toString(), byFolder.get(index) ?? []);
    return folders.length === 1 || children.length === 0 ? children : [{ uri: uri.toString(), label: name, children }];
  });
  return [...inside, ...outside];
}
