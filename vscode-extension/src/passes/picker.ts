import * as vscode from "vscode";
import { oneAtATime } from "../oneAtATime";
import { errorMessage, plainText } from "../plainText";
import type { DocumentParams } from "../preview/protocol";
import { Source } from "../preview/source";
import type { Server } from "../server/server";
import { type Choice, choicesFor, isPipeline, listedChoices } from "./choices";
import { PassDocumentation } from "./documentation";
import { completePipelineRequest, type PipelineCompletion, passesRequest } from "./protocol";

const recentKey = "recentPipelines";
const recentLimit = 8;

const editButton = { iconPath: new vscode.ThemeIcon("edit"), tooltip: "Edit or extend before running" };
const documentationButton = { iconPath: new vscode.ThemeIcon("book"), tooltip: "Show documentation and options" };

const icons: Record<Choice["kind"], string> = {
  recent: "history",
  named: "list-ordered",
  pass: "symbol-method",
  typed: "play",
  completion: "arrow-right",
  problem: "warning",
};

interface Item extends vscode.QuickPickItem {
  choice: Choice;
}

/** Asks for a pipeline: a recent one, one of the project's, a single pass, or any typed text. */
export class PassPicker implements vscode.Disposable {
  private readonly documentation = new PassDocumentation();
  /** The last pipeline, until it has run to its end. The picker starts with it, for mending. */
  private unfinished = "";

  constructor(
    private readonly server: Server,
    private readonly memory: vscode.Memento,
  ) {}

  dispose(): void {
    this.documentation.dispose();
  }

  async pick({ textDocument }: DocumentParams, scope: string, text = this.unfinished): Promise<string | undefined> {
    let source: Source | undefined;
    try {
      source = await Source.open(this.server, vscode.Uri.parse(textDocument.uri));
      const listed = listedChoices(await this.server.request(passesRequest, await source.params()), this.recent);
      const pipeline = await this.ask(source, `Preview passes on ${scope}`, listed, text);
      if (pipeline !== undefined) this.unfinished = pipeline;
      return pipeline;
    } catch (error) {
      void vscode.window.showErrorMessage(plainText(`Cannot list the passes: ${errorMessage(error)}`));
      return undefined;
    } finally {
      source?.dispose();
    }
  }

  noteSuccess(pipeline: string): Thenable<void> {
    if (this.unfinished === pipeline) this.unfinished = "";
    return this.memory.update(recentKey, [...new Set([pipeline, ...this.recent])].slice(0, recentLimit));
  }

  private get recent(): string[] {
    return this.memory.get(recentKey, []);
  }

  private ask(source: Source, title: string, listed: Choice[], initial: string): Promise<string | undefined> {
    const picker = vscode.window.createQuickPick<Item>();
    let listedFor: string | undefined;
    // The rows change once for each text, with the server's answer, so that they do not move under a click.
    const update = oneAtATime(async () => {
      const text = picker.value;
      if (text === listedFor) return;
      const completion = text.trim() ? await this.complete(source, text) : undefined;
      if (text !== picker.value) return;
      const { choices, active } = choicesFor(text, listed, completion);
      picker.items = choices.map(itemOf);
      if (active) picker.activeItems = picker.items.filter(({ choice }) => choice === active);
      listedFor = text;
    });
    const setText = (text: string) => {
      picker.value = text;
      void update();
    };

    picker.title = title;
    picker.placeholder = "Search the passes, type a pipeline such as inline,func.func(cse), or paste flags";
    picker.matchOnDescription = true;
    // The flags may have to be fetched from a terminal.
    picker.ignoreFocusOut = true;
    picker.onDidChangeValue(update);
    picker.onDidTriggerItemButton(({ item: { choice }, button }) => {
      if (button === editButton) setText(choice.pipeline);
      else if (choice.pass) void this.documentation.show(choice.pass, source.uri);
    });
    setText(initial);
    picker.show();
    return new Promise<string | undefined>((resolve) => {
      picker.onDidAccept(() => {
        const text = picker.value.trim();
        const choice = picker.selectedItems[0]?.choice;
        // Enter can come before the text has its rows. Only a search's match is still right then.
        const isCurrent = listedFor === picker.value || (choice && listed.includes(choice) && !isPipeline(text));
        if (!choice || !isCurrent) resolve(text || undefined);
        // The row of a completion can still be active when its last letter has been typed.
        else if (choice.kind === "completion" && choice.pipeline !== picker.value) setText(choice.pipeline);
        else resolve(choice.pipeline);
      });
      picker.onDidHide(() => resolve(undefined));
    }).finally(() => picker.dispose());
  }

  private async complete(source: Source, text: string): Promise<PipelineCompletion> {
    try {
      return await this.server.request(completePipelineRequest, { ...(await source.params()), text });
    } catch (error) {
      return { prefix: text, items: [], problems: [errorMessage(error)] };
    }
  }
}

function itemOf(choice: Choice): Item {
  const { kind, label, description, detail, pass } = choice;
  const isListed = kind === "recent" || kind === "named" || kind === "pass";
  return {
    choice,
    label: plainText(label),
    description: description && plainText(description),
    detail: detail && plainText(detail),
    iconPath: new vscode.ThemeIcon(icons[kind]),
    buttons: [...(pass ? [documentationButton] : []), ...(isListed ? [editButton] : [])],
    alwaysShow: !isListed,
  };
}
