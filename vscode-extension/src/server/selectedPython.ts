import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import { oneAtATime } from "../oneAtATime";
import { errorMessage } from "../plainText";

const pythonExtension = "ms-python.python";

/** The part of the Python extension's API that is used here. */
interface Environments {
  getActiveEnvironmentPath(folder?: vscode.Uri): { id: string; path: string };
  resolveEnvironment(path: { id: string; path: string }): Promise<{ executable: { uri?: vscode.Uri } } | undefined>;
  onDidChangeActiveEnvironmentPath: vscode.Event<unknown>;
}

/** The interpreters that the Python extension has selected. The server looks for MLIR's bindings in them. */
export class SelectedPython implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  private selectionListener: vscode.Disposable | undefined;
  /** By the URI of a folder. The window's own has no key. */
  private interpreters = new Map<string | undefined, string>();

  readonly onDidChange = this.changed.event;
  /** Starts the Python extension, which can take seconds. Nothing should wait for this. */
  readonly refresh = oneAtATime(() =>
    this.read().catch((error) => this.log.warn(`Cannot ask the Python extension: ${errorMessage(error)}`)),
  );

  constructor(private readonly log: vscode.LogOutputChannel) {}

  dispose(): void {
    this.selectionListener?.dispose();
  }

  /** What the last refresh found. */
  of(folder: vscode.Uri | undefined): string | undefined {
    return this.interpreters.get(folder?.toString());
  }

  private async read(): Promise<void> {
    const extension = vscode.extensions.getExtension<{ environments: Environments }>(pythonExtension);
    if (!extension || !vscode.workspace.isTrusted) return;
    const { environments } = await extension.activate();
    this.selectionListener ??= environments.onDidChangeActiveEnvironmentPath(() => this.refresh());

    const interpreters: typeof this.interpreters = new Map();
    for (const folder of [undefined, ...(vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri)]) {
      // The active path may be an environment's folder, or name nothing that exists.
      const environment = await environments.resolveEnvironment(environments.getActiveEnvironmentPath(folder));
      const interpreter = environment?.executable.uri?.fsPath;
      if (interpreter) interpreters.set(folder?.toString(), interpreter);
    }
    if (isDeepStrictEqual(interpreters, this.interpreters)) return;
    this.interpreters = interpreters;
    this.changed.fire();
  }
}
