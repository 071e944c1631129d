import type * as vscode from "vscode";
import { setContext } from "./context";
import { activeMlirEditor, watchCursor } from "./cursor";
import type { Server } from "./server/server";
import { textSearch } from "./textSearch";

export const mentionsGpuOps = textSearch(/\b(?:amdgpu|rocdl|gpu)\.\w/);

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
