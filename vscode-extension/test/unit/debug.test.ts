import assert from "node:assert/strict";
import { test } from "node:test";
import { launchConfiguration, survivesLaunch } from "../../src/debug/launch";
import { runLineAt } from "../../src/debug/runLine";

const command = { program: "/bin/acme-opt", folder: "/test", arguments: ["it's.mlir", "-p=a(b, $c)"], gdb: "" };
const common = { name: "acme-opt", request: "launch", program: "/bin/acme-opt", cwd: "/test" };

function configurationWith(...installed: string[]) {
  return launchConfiguration(command, (extension) => installed.includes(extension));
}

function lens(name: string, first: number, last = first) {
  const range = { start: { line: first, character: 0 }, end: { line: last, character: 9 } };
  return { range, command: { title: "", command: name } };
}

test("an LLDB extension gets the arguments as they are, and goes before C/C++", () => {
  const expected = { ...common, type: "lldb", args: command.arguments };
  assert.deepEqual(configurationWith("ms-vscode.cpptools", "vadimcn.vscode-lldb"), expected);
  assert.equal(configurationWith(), undefined);
});

test("gdb gets the arguments quoted for its shell", () => {
  const setupCommands = [{ text: "-exec-arguments 'it'\\''s.mlir' '-p=a(b, $c)'" }];
  const expected = { ...common, type: "cppdbg", MIMode: "gdb", setupCommands };
  assert.deepEqual(configurationWith("ms-vscode.cpptools"), expected);
});

test("what VS Code or gdb would take for a command is not launched", () => {
  assert.equal(survivesLaunch(command), true);
  assert.equal(survivesLaunch({ ...command, arguments: ["${command:x}"] }), false);
  assert.equal(survivesLaunch({ ...command, folder: "/a\nb" }), false);
});

test("the RUN line at the cursor is debugged, or else the first that can be", () => {
  const lenses = [lens("runTest", 0), lens("runTest", 1, 2), lens("debugTest", 1, 2), lens("run", 5)];
  assert.equal(runLineAt(lenses, ["debugTest", "runTest"], 0), 0);
  assert.equal(runLineAt(lenses, ["debugTest", "runTest"], 2), 1);
  assert.equal(runLineAt(lenses, ["debugTest", "runTest"], 5), 1);
  assert.equal(runLineAt([lens("run", 5)], ["debugTest", "runTest"], 5), undefined);
});
