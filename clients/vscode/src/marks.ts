/** The revisions marked in a document. They come from its diagnostics, so severities apply. */

import * as vscode from "vscode";
import type { View } from "./protocol";

export interface Mark {
  id: string;
  view: View;
  range: vscode.Range;
  severity: vscode.DiagnosticSeverity;
}

/** The language client keeps a diagnostic's `data`, which VS Code's own type lacks. */
type Diagnostic = vscode.Diagnostic & { data?: { id?: string; view?: View } };

/** In document order. */
export function marksIn(document: vscode.TextDocument): Mark[] {
  return vscode.languages
    .getDiagnostics(document.uri)
    .flatMap(({ source, data, range, severity }: Diagnostic) =>
      source === "revlsp" && data?.id && data.view
        ? [{ id: data.id, view: data.view, range, severity }]
        : [],
    )
    .sort((one, other) => one.range.start.compareTo(other.range.start));
}

/** The mark under the cursor, or else the only one on its line. */
export function markAtCursor({ document, selection }: vscode.TextEditor): Mark | undefined {
  const line = document.lineAt(selection.active).range;
  const onLine = marksIn(document).filter(({ range }) => range.intersection(line));
  const under = onLine.findLast(({ range }) => range.contains(selection.active));
  return under ?? (onLine.length === 1 ? onLine[0] : undefined);
}

export function goToNextMark(editor: vscode.TextEditor): Promise<void> {
  const starts = marksIn(editor.document).map(({ range }) => range.start);
  return goTo(editor, starts.find((start) => start.isAfter(editor.selection.active)) ?? starts[0]);
}

export function goToPreviousMark(editor: vscode.TextEditor): Promise<void> {
  const starts = marksIn(editor.document).map(({ range }) => range.start);
  const before = starts.findLast((start) => start.isBefore(editor.selection.active));
  return goTo(editor, before ?? starts.at(-1));
}

async function goTo(editor: vscode.TextEditor, position?: vscode.Position): Promise<void> {
  if (!position) {
    vscode.window.setStatusBarMessage("No revision is marked in this file.", 3000);
    return;
  }
  editor.selection = new vscode.Selection(position, position);
  editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  await vscode.commands.executeCommand("editor.action.showHover", { focus: "noAutoFocus" });
}
