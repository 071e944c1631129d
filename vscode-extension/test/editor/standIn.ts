import { execFileSync } from "node:child_process";
import * as path from "node:path";

/** Packages the extension in a folder of test/editor, and returns its .vsix file. */
export function packageStandIn(folder: string): string {
  const vsix = path.resolve(`out/test/${folder}.vsix`);
  execFileSync(
    path.resolve("node_modules/.bin/vsce"),
    ["package", "--no-dependencies", "--allow-missing-repository", "--skip-license", "--out", vsix],
    { cwd: `test/editor/${folder}` },
  );
  return vsix;
}
