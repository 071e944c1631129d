import * as path from "node:path";
import type { Location } from "vscode-languageclient/node";
import { plainText } from "../plainText";
import type { Use } from "./protocol";

/** A row of a quick pick that leads to a place. */
export interface Row {
  label: string;
  description?: string;
  detail?: string;
  location: Location;
}

/** `file` is the path to show for the use's location. */
export function implementationRow({ location, role, text, isGuess }: Use, file: string): Row {
  const description = [oneLine(text), isGuess && "(a guess)"].filter(Boolean).join(" ");
  return { label: plainText(role), description, detail: placeOf(location, file), location };
}

export function exampleRow({ location, text }: Use, file: string): Row {
  return { label: oneLine(text), detail: placeOf(location, file), location };
}

/** The file's name leads, since the tests of an op mostly share their folders. */
export function testRow({ location }: Use, file: string): Row {
  return { label: plainText(path.basename(file)), description: placeOf(location, file), location };
}

export function classRow(location: Location, file: string): Row {
  return { label: placeOf(location, file), location };
}

function placeOf({ range }: Location, file: string): string {
  return plainText(`${file}:${range.start.line + 1}`);
}

function oneLine(text: string): string {
  return plainText(text.trim().replace(/\s*[\r\n]\s*/g, " "));
}
