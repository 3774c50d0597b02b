/** The Revisions view. VS Code asks for its rows only while it shows, so hidden it costs nothing. */

import * as vscode from "vscode";
import type { Review } from "./protocol";
import type { Server } from "./server";
import { childRows, topRows, type Grouping, type Row } from "./tree";
import { treeItem } from "./treeItems";
import { errorText } from "./wording";

const NOTHING: Review = { files: [], skipped: [] };

export class RevisionsView implements vscode.TreeDataProvider<Row>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;

  private readonly view: vscode.TreeView<Row>;
  private readonly subscriptions: vscode.Disposable;
  /** Undefined once the whole repository has to be asked for again. */
  private review: Promise<Review> | undefined;
  /** Files typed in since. Asking for just these keeps the view cheap while writing. */
  private readonly edited = new Set<string>();

  constructor(
    private readonly server: Server,
    private readonly memory: vscode.Memento,
  ) {
    this.view = vscode.window.createTreeView("revlsp.revisionsView", { treeDataProvider: this });
    this.subscriptions = vscode.Disposable.from(
      this.view,
      server.onChanged(() => this.refresh()),
      server.onStatus(({ uri, state }) => {
        if (state !== "ready") return;
        this.edited.add(uri);
        this.changed.fire();
      }),
    );
    void this.groupBy(this.grouping);
  }

  refresh(): void {
    this.review = undefined;
    this.changed.fire();
  }

  async groupBy(grouping: Grouping): Promise<void> {
    await this.memory.update("grouping", grouping);
    await vscode.commands.executeCommand("setContext", "revlsp.grouping", grouping);
    this.changed.fire();
  }

  async getChildren(row?: Row): Promise<Row[]> {
    if (row) return "rows" in row ? childRows(row) : [];
    let review = NOTHING;
    let state = this.server.isRunning ? "reviewed" : "stopped";
    this.view.message = undefined;
    try {
      if (this.server.isRunning) review = await this.currentReview();
    } catch (error) {
      this.review = undefined;
      this.view.message = errorText(error);
      state = "failed";
    }
    await vscode.commands.executeCommand("setContext", "revlsp.viewState", state);
    return topRows(review, this.grouping);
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

  private currentReview(): Promise<Review> {
    const edited = this.review ? [...this.edited] : [];
    this.edited.clear();
    this.review ??= this.server.execute("revisions", {});
    for (const uri of edited) {
      this.review = this.review.then((review) => this.withRenewed(review, uri));
    }
    return this.review;
  }

  private async withRenewed(review: Review, uri: string): Promise<Review> {
    const renewed = await this.server.execute("revisions", { uri });
    // The server spells the addresses of closed files its own way.
    const isOther = (file: { uri: string }) => String(vscode.Uri.parse(file.uri)) !== uri;
    return {
      files: [...review.files.filter(isOther), ...renewed.files],
      skipped: [...review.skipped.filter(isOther), ...renewed.skipped],
    };
  }
}
