/** Wires the parts together. VS Code loads this only in a trusted workspace: see package.json. */

import * as vscode from "vscode";
import { activeEditor } from "./activeEditor";
import { fillCommitBox } from "./commitBox";
import { Diffs } from "./diffs";
import { showGutterMarks } from "./gutter";
import { compare, showSentenceHistory } from "./history";
import { Installation } from "./installation";
import { Launcher } from "./launcher";
import { goToNextMark, goToPreviousMark } from "./marks";
import * as reviewing from "./reviewing";
import { RevisionsView } from "./revisionsView";
import { Server } from "./server";
import { showStatusBar } from "./statusBar";
import { train } from "./training";
import type { GroupRow, RevisionRow } from "./tree";
import { errorText } from "./wording";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("revlsp", { log: true });
  const server = (running = new Server(log));
  const launcher = new Launcher(server, new Installation(context, log), context.globalState, log);
  const view = new RevisionsView(server, context.workspaceState);
  const diffs = new Diffs(server);

  context.subscriptions.push(
    log,
    view,
    diffs,
    showGutterMarks(context.extensionUri),
    showStatusBar(server),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("revlsp.path")) await launcher.restart();
      else if (change.affectsConfiguration("revlsp")) await server.sendSettings();
    }),
    action("next", () => goToNextMark(activeEditor())),
    action("previous", () => goToPreviousMark(activeEditor())),
    action("accept", () => reviewing.acceptAtCursor(server)),
    action("acceptRow", (row?: RevisionRow | GroupRow) => row && reviewing.acceptRow(server, row)),
    action("acceptMinor", () => reviewing.acceptMinor(server)),
    action("acceptFile", () => reviewing.acceptFile(server)),
    action("clearMarks", () => reviewing.clearMarks(server)),
    action("restore", () => reviewing.restoreAtCursor(server)),
    action("restoreRow", (row?: RevisionRow) => row && reviewing.restoreRow(server, row)),
    action("showDiff", () => reviewing.showDiffAtCursor(diffs)),
    action("showRow", (row?: RevisionRow) => row && reviewing.showDiffOfRow(diffs, row)),
    action("compare", () => compare(server)),
    action("history", () => showSentenceHistory(server, diffs)),
    action("fillCommitBox", (source?: vscode.SourceControl) => fillCommitBox(server, source)),
    action("train", () => train(server)),
    action("groupByFile", () => view.groupBy("file")),
    action("groupByAuthor", () => view.groupBy("author")),
    action("refresh", () => view.refresh()),
    action("install", () => launcher.install()),
    action("restart", () => launcher.restart()),
  );
  void launcher.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}

/** The plain `revlsp.NAME` commands are the server's, which the language client registers. */
function action<Argument>(name: string, run: (argument?: Argument) => unknown): vscode.Disposable {
  return vscode.commands.registerCommand(`revlsp.action.${name}`, async (argument?: Argument) => {
    try {
      await run(argument);
    } catch (error) {
      if (error instanceof vscode.CancellationError) return;
      void vscode.window.showErrorMessage(errorText(error));
    }
  });
}
