/** Breaks a text into lines of at most `columns`, at spaces where it can. */
export function wrap(text: string, columns: number): string[] {
  const line = new RegExp(`\\S.{0,${columns - 1}}(?=\\s|$)|\\S{${columns}}`, "gu");
  return (text.match(line) ?? []).map((part) => part.trimEnd());
}
