import assert from "node:assert/strict";
import { test } from "node:test";
import manifest from "../../package.json";
import schema from "../../schemas/mlird.schema.json";
import { programSettings } from "../../src/trust/namedPrograms";

test("the editor has a setting of the same type for each key of .mlird.json", () => {
  const settings: Record<string, { type: string }> = manifest.contributes.configuration.properties;
  const { $schema, pipelines, ...shared } = schema.properties;
  for (const [key, { type }] of Object.entries(shared)) assert.equal(settings[`mlird.${key}`]?.type, type, key);
});

test("every command, view and editor has our prefix, so none clashes with LLVM's extension", () => {
  const { commands, views, customEditors } = manifest.contributes;
  const names = [
    ...commands.map(({ command }) => command),
    ...Object.values(views).flatMap((container) => container.map(({ id }) => id)),
    ...customEditors.map(({ viewType }) => viewType),
  ];
  for (const name of names) assert.match(name, /^mlird\./);
});

test("each key of .mlird.json can be set for one folder", () => {
  const settings: Record<string, { type: string; scope?: string }> = manifest.contributes.configuration.properties;
  const { $schema, pipelines, ...shared } = schema.properties;
  for (const key of Object.keys(shared)) assert.equal(settings[`mlird.${key}`]?.scope, "resource", key);
});

test("Restricted Mode's message covers each setting that VS Code hides, but those for tests", () => {
  const forTests = ["mlird.litSubstitutions", "mlird.litToolFolders", "mlird.litFeatures", "mlird.fileCheckOptions"];
  assert.deepEqual(
    [...programSettings, ...forTests],
    manifest.capabilities.untrustedWorkspaces.restrictedConfigurations,
  );
});

test("a first line makes a file MLIR only if it hands the file to an opt tool", () => {
  const firstLine = new RegExp(manifest.contributes.languages[0]?.firstLine ?? "");
  for (const command of ["acme-opt %s | FileCheck %s", "not --crash %acme-opt --cse < %s"])
    assert.match(`// RUN: ${command}`, firstLine);
  for (const command of ["flang %s | fir-opt | FileCheck %s", "llc --no-opt %s", "acme-opt --help | FileCheck %s"])
    assert.doesNotMatch(`// RUN: ${command}`, firstLine);
});
