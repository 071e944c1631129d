import * as vscode from "vscode";
import { registerBytecode } from "./bytecode/editor";
import { ChipStatusItem } from "./chip/statusItem";
import { registerDebugTest } from "./debug/commands";
import { debugTestCommand } from "./debug/protocol";
import { narrowDoubleClicks } from "./doubleClick";
import { registerDumps } from "./dumps/commands";
import { offerDumps } from "./dumps/offer";
import { showDumpCommand } from "./dumps/protocol";
import { registerExample } from "./example";
import { registerFailureCommands } from "./failure/commands";
import { leaveFirrtlAlone } from "./firrtl";
import { offerGpuViews } from "./gpuOps";
import { registerOpHistory } from "./history/commands";
import { JudgeStatusItem } from "./judge/statusItem";
import { LanesView } from "./lanes/view";
import { offerTests } from "./lit/controller";
import { runTestCommand } from "./lit/protocol";
import { registerRunTest } from "./lit/runLens";
import { suggestInChecks } from "./lit/suggestInChecks";
import { registerUpdateChecks } from "./lit/updateCommand";
import { noticeLlvmExtension } from "./llvmExtension";
import { registerLowering } from "./lowering/commands";
import { registerWhichPass, whichPassCommand } from "./lowering/whichPass";
import { PdllServer } from "./pdll/server";
import { registerPreviews } from "./preview/commands";
import { registerCompareBuilds } from "./preview/compareBuilds";
import { linkPatterns } from "./preview/patternLinks";
import { PreviewTabs } from "./preview/previewTabs";
import { previewCommand } from "./preview/protocol";
import { SourceMarker } from "./preview/sourceMarker";
import { registerVerdictCommands } from "./proof/commands";
import { registerCompare } from "./proof/compare";
import { highlightDifferences } from "./proof/highlight";
import { whyNotCommand } from "./proof/protocol";
import { showVerdictStatus } from "./proof/statusItem";
import { registerWhyNot } from "./proof/whyNot";
import { ArgumentMemory } from "./run/argumentMemory";
import { registerCheckPasses } from "./run/checkPasses";
import { registerRun } from "./run/commands";
import { ValueDecorations } from "./run/decorations";
import { registerValueHover } from "./run/hover";
import { registerValueLenses } from "./run/lenses";
import { PinnedRun } from "./run/pinnedRun";
import { runCommand } from "./run/protocol";
import { RunStatusItem } from "./run/statusItem";
import { followPython } from "./server/followPython";
import { followSettings } from "./server/followSettings";
import { SelectedPython } from "./server/selectedPython";
import { Server } from "./server/server";
import { startWhenNeeded } from "./server/startWhenNeeded";
import { ServerStatusItem } from "./server/statusItem";
import { StepTree } from "./steps/stepTree";
import { registerOpCommands } from "./tablegen/commands";
import { noticeSkippedPrograms } from "./trust/notice";
import { registerUses } from "./uses/commands";
import { showImplementationCommand, showTestsCommand } from "./uses/protocol";

let server: Server | undefined;
let pdll: PdllServer | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("mlird", { log: true });
  const presentedCommands = [
    previewCommand,
    showDumpCommand,
    runTestCommand,
    debugTestCommand,
    whichPassCommand,
    whyNotCommand,
    runCommand,
    showTestsCommand,
    showImplementationCommand,
  ];
  const python = new SelectedPython(log);
  server = new Server(context.extensionPath, log, presentedCommands, python);
  pdll = new PdllServer(server, log);
  const tabs = new PreviewTabs();
  const marker = new SourceMarker(tabs);
  const tree = new StepTree(tabs, marker);
  const memory = new ArgumentMemory(context.workspaceState);
  const pinned = new PinnedRun(server, memory);
  const tests = offerTests(server, log);

  context.subscriptions.push(
    log,
    new ServerStatusItem(server),
    tree,
    marker,
    tabs,
    registerPreviews(server, tabs, tree, context.workspaceState),
    registerCompareBuilds(tabs),
    linkPatterns(server, tabs),
    registerFailureCommands(server, tree),
    registerVerdictCommands(server, tabs, tree),
    showVerdictStatus(tabs),
    highlightDifferences(tabs),
    registerCompare(server),
    registerWhyNot(server, tabs),
    registerLowering(server, tabs, tree),
    registerWhichPass(server, tabs),
    pinned,
    registerRun(server, tabs, pinned, memory),
    new ValueDecorations(pinned),
    registerValueLenses(pinned),
    registerValueHover(pinned),
    new RunStatusItem(pinned),
    registerCheckPasses(server, tree, memory),
    registerDumps(server, tabs, tree),
    offerDumps(),
    leaveFirrtlAlone(),
    registerOpHistory(server, tabs, marker, tree),
    registerRunTest(server),
    registerDebugTest(server),
    tests,
    registerUses(server, tests),
    registerOpCommands(server),
    pdll,
    registerUpdateChecks(server),
    suggestInChecks(),
    registerBytecode(server),
    offerGpuViews(server),
    new ChipStatusItem(server, tabs),
    new LanesView(server, pinned, context.extensionUri),
    noticeLlvmExtension(context),
    noticeSkippedPrograms(server),
    narrowDoubleClicks(),
    registerExample(context.extensionUri),
    vscode.commands.registerCommand("mlird.restart", () => Promise.all([server?.restart(), pdll?.restart()])),
    vscode.commands.registerCommand("mlird.showLog", () => log.show(true)),
    vscode.workspace.onDidGrantWorkspaceTrust(() => server?.restartIfStarted()),
    followSettings(server),
    python,
    followPython(server, python),
    startWhenNeeded(server),
    new JudgeStatusItem(server),
  );
}

export async function deactivate(): Promise<void> {
  await Promise.all([server?.stop(), pdll?.stop()]);
}
