import { isUtf8 } from "node:buffer";
import * as vscode from "vscode";
import type { Server } from "../server/server";
import { fromBytecodeRequest, toBytecodeRequest } from "./protocol";

const magic = Buffer.from("ML\xefR", "latin1");

/** A `.mlirbc` file that is new, or that "Save As..." could not convert, holds its text as it is. */
export async function textOfBytecode(server: Server, file: vscode.Uri): Promise<Uint8Array> {
  const content = await vscode.workspace.fs.readFile(file);
  // The magic number is not UTF-8, so no bytecode is.
  if (isUtf8(content)) return content;
  const { output } = await server.request(fromBytecodeRequest, { uri: file.toString() });
  return Buffer.from(output);
}

/** Converts exactly `content`, and not the open document, which may have changed since the save began. */
export async function bytecodeOfText(server: Server, file: vscode.Uri, content: Uint8Array): Promise<Uint8Array> {
  const text = new TextDecoder("utf-8", { fatal: true }).decode(content);
  const { output } = await server.withSnapshot(file, text, (uri) => server.request(toBytecodeRequest, { uri }));
  const bytes = Buffer.from(output, "base64");
  if (!bytes.subarray(0, magic.length).equals(magic)) throw new Error("the server did not answer with MLIR bytecode");
  return bytes;
}
