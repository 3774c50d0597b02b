/** Starts personal training. The server reports its progress. */

import * as vscode from "vscode";
import { chooseRepository } from "./git";
import type { Server } from "./server";
import { inert } from "./wording";

export async function train(server: Server): Promise<void> {
  const repository = await chooseRepository();
  if (!repository) return;
  const minutes = await vscode.window.showInputBox({
    title: "Learn my way of editing from this repository",
    prompt: "For how many minutes at most? You can write on meanwhile.",
    value: "10",
    validateInput: (text) => (Number(text) > 0 ? undefined : "Give a number above 0."),
  });
  if (!minutes) return;
  const { message } = await vscode.window.withProgress(
    {
      location: vscode.ProgressLocation.Notification,
      title: "Learning your way of editing",
      cancellable: true,
    },
    (_, token) =>
      server.execute("train", { uri: String(repository.rootUri), minutes: Number(minutes) }, token),
  );
  void vscode.window.showInformationMessage(inert(message));
}
