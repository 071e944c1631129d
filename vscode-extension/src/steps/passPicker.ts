import * as vscode from "vscode";
import { errorMessage, plainText } from "../plainText";
import { type DocumentParams, type PassesResult, passesRequest } from "../preview/protocol";
import type { Server } from "../server/server";

const recentKey = "recentPipelines";
const recentLimit = 8;

const editButton = { iconPath: new vscode.ThemeIcon("edit"), tooltip: "Edit or extend before running" };

interface Choice extends vscode.QuickPickItem {
  pipeline: string;
}

/** Asks for a pipeline: a recent one, one of the project's, a single pass, or any typed text. */
export class PassPicker {
  constructor(
    private readonly server: Server,
    private readonly memory: vscode.Memento,
  ) {}

  async pick(file: DocumentParams, scope: string): Promise<string | undefined> {
    let offered: PassesResult;
    try {
      offered = await this.server.request(passesRequest, file);
    } catch (error) {
      void vscode.window.showErrorMessage(plainText(`Cannot list the passes: ${errorMessage(error)}`));
      return undefined;
    }
    return ask(`Preview passes on ${scope}`, [
      ...this.recent.map((pipeline) => choice("history", pipeline, "recently used", pipeline)),
      ...offered.pipelines.map(({ name, pipeline }) => choice("list-ordered", name, pipeline, pipeline)),
      ...offered.passes.map(({ name, description }) => choice("symbol-method", name, description, name)),
    ]);
  }

  remember(pipeline: string): Thenable<void> {
    return this.memory.update(recentKey, [...new Set([pipeline, ...this.recent])].slice(0, recentLimit));
  }

  private get recent(): string[] {
    return this.memory.get(recentKey, []);
  }
}

function choice(icon: string, label: string, description: string, pipeline: string): Choice {
  return {
    label: plainText(label),
    description: plainText(description),
    iconPath: new vscode.ThemeIcon(icon),
    buttons: [editButton],
    pipeline,
  };
}

/** VS Code ranks by label, so a bare word, which is more likely a search, gets a label that does not match it. */
function typedChoice(text: string): Choice {
  const [label, description] = /[,({=]/.test(text) ? [text, "as typed"] : ["Run as typed", text];
  return { ...choice("play", label, description, text), buttons: [], alwaysShow: true };
}

function ask(title: string, choices: Choice[]): Promise<string | undefined> {
  const picker = vscode.window.createQuickPick<Choice>();
  const update = () => {
    const text = picker.value.trim();
    picker.items = text ? [...choices, typedChoice(text)] : choices;
  };
  picker.title = title;
  picker.placeholder = "Search the passes, or type a pipeline such as inline,func.func(cse,canonicalize)";
  picker.matchOnDescription = true;
  picker.onDidChangeValue(update);
  picker.onDidTriggerItemButton(({ item }) => {
    picker.value = item.pipeline;
    update();
  });
  update();
  picker.show();
  return new Promise<string | undefined>((resolve) => {
    // On a slow connection, Enter can come before the typed text has its row.
    picker.onDidAccept(() => resolve(picker.selectedItems[0]?.pipeline ?? (picker.value.trim() || undefined)));
    picker.onDidHide(() => resolve(undefined));
  }).finally(() => picker.dispose());
}
