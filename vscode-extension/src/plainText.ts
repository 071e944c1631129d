// Messages quote the user's file, which must never turn into something that can be clicked.

const zeroWidthSpace = "\u200b";

/** Breaks the `[label](target)` links and `$(icon)` marks that notifications and the status bar render. */
export function plainText(text: string): string {
  return text.replace(/([\]$])\(/g, `$1${zeroWidthSpace}(`);
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
