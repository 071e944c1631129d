import * as vscode from "vscode";
import type { Failure } from "../preview/outcome";
import type { Server } from "../server/server";
import type { StepTree } from "../steps/stepTree";
import { copy } from "./copy";
import { reduce } from "./reduce";

/** Registers the commands on the failure in the Steps view. */
export function registerFailureCommands(server: Server, tree: StepTree): vscode.Disposable {
  const register = (command: string, act: (failure: Failure) => unknown) =>
    vscode.commands.registerCommand(command, () => {
      const failure = tree.preview?.state.outcome.failure;
      if (failure) void act(failure);
      else void vscode.window.showInformationMessage("Preview a pass that fails, crashes or hangs first.");
    });
  return vscode.Disposable.from(
    register("mlird.reduce", (failure) => reduce(server, failure, failure.pass)),
    register("mlird.copyCommand", ({ command, trial }) => copy("command", command, trial)),
    register("mlird.copyReproducer", ({ reproducer, trial }) => copy("reproducer", reproducer, trial)),
  );
}
