import type * as vscode from "vscode";

const answers = new WeakMap<vscode.TextDocument, { version: number; found: boolean }>();

/** Whether a file is worth the GPU buttons. It is searched once for each version. */
export function mentionsGpuOps(document: vscode.TextDocument): boolean {
  const known = answers.get(document);
  if (known?.version === document.version) return known.found;
  const found = /\b(?:amdgpu|rocdl|gpu)\.\w/.test(document.getText());
  answers.set(document, { version: document.version, found });
  return found;
}
