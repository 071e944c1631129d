/** A test, or a folder if it has children. */
export interface TreeNode {
  uri: string;
  label: string;
  children: TreeNode[];
}

/** Sorts the tests under `folder` into its subfolders. A chain of single folders becomes one node. */
export function treeOf(folder: string, tests: string[]): TreeNode[] {
  const prefix = folder.endsWith("/") ? folder : `${folder}/`;
  const byName = new Map<string, string[]>();
  for (const test of tests) {
    const [name = ""] = test.slice(prefix.length).split("/", 1);
    const inside = byName.get(name) ?? [];
    if (test !== prefix + name) inside.push(test);
    byName.set(name, inside);
  }
  return [...byName].map(([name, inside]) => {
    const node = { uri: prefix + name, label: decodeURIComponent(name), children: treeOf(prefix + name, inside) };
    const only = node.children.length === 1 ? node.children[0] : undefined;
    return only?.children.length ? { ...only, label: `${node.label}/${only.label}` } : node;
  });
}

/** Whether `uri` is one of `places`, or in a folder that is. */
export function isWithin(uri: string, places: ReadonlySet<string>): boolean {
  for (let end = uri.length; end > 0; end = uri.lastIndexOf("/", end - 1)) {
    if (places.has(uri.slice(0, end)) || places.has(uri.slice(0, end + 1))) return true;
  }
  return false;
}
