// Runs test files, then what failed once more in a new window: VS Code has races of its own, which no wait can rule out.

import * as path from "node:path";
import { run } from "node:test";
import { spec } from "node:test/reporters";

/** Returns the names of the tests that failed, and that of a file that failed as a whole. */
async function runFile(file: string, names: string[] = []): Promise<string[]> {
  const testNamePatterns = names.map((name) => new RegExp(`^${name.replace(/\W/g, "\\$&")}$`));
  const failed: string[] = [];
  const events = run({ files: [file], ...(names.length > 0 && { testNamePatterns }) });
  events.on("test:fail", ({ name }) => failed.push(name));
  for await (const text of events.compose(new spec())) process.stdout.write(text);
  return failed;
}

async function main(files: string[]): Promise<void> {
  for (const file of files) {
    const failed = await runFile(file);
    if (failed.length === 0) continue;
    // A file that crashed has not named its tests, and a pattern would match none of them.
    const crashed = failed.some((name) => path.resolve(name) === path.resolve(file));
    if ((await runFile(file, crashed ? [] : failed)).length > 0) process.exitCode = 1;
    else for (const name of failed) console.log(`WARNING: FLAKY, passed only at the second try: ${name}`);
  }
}

void main(process.argv.slice(2));
