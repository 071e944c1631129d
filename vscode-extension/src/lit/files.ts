import * as vscode from "vscode";
import type { Server } from "../server/server";
import { type FoundTest, findTestsRequest } from "./protocol";

const extensions = ["mlir", "ttir", "ttgir"];

export const mlirFiles = `**/*.{${extensions.join(",")}}`;

export function hasMlirName({ path }: vscode.Uri): boolean {
  return extensions.some((extension) => path.endsWith(`.${extension}`));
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
