import * as vscode from "vscode";
import { wideColumn } from "../preview/wideColumn";
import type { Pass } from "./protocol";

const scheme = "mlird-pass";

/** Shows a pass's documentation in a read-only tab. It is not rendered, since it may come from the project's files. */
export class PassDocumentation implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  private readonly texts = new Map<string, string>();
  private readonly registration = vscode.workspace.registerTextDocumentContentProvider(scheme, this);

  readonly onDidChange = this.changed.event;

  dispose(): void {
    this.registration.dispose();
  }

  /** Opens below `source`, where the picker does not cover it, and leaves the focus in the picker. */
  async show(pass: Pass, source: vscode.Uri): Promise<void> {
    const uri = vscode.Uri.from({ scheme, path: `/${pass.name}.md` });
    this.texts.set(uri.path, pass.documentation);
    this.changed.fire(uri);
    await vscode.window.showTextDocument(uri, { viewColumn: await wideColumn(source), preserveFocus: true });
  }

  provideTextDocumentContent({ path }: vscode.Uri): string {
    return this.texts.get(path) ?? "Open this again from the pass picker.\n";
  }
}
