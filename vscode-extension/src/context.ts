import * as vscode from "vscode";

/** Sets a key for the `when` clauses of package.json. */
export function setContext(key: string, value: boolean | string[]): Thenable<unknown> {
  return vscode.commands.executeCommand("setContext", key, value);
}
