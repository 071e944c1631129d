import * as path from "node:path";
import type { DebugConfiguration } from "vscode";
import type { DebugCommand } from "./protocol";

/** By preference: C/C++ is last, since many have it only for editing. */
const debuggers = [
  { extension: "llvm-vs-code-extensions.lldb-dap", keys: (args: string[]) => ({ type: "lldb-dap", args }) },
  { extension: "vadimcn.vscode-lldb", keys: (args: string[]) => ({ type: "lldb", args }) },
  {
    extension: "ms-vscode.cpptools",
    // Its `args` reach a shell half quoted, in a way that differs between versions. So gdb gets them directly.
    keys: (args: string[]) => ({
      type: "cppdbg",
      MIMode: "gdb",
      setupCommands: [{ text: `-exec-arguments ${args.map(quotedForShell).join(" ")}` }],
    }),
  },
];

/** For the first debugger extension that is installed, if any. */
export function launchConfiguration(
  { program, folder, arguments: args }: DebugCommand,
  isInstalled: (extension: string) => boolean,
): DebugConfiguration | undefined {
  const keys = debuggers.find(({ extension }) => isInstalled(extension))?.keys(args);
  return keys && { name: path.basename(program), request: "launch", program, cwd: folder, ...keys };
}

/** VS Code expands `${command:x}` in a launch configuration and has no escape for it. A line break ends gdb's command. */
export function survivesLaunch({ program, folder, arguments: args }: DebugCommand): boolean {
  return ![program, folder, ...args].some((text) => /\$\{|[\r\n]/.test(text));
}

function quotedForShell(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}
