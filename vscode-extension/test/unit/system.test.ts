import assert from "node:assert/strict";
import { test } from "node:test";
import { type System, thisSystem, whyUnsupported } from "../../src/server/system";

const why = (system: Partial<System>) => whyUnsupported({ platform: "linux", arch: "x64", ...system }, "x64");

test("a system that the package does not fit is named, with what to do", () => {
  assert.match(why({ platform: "darwin" }) ?? "", /on macOS.*x86-64 with glibc 2\.28.*Remote-SSH.*mlird\.path/);
  assert.match(why({ arch: "arm64" }) ?? "", /on arm64/);
  assert.match(why({ glibc: null }) ?? "", /without glibc/);
  assert.match(why({ glibc: "2.9" }) ?? "", /on glibc 2\.9/);
});

test("a system that fits, or may fit, is not refused", () => {
  for (const glibc of ["2.28", "2.100", undefined]) assert.equal(why({ glibc }), undefined);
  assert.equal(whyUnsupported(thisSystem(), process.arch), undefined);
});
