/** Side-by-side diffs, with earlier text served as read-only documents. */

import { createHash } from "node:crypto";
import { posix } from "node:path";
import * as vscode from "vscode";
import type { Range } from "vscode-languageclient";
import type { Change, View } from "./protocol";
import type { Server } from "./server";
import { byline } from "./wording";

const SCHEME = "revlsp-earlier";

/** A file, or one revision in it. */
export interface Place {
  uri: string;
  deleted?: boolean;
  revision?: { id: string; view: View; range: Range };
}

export class Diffs implements vscode.Disposable {
  private readonly texts = new Map<string, string>();
  private readonly provider = vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent: ({ query }) => this.texts.get(query),
  });

  constructor(private readonly server: Server) {}

  async showBaseline({ uri, deleted, revision }: Place): Promise<void> {
    const request = { uri, view: revision?.view, id: revision?.id };
    const { text } = await this.server.execute("baseline", request);
    const file = vscode.Uri.parse(uri);
    const start =
      revision && new vscode.Position(revision.range.start.line, revision.range.start.character);
    await vscode.commands.executeCommand(
      "vscode.diff",
      this.readOnly(file, text),
      deleted ? this.readOnly(file, "") : file,
      `${posix.basename(file.path)} (earlier ↔ now)`,
      { selection: start && new vscode.Range(start, start) },
    );
  }

  async showChange(file: vscode.Uri, change: Change): Promise<void> {
    const sides = [change.old, change.new].map((text) => this.readOnly(file, text));
    await vscode.commands.executeCommand("vscode.diff", ...sides, byline(change));
  }

  dispose(): void {
    this.provider.dispose();
  }

  /** Keeps the file's name, for its syntax colours. Equal texts share a document, and so a tab. */
  private readOnly(file: vscode.Uri, text: string): vscode.Uri {
    const query = createHash("sha256").update(text).digest("hex");
    this.texts.set(query, text);
    return file.with({ scheme: SCHEME, query });
  }
}
