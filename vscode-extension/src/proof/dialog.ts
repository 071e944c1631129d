import * as vscode from "vscode";
import { plainText } from "../plainText";
import { differs, type Proof, proofLines } from "./words";

/** A notification has no line breaks, and would outlast the text that it is about. */
export function showProof(title: string, proof: Proof, ...buttons: string[]): Thenable<string | undefined> {
  const options = { modal: true, detail: plainText(proofLines(proof).join("\n")) };
  return differs(proof)
    ? vscode.window.showWarningMessage(plainText(title), options, ...buttons)
    : vscode.window.showInformationMessage(plainText(title), options, ...buttons);
}
