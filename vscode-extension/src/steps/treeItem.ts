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
  added: new vscode.ThemeIcon("add", new vscode.ThemeColor("charts.green")),
  removed: new vscode.ThemeIcon("remove", new vscode.ThemeColor("charts.red")),
  note: undefined,
};

export const dimUnchangedRows: vscode.FileDecorationProvider = {
  provideFileDecoration: (uri) => (uri.scheme === dimmedUri.scheme ? { color: dim } : undefined),
};

/** A row keeps its selection and its expansion for as long as `generation` stays the same. */
export function treeItemOf(row: Row, generation: number): vscode.TreeItem {
  const { kind, label, description, part, children, expanded } = row;
  const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
  const isChild = kind === "added" || kind === "removed" || kind === "note";
  const isFailure = kind === "failed" && part === "whole";
  const tooltip = [label, description, ...children.map((child) => `${child.label} ${child.description}`)];
  return {
    id: isChild ? undefined : `${generation}-${isFailure ? kind : part}`,
    label: plainText(label),
    description: plainText(description),
    tooltip: plainText(tooltip.join("\n").trim()),
    iconPath: icons[kind],
    resourceUri: kind === "unchanged" ? dimmedUri : undefined,
    collapsibleState: children.length === 0 ? None : expanded ? Expanded : Collapsed,
    contextValue: isFailure ? "failure" : undefined,
    command: { command: openStepCommand, title: "Open Diff", arguments: [part] },
  };
}
