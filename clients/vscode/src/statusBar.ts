/** The active document's baseline and counts, and the model's state. */

import * as vscode from "vscode";
import type { Status } from "./protocol";
import type { Server } from "./server";
import { byline, inert } from "./wording";

const ICONS = { ready: "git-compare", working: "sync~spin", skipped: "warning", off: "eye-closed" };
const MODEL_STATES = {
  idle: "idle",
  downloading: "downloading",
  loading: "loading",
  answering: "working",
};

export function showStatusBar(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Left);
  item.name = "revlsp";
  item.command = "revlsp.revisionsView.focus";
  const statuses = new Map<string, Status>();

  const draw = () => {
    const status = statuses.get(String(vscode.window.activeTextEditor?.document.uri));
    void vscode.commands.executeCommand("setContext", "revlsp.reviewing", status !== undefined);
    if (!status) return item.hide();
    const model = MODEL_STATES[status.model.state];
    item.text = `$(${ICONS[status.state]}) ${inert(status.summary)} · model ${model}`;
    item.tooltip = tooltip(status);
    item.show();
  };

  return vscode.Disposable.from(
    item,
    server.onStatus((status) => {
      statuses.set(status.uri, status);
      draw();
    }),
    server.onChanged(() => {
      if (!server.isRunning) statuses.clear();
      draw();
    }),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => statuses.delete(String(uri))),
    vscode.window.onDidChangeActiveTextEditor(draw),
  );
}

function tooltip({ baselines, model }: Status): string {
  const views = baselines.map((baseline) => {
    const commit = baseline.commit && `${baseline.commit.slice(0, 7)} by ${byline(baseline)}: `;
    const view = baseline.view === "incoming" ? "Incoming" : "Outgoing";
    return `${view}, since ${commit ?? ""}${baseline.reason}`;
  });
  const device = model.device ? ` on ${model.device}` : "";
  return [...views, `Model: ${MODEL_STATES[model.state]}${device}`].join("\n");
}
