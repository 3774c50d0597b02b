/** The active document's baseline and counts, and the model's state. */

import * as vscode from "vscode";
import type { Baseline, Status } from "./protocol";
import type { Server } from "./server";
import { byline, inert } from "./wording";

const ICONS = { ready: "git-compare", working: "sync~spin", skipped: "warning", off: "eye-closed" };

export function showStatusBar(server: Server): vscode.Disposable {
  // Two items, because VS Code cuts off the end of a long one.
  const summary = createItem("summary", "revlsp: Revisions");
  const model = createItem("model", "revlsp: Model");
  summary.command = "revlsp.revisionsView.focus";
  const statuses = new Map<string, Status>();

  const draw = () => {
    const status = statuses.get(String(vscode.window.activeTextEditor?.document.uri));
    void vscode.commands.executeCommand("setContext", "revlsp.reviewing", status !== undefined);
    if (!status) return [summary, model].forEach((item) => item.hide());
    summary.text = `$(${ICONS[status.state]}) ${inert(status.summary)}`;
    summary.tooltip = [status.summary, ...status.baselines.map(describeBaseline)].join("\n");
    model.text = `Model ${status.model.state}`;
    model.tooltip = `revlsp's model runs on ${status.model.device ?? "this machine"}.`;
    [summary, model].forEach((item) => item.show());
  };

  return vscode.Disposable.from(
    summary,
    model,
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

function createItem(id: string, name: string): vscode.StatusBarItem {
  const item = vscode.window.createStatusBarItem(id, vscode.StatusBarAlignment.Left);
  item.name = name;
  return item;
}

function describeBaseline(baseline: Baseline): string {
  const commit = baseline.commit && `${baseline.commit.slice(0, 7)} (${byline(baseline)}), `;
  return `Baseline of the ${baseline.view} view: ${commit ?? ""}${baseline.reason}`;
}
