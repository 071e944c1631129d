import { parse } from "jsonc-parser";

/** The `restrictedConfigurations` of package.json, less those for tests: running one asks for trust by itself. */
export const programSettings = [
  "mlird.path",
  "mlird.optTool",
  "mlird.python",
  "mlird.dialectPlugins",
  "mlird.passPlugins",
];

/** The programs that the text of a settings.json names, or of a .code-workspace file, whose settings are a `section`. */
export function namedPrograms(text: string, section?: string): string[] {
  const file = parse(text);
  const settings = section ? file?.[section] : file;
  return programSettings
    .flatMap((name): unknown => settings?.[name])
    .filter((program): program is string => typeof program === "string" && program !== "");
}
