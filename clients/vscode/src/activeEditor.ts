import * as vscode from "vscode";

export function activeEditor(): vscode.TextEditor {
  const editor = vscode.window.activeTextEditor;
  if (editor?.document.uri.scheme !== "file")
    throw new Error("Put the cursor in a prose file first.");
  return editor;
}

export function activeUri(): string {
  return String(activeEditor().document.uri);
}
