import * as vscode from "vscode";
import type { Server } from "../server/server";
import { openClass } from "../uses/openClass";
import { patternMentions } from "./patternMentions";
import { type PreviewTabs, previewScheme } from "./previewTabs";
import { shownLineOf } from "./render";
import { columnShowing } from "./wideColumn";

const openPatternCommand = "mlird.openPattern";

/** Links each rewrite pattern that a preview's notes name to its class. Only a click searches the workspace. */
export function linkPatterns(server: Server, tabs: PreviewTabs): vscode.Disposable {
  function provideDocumentLinks(document: vscode.TextDocument): vscode.DocumentLink[] {
    const pane = tabs.paneAt(document.uri);
    if (!pane) return [];
    const { state } = pane.preview;
    const header = document.getText(new vscode.Range(0, 0, shownLineOf(state, pane.part, 0), 0));
    return patternMentions(header, state.outcome.patterns ?? []).map(({ name, offset }) => {
      const range = new vscode.Range(document.positionAt(offset), document.positionAt(offset + name.length));
      // VS Code decodes the query once more than it encodes it.
      const query = encodeURIComponent(JSON.stringify([document.uri.toString(), name]));
      const target = vscode.Uri.from({ scheme: "command", path: openPatternCommand, query });
      return { range, target, tooltip: "Go to the pattern's class" };
    });
  }

  async function openPattern(previewUri: string, name: string): Promise<void> {
    const source = tabs.paneAt(vscode.Uri.parse(previewUri))?.preview.source;
    // In the preview's own group, the file would replace the preview.
    if (source) await openClass(server, await source.params(), name, columnShowing(source.uri));
  }

  return vscode.Disposable.from(
    vscode.languages.registerDocumentLinkProvider({ scheme: previewScheme }, { provideDocumentLinks }),
    vscode.commands.registerCommand(openPatternCommand, openPattern),
  );
}
