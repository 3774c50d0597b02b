/** Accepting, restoring and showing a revision: the one at the cursor, or a row of the view. */

import * as vscode from "vscode";
import { activeEditor, activeUri } from "./activeEditor";
import type { Diffs } from "./diffs";
import { markAtCursor, type Mark } from "./marks";
import type { Server } from "./server";
import type { GroupRow, RevisionRow } from "./tree";
import { counted } from "./wording";

export function acceptAtCursor(server: Server): Promise<void> {
  return markRead(server, [{ uri: activeUri(), ids: [requireMark().id] }]);
}

export function acceptRow(server: Server, row: RevisionRow | GroupRow): Promise<void> {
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

export function restoreAtCursor(server: Server): Promise<void> {
  return restore(server, activeUri(), requireMark().id);
}

export function restoreRow(server: Server, { file, revision }: RevisionRow): Promise<void> {
  return restore(server, file.uri, revision.id);
}

export function showDiffAtCursor(diffs: Diffs): Promise<void> {
  return diffs.showBaseline({ uri: activeUri(), revision: markAtCursor(activeEditor()) });
}

export function showDiffOfRow(diffs: Diffs, { file, revision }: RevisionRow): Promise<void> {
  return diffs.showBaseline({ ...file, revision });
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

async function restore(server: Server, uri: string, id: string): Promise<void> {
  const { applied } = await server.execute("restore", { uri, id });
  if (!applied) throw new Error("The text changed meanwhile, so nothing was restored. Try again.");
}
