import * as vscode from "vscode";
import type { TextDocumentPositionParams } from "vscode-languageclient/node";
import { plainText } from "../plainText";
import { registerOpQuestion } from "../preview/place";
import type { PreviewTabs } from "../preview/previewTabs";
import { attempt } from "../progress";
import type { Server } from "../server/server";
import { previewSteps } from "./previewSteps";

/** The command of the code action "Which pass lowers this OP?". */
export const whichPassCommand = "mlird.whichPass";

interface Answer {
  op: string;
  /** A pipeline that must run first, or "". */
  before: string;
  message: string;
  passes: { pipeline: string; makes: string[] }[];
}

/** Lists the passes that remove an op, and previews the one that the user picks. */
export function registerWhichPass(server: Server, tabs: PreviewTabs): vscode.Disposable {
  async function ask(place: TextDocumentPositionParams): Promise<void> {
    const answer = await attempt("Trying passes on the op", "Cannot find a pass", (token) =>
      server.execute<Answer>(whichPassCommand, place, token),
    );
    const pipeline = answer && (await pick(answer));
    if (pipeline) await previewSteps(server, place, { transform: "pipeline", pipeline }, () => pipeline);
  }

  return registerOpQuestion(server, tabs, { ofServer: whichPassCommand, ofPalette: "mlird.findLoweringPass" }, ask);
}

async function pick({ op, before, message, passes }: Answer): Promise<string | undefined> {
  if (passes.length === 0) {
    void vscode.window.showInformationMessage(plainText(message));
    return undefined;
  }
  const items = passes.map(({ pipeline, makes }) => ({
    label: plainText(pipeline),
    detail: plainText(makes.length > 0 ? `Makes ${makes.join(", ")}` : "Makes no new op"),
    pipeline: before ? `${before},${pipeline}` : pipeline,
  }));
  const choice = await vscode.window.showQuickPick(items, {
    title: plainText(`Passes that lower ${op}${before && `, after ${before}`}`),
    placeHolder: "Pick one to preview it",
    matchOnDetail: true,
  });
  return choice?.pipeline;
}
