import * as vscode from "vscode";
import { plainText } from "../plainText";
import type { Failure } from "./outcome";

export async function reportFailure(failure: Failure): Promise<void> {
  const buttons = failure.reproducer ? ["Copy Reproducer"] : [];
  if (await vscode.window.showErrorMessage(plainText(failure.message), ...buttons)) await copyReproducer(failure);
}

export async function copyReproducer({ reproducer }: Failure): Promise<void> {
  if (!reproducer) return;
  await vscode.env.clipboard.writeText(reproducer);
  vscode.window.setStatusBarMessage("Copied the reproducer", 5000);
}
