/** The repositories that VS Code's own git extension has open. */

import { posix } from "node:path";
import * as vscode from "vscode";

export interface Repository {
  rootUri: vscode.Uri;
  inputBox: { value: string };
}

interface GitExtension {
  getAPI(version: 1): {
    repositories: Repository[];
    getRepository(uri: vscode.Uri): Repository | null;
  };
}

/** The repository at `root`, else the active file's, else the only one, else the user's choice. */
export async function chooseRepository(root?: vscode.Uri): Promise<Repository | undefined> {
  const extension = await vscode.extensions.getExtension<GitExtension>("vscode.git")?.activate();
  const git = extension?.getAPI(1);
  if (!git?.repositories.length) throw new Error("Open a folder that is a git repository first.");
  const near = root ?? vscode.window.activeTextEditor?.document.uri;
  const known = near && git.getRepository(near);
  if (known) return known;
  if (git.repositories.length === 1) return git.repositories[0];
  const items = git.repositories.map((repository) => ({
    label: posix.basename(repository.rootUri.path),
    repository,
  }));
  return (await vscode.window.showQuickPick(items, { title: "Which repository?" }))?.repository;
}
