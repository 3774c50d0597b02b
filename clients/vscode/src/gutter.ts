/** An icon beside each marked revision. VS Code draws none, and a hint is only three faint dots. */

import * as vscode from "vscode";
import { marksIn } from "./marks";

const { Error, Warning, Information, Hint } = vscode.DiagnosticSeverity;

const STYLES = [
  { icon: "warning.svg", severities: [Error, Warning] },
  { icon: "information.svg", severities: [Information] },
  { icon: "hint.svg", severities: [Hint] },
];

export function showGutterMarks(extension: vscode.Uri): vscode.Disposable {
  const styles = STYLES.map(({ icon, severities }) => ({
    severities,
    decoration: vscode.window.createTextEditorDecorationType({
      gutterIconPath: vscode.Uri.joinPath(extension, "media", icon),
      gutterIconSize: "contain",
      rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
    }),
  }));

  const draw = (editor: vscode.TextEditor) => {
    const marks = marksIn(editor.document);
    for (const { severities, decoration } of styles) {
      const starts = marks
        .filter(({ severity }) => severities.includes(severity))
        .map(({ range }) => new vscode.Range(range.start, range.start));
      editor.setDecorations(decoration, starts);
    }
  };

  return vscode.Disposable.from(
    ...styles.map(({ decoration }) => decoration),
    vscode.window.onDidChangeVisibleTextEditors((editors) => editors.forEach(draw)),
    vscode.languages.onDidChangeDiagnostics(({ uris }) => {
      const changed = new Set(uris.map(String));
      const editors = vscode.window.visibleTextEditors;
      editors.filter(({ document }) => changed.has(String(document.uri))).forEach(draw);
    }),
  );
}
