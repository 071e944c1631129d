import * as vscode from "vscode";
import { activeMlirEditor, watchCursor } from "../cursor";
import { mentionsGpuOps } from "../gpuOps";
import { oneAtATime } from "../oneAtATime";
import { plainText } from "../plainText";
import { activePlace } from "../preview/place";
import type { PreviewTabs } from "../preview/previewTabs";
import { positionParams } from "../server/params";
import type { Server } from "../server/server";
import { pickChip } from "./picker";
import { chipRequest } from "./protocol";
import { chipLabel, chipSentence, isKnownChip } from "./words";

const pickCommand = "mlird.pickChip";

/** Shows the chip at the cursor in the status bar; a click opens the picker. */
export class ChipStatusItem implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem("chip", vscode.StatusBarAlignment.Left, -1);
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly server: Server,
    private readonly tabs: PreviewTabs,
  ) {
    this.subscriptions = vscode.Disposable.from(
      this.item,
      watchCursor(
        server,
        oneAtATime(() => this.update()),
      ),
      vscode.commands.registerCommand(pickCommand, () => this.pick()),
    );
    this.item.name = "AMD Chip";
    this.item.command = pickCommand;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async update(): Promise<void> {
    const editor = activeMlirEditor();
    if (!editor) return this.item.hide();
    // The server's own item says when it is down.
    const result = await this.server
      .request(chipRequest, positionParams(editor.document, editor.selection.active))
      .catch(() => undefined);
    if (!result || !(result.chip || mentionsGpuOps(editor.document))) return this.item.hide();
    const icon = result.chip && !isKnownChip(result.chip, result.chips) ? "warning" : "chip";
    this.item.text = `$(${icon}) ${plainText(chipLabel(result))}`;
    this.item.tooltip = plainText(`${chipSentence(result)} Click to select a chip.`);
    this.item.show();
  }

  private async pick(): Promise<void> {
    const place = await activePlace(this.tabs);
    if (place) await pickChip(this.server, place);
    else void vscode.window.showInformationMessage("Open an MLIR file to select its chip.");
  }
}
