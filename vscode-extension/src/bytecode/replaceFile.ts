import { randomUUID } from "node:crypto";
import * as fs from "node:fs/promises";
import * as path from "node:path";

/** Writes a file whole or not at all. An existing file keeps its permissions, and a link to it stays a link. */
export async function replaceFile(name: string, content: Uint8Array): Promise<void> {
  const existing = await fs.realpath(name).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ENOENT") throw error;
    return undefined;
  });
  // Renaming would replace even a file that is read-only.
  if (existing) await fs.access(existing, fs.constants.W_OK);
  const target = existing ?? name;
  const temporary = path.join(path.dirname(target), `.mlird-${randomUUID()}.tmp`);
  const file = await fs.open(temporary, "wx");
  try {
    try {
      if (existing) await file.chmod((await fs.stat(existing)).mode);
      await file.writeFile(content);
      await file.sync();
    } finally {
      await file.close();
    }
    await fs.rename(temporary, target);
  } catch (error) {
    await fs.rm(temporary, { force: true });
    throw error;
  }
}
