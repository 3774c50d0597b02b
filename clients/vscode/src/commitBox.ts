/** Fills the commit box in Source Control. */

import * as vscode from "vscode";
import { chooseRepository } from "./git";
import type { Server } from "./server";

export async function fillCommitBox(server: Server, source?: vscode.SourceControl): Promise<void> {
  const repository = await chooseRepository(source?.rootUri);
  if (!repository) return;
  const { message } = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.SourceControl },
    () => server.execute("commitMessage", { uri: String(repository.rootUri) }),
  );
  if (!message) {
    void vscode.window.showInformationMessage("This commit would change no prose.");
    return;
  }

  // Read only now: the writer may have typed while the model worked.
  const box = repository.inputBox;
  const draft = message.trim();
  if (box.value.includes(draft)) return;
  const answer = box.value.trim() ? await askAboutTypedText(draft) : "Replace";
  if (answer === "Replace") box.value = draft;
  if (answer === "Add Below") box.value = `${box.value.trimEnd()}\n\n${draft}`;
}

function askAboutTypedText(draft: string) {
  return vscode.window.showInformationMessage(
    "The commit box already holds a message. Where should this one go?",
    { modal: true, detail: draft },
    "Add Below",
    "Replace",
  );
}
