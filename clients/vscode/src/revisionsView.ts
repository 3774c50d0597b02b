/** The Revisions view. It asks the server only while it shows, so hidden it costs nothing. */

import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import type { Review } from "./protocol";
import type { Server } from "./server";
import { childRows, topRows, type Grouping, type Row } from "./tree";
import { treeItem } from "./treeItems";
import { errorText } from "./wording";

const VIEW_ID = "revlsp.revisionsView";
const NOTHING: Review = { files: [], skipped: [] };

export class RevisionsView implements vscode.TreeDataProvider<Row>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;

  private readonly view: vscode.TreeView<Row>;
  private readonly subscriptions: vscode.Disposable;
  private review = NOTHING;
  private isAllStale = true;
  /** Files edited or marked since. Asking for just these keeps the view cheap while writing. */
  private readonly staleFiles = new Set<string>();
  private isAsking = false;

  constructor(
    private readonly server: Server,
    private readonly memory: vscode.Memento,
  ) {
    this.view = vscode.window.createTreeView(VIEW_ID, { treeDataProvider: this });
    this.subscriptions = vscode.Disposable.from(
      this.view,
      this.view.onDidChangeVisibility(() => this.catchUp()),
      server.onChanged((uri) => (uri ? this.refreshFile(uri) : this.refresh())),
      server.onStatus(({ uri, state }) => state !== "working" && this.refreshFile(uri)),
    );
    void this.groupBy(this.grouping);
  }

  refresh(): Promise<void> {
    this.isAllStale = true;
    return this.catchUp();
  }

  async groupBy(grouping: Grouping): Promise<void> {
    await this.memory.update("grouping", grouping);
    await vscode.commands.executeCommand("setContext", "revlsp.grouping", grouping);
    this.changed.fire();
  }

  /** Never waits for the server: until this returns, VS Code leaves the rows' buttons dead. */
  getChildren(row?: Row): Row[] {
    if (!row) return topRows(this.review, this.grouping);
    return "rows" in row ? childRows(row) : [];
  }

  getTreeItem(row: Row): vscode.TreeItem {
    return treeItem(row, this.grouping);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private get grouping(): Grouping {
    return this.memory.get("grouping", "file");
  }

  private refreshFile(uri: string): Promise<void> {
    this.staleFiles.add(normalised(uri));
    return this.catchUp();
  }

  private async catchUp(): Promise<void> {
    if (this.isAsking) return;
    this.isAsking = true;
    while (this.view.visible && (this.isAllStale || this.staleFiles.size)) {
      try {
        this.show(await this.ask());
      } catch (error) {
        this.show(NOTHING, errorText(error));
      }
    }
    this.isAsking = false;
  }

  private async ask(): Promise<Review> {
    // After a failure the view is empty, and one file would not fill it.
    const [uri] = this.isAllStale || this.view.message ? [] : this.staleFiles;
    if (uri) return this.askForFile(uri);
    this.isAllStale = false;
    this.staleFiles.clear();
    if (!this.server.isRunning) return NOTHING;
    setState("reviewing");
    return vscode.window.withProgress({ location: { viewId: VIEW_ID } }, () =>
      this.server.execute("revisions", {}),
    );
  }

  private async askForFile(uri: string): Promise<Review> {
    this.staleFiles.delete(uri);
    const renewed = await this.server.execute("revisions", { uri });
    const isOther = (file: { uri: string }) => normalised(file.uri) !== uri;
    return {
      files: [...this.review.files.filter(isOther), ...renewed.files],
      skipped: [...this.review.skipped.filter(isOther), ...renewed.skipped],
    };
  }

  private show(review: Review, failure?: string): void {
    this.view.message = failure;
    setState(failure ? "failed" : this.server.isRunning ? "reviewed" : "stopped");
    const isSame = isDeepStrictEqual(topRows(review, "file"), topRows(this.review, "file"));
    this.review = review;
    if (!isSame) this.changed.fire();
  }
}

/** Chooses what the empty view says, in package.json. */
function setState(state: "stopped" | "reviewing" | "reviewed" | "failed"): void {
  void vscode.commands.executeCommand("setContext", "revlsp.viewState", state);
}

/** The server spells the address of a closed file its own way. */
function normalised(uri: string): string {
  return String(vscode.Uri.parse(uri));
}
