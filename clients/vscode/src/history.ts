/** Pickers over the active file's past: another baseline, and one sentence's changes. */

import * as vscode from "vscode";
import { activeEditor, activeUri } from "./activeEditor";
import type { Diffs } from "./diffs";
import type { Server } from "./server";
import { byline, excerpt, inert, typeName } from "./wording";

interface Choice extends vscode.QuickPickItem {
  baseline?: { person?: string; revision?: string };
}

export async function compare(server: Server): Promise<void> {
  const uri = activeUri();
  const choice = await vscode.window.showQuickPick(choices(server, uri), {
    title: "Show everyone's revisions since…",
    matchOnDescription: true,
  });
  const baseline = choice && (choice.baseline ?? (await askForRevision()));
  if (baseline) await server.execute("compare", { uri, ...baseline });
}

export async function showSentenceHistory(server: Server, diffs: Diffs): Promise<void> {
  const { document, selection } = activeEditor();
  const { line, character } = selection.active;
  const { revisions } = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: "Tracing the sentence" },
    () => server.execute("history", { uri: String(document.uri), position: { line, character } }),
  );
  if (!revisions.length) {
    void vscode.window.showInformationMessage("No commit changed the meaning of this sentence.");
    return;
  }
  const items = revisions.map((change) => ({
    label: inert(`${typeName(change)}: ${change.reason}`),
    description: inert(`${byline(change)} · ${change.subject}`),
    detail: inert(excerpt(change.new || change.old)),
    change,
  }));
  const title = "Changes to this sentence's meaning, newest first";
  const picked = await vscode.window.showQuickPick(items, { title });
  if (picked) await diffs.showChange(document.uri, picked.change);
}

async function choices(server: Server, uri: string): Promise<Choice[]> {
  const { people, commits } = await server.execute("choices", { uri });
  const heading = (label: string) => ({ label, kind: vscode.QuickPickItemKind.Separator });
  return [
    { label: "$(discard) The usual views", description: "incoming and outgoing", baseline: {} },
    { label: "$(git-branch) A branch, tag or commit…" },
    heading("last commit by"),
    ...people.map((person) => ({ label: `$(account) ${inert(person)}`, baseline: { person } })),
    heading("commits"),
    ...commits.map((credit) => ({
      label: `$(git-commit) ${inert(credit.subject)}`,
      description: inert(byline(credit)),
      baseline: { revision: credit.commit ?? undefined },
    })),
  ];
}

async function askForRevision(): Promise<Choice["baseline"]> {
  const revision = await vscode.window.showInputBox({ prompt: "A branch, tag or commit" });
  return revision ? { revision } : undefined;
}
