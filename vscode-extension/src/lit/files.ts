import * as fs from "node:fs/promises";
import * as vscode from "vscode";
import { contributes } from "../../package.json";
import type { Server } from "../server/server";
import { type FoundTest, findTestsRequest } from "./protocol";

const extensions = ["mlir", "ttir", "ttgir", "fir"];
const firstLine = new RegExp(contributes.languages[0]?.firstLine ?? "(?!)");

export const mlirFiles = `**/*.{${extensions.join(",")}}`;

/** By its name or its first line, as VS Code would tell if it were opened. */
export async function isMlirFile({ path, fsPath }: vscode.Uri): Promise<boolean> {
  if (extensions.some((extension) => path.endsWith(`.${extension}`))) return true;
  try {
    // Opening a pipe would wait for its writer.
    if (!(await fs.stat(fsPath)).isFile()) return false;
    const file = await fs.open(fsPath);
    const { buffer, bytesRead } = await file.read(Buffer.alloc(1000)).finally(() => file.close());
    return firstLine.test(buffer.toString("utf8", 0, bytesRead).split("\n")[0] ?? "");
  } catch {
    return false;
  }
}

export function isMlirOnDisk({ uri, languageId }: vscode.TextDocument): boolean {
  return uri.scheme === "file" && languageId === "mlir";
}

export function foldersOnDisk(): vscode.WorkspaceFolder[] {
  return vscode.workspace.workspaceFolders?.filter(({ uri }) => uri.scheme === "file") ?? [];
}

/** Gives nothing for what does not exist. */
export async function kindOf(uri: vscode.Uri): Promise<"file" | "folder" | undefined> {
  try {
    return (await vscode.workspace.fs.stat(uri)).type & vscode.FileType.Directory ? "folder" : "file";
  } catch {
    return undefined;
  }
}

/** The URIs are spelled as VS Code does, so that they can be compared as strings. */
export async function findTests(
  server: Server,
  places: vscode.Uri[],
  token?: vscode.CancellationToken,
): Promise<FoundTest[]> {
  if (places.length === 0) return [];
  const { tests } = await server.request(findTestsRequest, { uris: places.map(String) }, token);
  return tests.map(({ uri, range }) => ({ uri: vscode.Uri.parse(uri).toString(), range }));
}
