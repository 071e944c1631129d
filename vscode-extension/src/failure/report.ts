import * as vscode from "vscode";
import { plainText } from "../plainText";
import type { Failure } from "../preview/outcome";
import type { Server } from "../server/server";
import { copy } from "./copy";
import { reduce } from "./reduce";

/** A notification has no line breaks, so the notes are left to the diff and the Steps view. */
export async function reportFailure(server: Server, failure: Failure, mend?: () => unknown): Promise<void> {
  const buttons: { title: string; act(): unknown }[] = [];
  if (failure.isReducible) buttons.push({ title: "Reduce", act: () => reduce(server, failure, failure.pass) });
  if (failure.command)
    buttons.push({ title: "Copy Command", act: () => copy("command", failure.command, failure.trial) });
  if (mend) buttons.push({ title: "Edit Pipeline", act: mend });
  await (await vscode.window.showErrorMessage(plainText(failure.message), ...buttons))?.act();
}
