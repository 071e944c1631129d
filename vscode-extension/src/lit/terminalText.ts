/** VS Code shows a test's output and messages in a terminal, where an escape character could make a link or hide text. */
export function withoutEscapes(text: string): string {
  return text.replace(/[^\P{Cc}\t\r\n]/gu, "\ufffd");
}

/** Whole lines, as a terminal needs them. */
export function terminalLines(text: string): string {
  return `${withoutEscapes(text).trimEnd()}\n`.replace(/\r?\n/g, "\r\n");
}
