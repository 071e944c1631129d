import type * as vscode from "vscode";
import { setContext } from "./context";
import { activeMlirEditor, watchCursor } from "./cursor";
import type { Server } from "./server/server";

const answers = new WeakMap<vscode.TextDocument, { version: number; found: boolean }>();

/** A file is searched once for each version. */
export function mentionsGpuOps(document: vscode.TextDocument): boolean {
  const known = answers.get(document);
  if (known?.version === document.version) return known.found;
  const found = /\b(?:amdgpu|rocdl|gpu)\.\w/.test(document.getText());
  answers.set(document, { version: document.version, found });
  return found;
}

/** Shows the GPU buttons on files with GPU ops, and the Lanes tab from the first such file on. */
export function offerGpuViews(server: Server): vscode.Disposable {
  let offered = false;
  return watchCursor(server, () => {
    const document = activeMlirEditor()?.document;
    if (!document || mentionsGpuOps(document) === offered) return;
    offered = !offered;
    void setContext("mlird.hasGpuOps", offered);
    if (offered) void setContext("mlird.hasLanes", true);
  });
}
