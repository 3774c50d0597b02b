/** What revlsp adds to LSP, as far as the extension uses it. See docs/editors/protocol.md. */

import type { Position, Range } from "vscode-languageclient";

export type View = "outgoing" | "incoming";

export interface Credit {
  author: string | null;
  commit: string | null;
  time: string | null;
  subject: string;
}

export interface Change extends Credit {
  operation: "edit" | "add" | "delete" | "move";
  /** Null if the model gave no answer. */
  type: "formal" | "meaning-preserving" | "micro" | "macro" | null;
  reason: string;
  intent: string | null;
  old: string;
  new: string;
}

export interface Revision extends Change {
  id: string;
  view: View;
  range: Range;
  message: string;
  restorable: boolean;
}

export interface Baseline extends Credit {
  view: View;
  reason: string;
}

export interface ReviewedFile {
  uri: string;
  path: string;
  notice: string | null;
  deleted: boolean;
  revisions: Revision[];
}

export interface SkippedFile {
  uri: string;
  path: string;
  reason: string;
}

export interface Review {
  files: ReviewedFile[];
  skipped: SkippedFile[];
}

export interface Status {
  uri: string;
  state: "ready" | "working" | "skipped" | "off";
  summary: string;
  baselines: Baseline[];
  model: {
    state: "idle" | "downloading" | "loading" | "answering";
    device: string | null;
  };
}

/** The server's commands, without their `revlsp.` prefix. */
export interface Commands {
  revisions(argument: { uri?: string }): Review;
  markRead(argument: { uri: string; ids?: string[]; minor?: true }): { marked: number };
  clearMarks(argument: { uri: string }): null;
  restore(argument: { uri: string; id: string }): { applied: boolean };
  baseline(argument: { uri: string; view?: View; id?: string }): {
    text: string;
  };
  compare(argument: { uri: string; revision?: string; person?: string }): null;
  choices(argument: { uri: string }): { people: string[]; commits: Credit[] };
  history(argument: { uri: string; position: Position }): { revisions: Change[] };
  commitMessage(argument: { uri: string }): { message: string | null };
  train(argument: { uri: string; minutes: number }): { message: string };
}
