import type * as vscode from "vscode";
import type { Signature } from "./protocol";

/** The arguments that the user chose for each function. They lapse when the types of its parameters change. */
export class ArgumentMemory {
  constructor(private readonly state: vscode.Memento) {}

  get(file: vscode.Uri, signature: Signature): string[] | undefined {
    return this.state.get(keyOf(file, signature));
  }

  async set(file: vscode.Uri, signature: Signature, values: string[]): Promise<void> {
    await this.state.update(keyOf(file, signature), values);
  }
}

export function typesOf({ parameters }: Signature): string {
  return parameters.map(({ type }) => type).join(", ");
}

function keyOf(file: vscode.Uri, signature: Signature): string {
  return `arguments ${file} ${signature.function}(${typesOf(signature)})`;
}
