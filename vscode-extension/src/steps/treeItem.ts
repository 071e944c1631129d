import * as vscode from "vscode";
import { plainText } from "../plainText";
import type { Row } from "./rows";

export const openStepCommand = "mlird.steps.open";

/** A row's label can only be coloured through the decoration of a URI. */
const dimmedUri = vscode.Uri.from({ scheme: "mlird-step", path: "/unchanged" });
const dim = new vscode.ThemeColor("disabledForeground");

const icons: Record<Row["kind"], vscode.ThemeIcon | undefined> = {
  whole: new vscode.ThemeIcon("list-ordered"),
  changed: new vscode.ThemeIcon("diff"),
  unchanged: new vscode.ThemeIcon("dash", dim),
  unknown: new vscode.ThemeIcon("question"),
  failed: new vscode.ThemeIcon("error", new vscode.ThemeColor("errorForeground")),
  listing: new vscode.ThemeIcon("file-code"),
  notice: new vscode.ThemeIcon("info", new vscode.ThemeColor("editorInfo.foreground")),
  added: new vscode.ThemeIcon("add", new vscode.ThemeColor("charts.green")),
  removed: new vscode.ThemeIcon("remove", new vscode.ThemeColor("charts.red")),
  note: undefined,
};

const verdictIcons: Record<NonNullable<Row["verdict"]>, vscode.ThemeIcon> = {
  proved: new vscode.ThemeIcon("verified", new vscode.ThemeColor("testing.iconPassed")),
  tested: new vscode.ThemeIcon("beaker", new vscode.ThemeColor("editorInfo.foreground")),
  differs: new vscode.ThemeIcon("error", new vscode.ThemeColor("testing.iconFailed")),
  unknown: new vscode.ThemeIcon("question"),
};

export const dimUnchangedRows: vscode.FileDecorationProvider = {
  provideFileDecoration: (uri) => (uri.scheme === dimmedUri.scheme ? { color: dim } : undefined),
};

/** A row keeps its selection and its expansion for as long as `generation` and its verdict stay the same. */
export function treeItemOf(row: Row, generation: number): vscode.TreeItem {
  const { kind, label, description, part, children, expanded, verdict, isSuspect, wholeText } = row;
  const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
  const sharesItsPart = kind === "added" || kind === "removed" || kind === "note" || kind === "notice";
  const isFailure = kind === "failed" && part === "whole";
  const tooltip = [label, description, ...children.map((child) => `${child.label} ${child.description}`)];
  return {
    id: sharesItsPart ? undefined : `${generation}-${isFailure ? kind : part}-${verdict}`,
    label: plainText(label),
    description: plainText(description),
    tooltip: plainText(wholeText ?? tooltip.join("\n").trim()),
    iconPath: verdict ? verdictIcons[verdict] : icons[kind],
    resourceUri: kind === "unchanged" ? dimmedUri : undefined,
    collapsibleState: children.length === 0 ? None : expanded ? Expanded : Collapsed,
    contextValue: isFailure ? "failure" : isSuspect ? "suspect" : kind,
    command: { command: openStepCommand, title: "Open Step", arguments: [part] },
  };
}
