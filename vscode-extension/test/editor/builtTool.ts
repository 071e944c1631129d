// A project's opt tool that a test can build again.

import * as fs from "node:fs";
import * as path from "node:path";
import which from "which";

/** Replaces `file`, as a linker does, with a script that runs the shell's `prelude` and then mlir-opt. */
export function buildTool(file: string, prelude = ""): void {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  const script = `#!/bin/sh\n${prelude}\nexec ${which.sync("mlir-opt-22")} "$@"\n`;
  fs.writeFileSync(`${file}.new`, script, { mode: 0o755 });
  fs.renameSync(`${file}.new`, file);
}
