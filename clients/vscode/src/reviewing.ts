/** Accepting and restoring. Each acts on the row whose button was pressed, or else at the cursor. */

import * as vscode from "vscode";
import type { Diffs } from "./diffs";
import { markAtCursor, type Mark } from "./marks";
import type { Server } from "./server";
import type { GroupRow, RevisionRow } from "./tree";
import { counted } from "./wording";

export async function accept(server: Server, row?: RevisionRow | GroupRow): Promise<void> {
  if (!row) return markRead(server, [{ uri: activeUri(), ids: [requireMark().id] }]);
  if (row.kind === "file" && row.file) return markRead(server, [{ uri: row.file.uri }]);
  const files = Map.groupBy(row.kind === "revision" ? [row] : row.rows, ({ file }) => file.uri);
  const ids = (rows: RevisionRow[]) => rows.map(({ revision }) => revision.id);
  return markRead(
    server,
    [...files].map(([uri, rows]) => ({ uri, ids: ids(rows) })),
  );
}

export function acceptFile(server: Server): Promise<void> {
  return markRead(server, [{ uri: activeUri() }]);
}

export function acceptMinor(server: Server): Promise<void> {
  return markRead(server, [{ uri: activeUri(), minor: true }]);
}

export async function clearMarks(server: Server): Promise<void> {
  await server.execute("clearMarks", { uri: activeUri() });
}

export async function restore(server: Server, row?: RevisionRow): Promise<void> {
  const target = { uri: row?.file.uri ?? activeUri(), id: (row?.revision ?? requireMark()).id };
  const { applied } = await server.execute("restore", target);
  if (!applied) throw new Error("The text changed meanwhile, so nothing was restored. Try again.");
}

export function showDiff(diffs: Diffs, row?: RevisionRow): Promise<void> {
  if (row) return diffs.showBaseline({ ...row.file, revision: row.revision });
  return diffs.showBaseline({ uri: activeUri(), revision: markAtCursor(activeEditor()) });
}

export function activeEditor(): vscode.TextEditor {
  const editor = vscode.window.activeTextEditor;
  if (editor?.document.uri.scheme !== "file")
    throw new Error("Put the cursor in a prose file first.");
  return editor;
}

export function activeUri(): string {
  return String(activeEditor().document.uri);
}

function requireMark(): Mark {
  const mark = markAtCursor(activeEditor());
  if (!mark) throw new Error("Put the cursor on a marked revision first.");
  return mark;
}

async function markRead(
  server: Server,
  requests: { uri: string; ids?: string[]; minor?: true }[],
): Promise<void> {
  let total = 0;
  for (const request of requests) total += (await server.execute("markRead", request)).marked;
  vscode.window.setStatusBarMessage(`Marked ${counted(total, "revision")} read.`, 3000);
}
