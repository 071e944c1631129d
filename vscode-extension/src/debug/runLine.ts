import type { CodeLens } from "vscode-languageclient/node";

/** Where the RUN line at the cursor starts, or else the first one. The lenses of `commands`, in turn, mark RUN lines. */
export function runLineAt(lenses: CodeLens[], commands: string[], cursorLine: number): number | undefined {
  const marks = commands.flatMap((name) => lenses.filter(({ command }) => command?.command === name));
  const atCursor = marks.find(({ range }) => range.start.line <= cursorLine && cursorLine <= range.end.line);
  return (atCursor ?? marks[0])?.range.start.line;
}
