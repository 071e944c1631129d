import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { after, test } from "node:test";
import { replaceFile } from "../../src/bytecode/replaceFile";

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "mlird-replace-"));
after(() => fs.rmSync(scratch, { recursive: true }));

function oldFile(): string {
  const file = path.join(fs.mkdtempSync(path.join(scratch, "folder ")), "old");
  fs.writeFileSync(file, "old", { mode: 0o640 });
  return file;
}

test("keeps permissions and links", async () => {
  const file = oldFile();
  fs.symlinkSync(file, `${file}.link`);
  await replaceFile(`${file}.link`, Buffer.from("new"));
  assert.equal(fs.readFileSync(file, "utf8"), "new");
  assert.equal(fs.statSync(file).mode & 0o777, 0o640);
  assert.equal(fs.readlinkSync(`${file}.link`), file);
});

test("creates a missing file", async () => {
  const file = path.join(scratch, "missing");
  await replaceFile(file, Buffer.from("new"));
  assert.equal(fs.readFileSync(file, "utf8"), "new");
});

test("a write that fails leaves the file, and nothing else", async (context) => {
  const file = oldFile();
  const handle = await fs.promises.open(file);
  context.mock.method(Object.getPrototypeOf(handle), "sync", () => Promise.reject(new Error("no space left")));
  await handle.close();
  await assert.rejects(replaceFile(file, Buffer.from("new")), /no space left/);
  assert.equal(fs.readFileSync(file, "utf8"), "old");
  assert.deepEqual(fs.readdirSync(path.dirname(file)), ["old"]);
});
