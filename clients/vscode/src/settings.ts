import * as vscode from "vscode";

const SERVER_SETTINGS = [
  "views",
  "include",
  "exclude",
  "severity.warning",
  "severity.macro",
  "severity.micro",
  "severity.minor",
  "suggestions",
  "author",
  "pause",
];

/** Only what the user has set: the editor's defaults must not override the project's file. */
export function serverSettings(): { revlsp: Record<string, unknown> } {
  const configuration = vscode.workspace.getConfiguration("revlsp");
  const entries = SERVER_SETTINGS.map((name) => {
    const values = configuration.inspect(name);
    return [name, values?.workspaceValue ?? values?.globalValue] as const;
  });
  const isSet = (value: unknown) => value !== undefined && value !== "";
  return { revlsp: Object.fromEntries(entries.filter(([, value]) => isSet(value))) };
}

/** These decide what runs, so package.json gives them a scope that no workspace can set. */
export function machineSetting(name: "path" | "install.python" | "install.cpuTorch"): string {
  return vscode.workspace.getConfiguration("revlsp").get(name, "").trim();
}
