import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { after, test } from "node:test";
import { locateServer, type SearchContext } from "../../src/server/locate";

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "mlird-locate-"));
after(() => fs.rmSync(scratch, { recursive: true }));

const bundled = "extension/server/bin/mlird";
const buildTree = "checkout/build/bin/mlird";
const inWorkspace = "workspace/build/bin/mlird";
const onPath = "bin/mlird";

/** Searches a new folder that holds only `programs`, and returns the one found. */
async function locate(programs: string[], overrides: Partial<SearchContext> = {}): Promise<string> {
  const root = fs.mkdtempSync(path.join(scratch, "root "));
  for (const program of programs) {
    fs.mkdirSync(path.dirname(path.join(root, program)), { recursive: true });
    fs.writeFileSync(path.join(root, program), "", { mode: 0o755 });
  }
  const found = await locateServer({
    configured: "",
    extensionFolder: path.join(root, "extension"),
    buildTreeServer: path.join(root, buildTree),
    workspaceFolders: [path.join(root, "other"), path.join(root, "workspace")],
    trusted: true,
    whyUnsupported: () => undefined,
    home: path.join(root, "home"),
    searchPath: path.join(root, "bin"),
    ...overrides,
  });
  return path.relative(root, found);
}

test("prefers the bundled server, then the build tree, the workspace and PATH", async () => {
  const order = [bundled, buildTree, inWorkspace, onPath];
  for (const [index, expected] of order.entries()) assert.equal(await locate(order.slice(index)), expected);
});

test("skips only the server of an untrusted workspace", async () => {
  assert.equal(await locate([inWorkspace, onPath], { trusted: false }), onPath);
  assert.equal(await locate([buildTree, onPath], { trusted: false }), buildTree);
});

test("a setting may use ~, the workspace folder, a relative path or a name", async () => {
  const programs = [bundled, inWorkspace, "home/mlird", "bin/mlird-22"];
  assert.equal(await locate(programs, { configured: "~/mlird" }), "home/mlird");
  assert.equal(await locate(programs, { configured: "${workspaceFolder}/build/bin/mlird" }), inWorkspace);
  assert.equal(await locate(programs, { configured: "build/bin/mlird" }), inWorkspace);
  assert.equal(await locate(programs, { configured: "mlird-22" }), "bin/mlird-22");
});

test("a setting that points into the workspace needs a trusted folder", async () => {
  for (const configured of ["${workspaceFolder}/build/bin/mlird", "./build/bin/mlird"]) {
    await assert.rejects(locate([inWorkspace], { configured, trusted: false }), /Trust the workspace/);
    await assert.rejects(locate([inWorkspace], { configured, workspaceFolders: [] }), /Open a folder/);
  }
});

test("a wrong setting is an error, not a reason to run another server", async () => {
  await assert.rejects(locate([bundled], { configured: "mlrid" }), /Correct or clear mlird.path.*mlrid on PATH/);
});

test("an unsupported system is told so, unless it has a server of its own", async () => {
  const whyUnsupported = () => "not on macOS";
  await assert.rejects(locate([bundled], { whyUnsupported }), /not on macOS/);
  assert.equal(await locate([bundled, onPath], { whyUnsupported }), onPath);
  assert.equal(await locate([bundled, "home/mlird"], { whyUnsupported, configured: "~/mlird" }), "home/mlird");
});

test("a folder is not a server", async () => {
  await assert.rejects(locate(["home/tools/mlird"], { configured: "~/tools" }), /not found/);
});

test("says where it looked", async () => {
  await assert.rejects(locate([]), /scripts\/build.*checkout\/build\/bin\/mlird.*mlird on PATH/);
});
