/** How each row of the Revisions view looks. `contextValue` selects its buttons in package.json. */

import { posix } from "node:path";
import * as vscode from "vscode";
import type { Revision } from "./protocol";
import { isMinor, type Grouping, type GroupRow, type RevisionRow, type Row } from "./tree";
import { byline, counted, excerpt, typeName } from "./wording";

const { Collapsed, Expanded, None } = vscode.TreeItemCollapsibleState;

export function treeItem(row: Row, grouping: Grouping): vscode.TreeItem {
  switch (row.kind) {
    case "revision":
      return revisionItem(row, grouping);
    case "file":
      return fileItem(row);
    case "author":
      return { ...groupItem(row), iconPath: new vscode.ThemeIcon("account") };
    case "minor":
      return {
        ...groupItem(row),
        label: "",
        description: counted(row.rows.length, "minor revision"),
        tooltip: "These keep the meaning.",
        iconPath: icon("circle-small", "descriptionForeground"),
      };
    case "skipped":
      return {
        id: row.key,
        label: row.file.path,
        description: `not read: ${row.file.reason}`,
        tooltip: row.file.reason,
        iconPath: icon("error", "list.errorForeground"),
      };
  }
}

function revisionItem(row: RevisionRow, grouping: Grouping): vscode.TreeItem {
  const { file, revision } = row;
  const author = revision.view === "outgoing" ? "you" : revision.author;
  const origin = grouping === "file" ? author : posix.basename(file.path);
  return {
    id: row.key,
    label: revision.reason,
    description: [origin, excerpt(revision.new || revision.old)].filter(Boolean).join(" · "),
    tooltip: tooltip(revision),
    iconPath: revisionIcon(revision),
    contextValue: revision.restorable ? "revision restorable" : "revision",
    accessibilityInformation: { label: `${typeName(revision)}: ${revision.message}` },
    command: { command: "revlsp.action.showRow", title: "Show the Diff", arguments: [row] },
  };
}

function fileItem(row: GroupRow): vscode.TreeItem {
  const notice = row.file?.notice;
  return {
    ...groupItem(row),
    label: posix.basename(row.name),
    description: [counts(row.rows), notice].filter(Boolean).join(" · "),
    tooltip: [row.name, notice].filter(Boolean).join("\n"),
    // Only the name, for the icon: the real address would add git's and the problems' badges.
    resourceUri: vscode.Uri.from({ scheme: "revlsp-file", path: `/${row.name}` }),
    iconPath: vscode.ThemeIcon.File,
  };
}

/** Open only if others changed the meaning in it: my own revisions must not bury theirs. */
function groupItem(row: GroupRow): vscode.TreeItem {
  const isOpen = row.rows.some((child) => !isMinor(child) && child.revision.view === "incoming");
  const folded = row.rows.length ? Collapsed : None;
  return {
    // VS Code remembers folding by id, and a pull should open the row.
    id: `${row.key} ${isOpen}`,
    label: row.name,
    description: counts(row.rows),
    collapsibleState: isOpen ? Expanded : folded,
    contextValue: row.kind,
  };
}

/** As in "2 macro, 5 micro, 31 minor". */
function counts(rows: RevisionRow[]): string {
  const types = Map.groupBy(rows, (row) => (isMinor(row) ? "minor" : typeName(row.revision)));
  const text = [...types].map(([name, { length }]) => `${length} ${name}`).join(", ");
  const areMine = text && rows.every(({ revision }) => revision.view === "outgoing");
  return areMine ? `yours: ${text}` : text;
}

function tooltip(revision: Revision): string {
  return [
    `${typeName(revision)}: ${revision.reason}`,
    revision.old && `Before: ${excerpt(revision.old)}`,
    revision.new && `Now: ${excerpt(revision.new)}`,
    [byline(revision), revision.subject].filter(Boolean).join(": "),
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** The gutter's shapes and colours, so that the two read alike. */
function revisionIcon({ type, view }: Revision): vscode.ThemeIcon {
  const colour = view === "incoming" ? "editorWarning.foreground" : "editorInfo.foreground";
  if (type === "macro") return icon("debug-breakpoint-log", colour);
  if (type === "micro") return icon("debug-breakpoint-log-unverified", "descriptionForeground");
  return icon(type ? "circle-small" : "question", "descriptionForeground");
}

function icon(name: string, colour: string): vscode.ThemeIcon {
  return new vscode.ThemeIcon(name, new vscode.ThemeColor(colour));
}
