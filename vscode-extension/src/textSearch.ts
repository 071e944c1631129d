import type * as vscode from "vscode";

/** Makes a test for whether a file has `pattern`. A file is searched once for each version. */
export function textSearch(pattern: RegExp): (document: vscode.TextDocument) => boolean {
  const answers = new WeakMap<vscode.TextDocument, { version: number; found: boolean }>();
  return (document) => {
    const known = answers.get(document);
    if (known?.version === document.version) return known.found;
    const found = pattern.test(document.getText());
    answers.set(document, { version: document.version, found });
    return found;
  };
}
