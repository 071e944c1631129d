import * as vscode from "vscode";
import { activeMlirEditor } from "../cursor";
import { inParallel } from "../inParallel";
import { errorMessage, plainText } from "../plainText";
import { withProgressIfSlow } from "../progress";
import type { Server } from "../server/server";
import { findTests, foldersOnDisk, kindOf } from "./files";
import { updateFile } from "./updateFile";
import type { FileOutcome } from "./updateOutcome";
import { reportUpdate } from "./updateReport";

/** The Explorer passes a URI and then its selection, and the Testing view its selected items. */
type Target = vscode.Uri | vscode.Uri[] | vscode.TestItem | undefined;

export function registerUpdateChecks(server: Server): vscode.Disposable {
  return vscode.commands.registerCommand("mlird.updateChecks", async (...targets: Target[]) => {
    const places = placesOf(targets);
    if (places.length > 0) await update(server, places);
    else void vscode.window.showInformationMessage("Open an MLIR test to update its CHECK lines.");
  });
}

function placesOf(targets: Target[]): vscode.Uri[] {
  const places = targets.flat().flatMap((target) => {
    if (!target || target instanceof vscode.Uri) return target ?? [];
    // Only the root of our tests has no URI.
    return target.uri ?? foldersOnDisk().map(({ uri }) => uri);
  });
  const active = activeMlirEditor()?.document.uri;
  return places.length === 0 && active ? [active] : places;
}

function update(server: Server, places: vscode.Uri[]): Promise<void> {
  return withProgressIfSlow("Updating CHECK lines", async (token, report) => {
    try {
      const files = await filesIn(server, places, token);
      const outcomes: FileOutcome[] = [];
      await inParallel(files, token, async (file) => {
        const outcome = await updateFile(server, file, token);
        if (outcome) outcomes.push(outcome);
        if (files.length > 1) report(`${outcomes.length} of ${files.length} files`);
      });
      void reportUpdate(outcomes, files.length);
    } catch (error) {
      if (token.isCancellationRequested) return;
      void vscode.window.showErrorMessage(plainText(`Cannot find the tests: ${errorMessage(error)}`));
    }
  });
}

/** A file is taken as it is, since its RUN line may not be saved yet. */
async function filesIn(server: Server, places: vscode.Uri[], token: vscode.CancellationToken): Promise<vscode.Uri[]> {
  const kinds = await Promise.all(places.map(kindOf));
  const folders = places.filter((_, index) => kinds[index] === "folder");
  const files = places.filter((place) => !folders.includes(place)).map(String);
  const found = (await findTests(server, folders, token)).map(({ uri }) => uri);
  return [...new Set([...files, ...found])].map((uri) => vscode.Uri.parse(uri));
}
