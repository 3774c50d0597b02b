/** The connection to `revlsp serve`. It outlives restarts, so features subscribe to it once. */

import { dirname } from "node:path";
import * as vscode from "vscode";
import {
  DidChangeConfigurationNotification,
  ExecuteCommandRequest,
  LanguageClient,
  RevealOutputChannelOn,
  State,
  type InitializeParams,
} from "vscode-languageclient/node";
import type { Commands, Status } from "./protocol";
import { serverSettings } from "./settings";

// A format that no installed extension knows opens as plain text; the server goes by file name.
const LANGUAGES = [
  "asciidoc",
  "git-commit",
  "latex",
  "markdown",
  "mdx",
  "org",
  "plaintext",
  "quarto",
  "restructuredtext",
  "rmd",
  "tex",
  "typst",
];

export class Server {
  private client: LanguageClient | undefined;
  private readonly status = new vscode.EventEmitter<Status>();
  private readonly changed = new vscode.EventEmitter<string | null>();

  /** An open document was reviewed. */
  readonly onStatus = this.status.event;
  /** One file's revisions may have changed or, with null, any: git moved, or the server restarted. */
  readonly onChanged = this.changed.event;

  constructor(private readonly log: vscode.LogOutputChannel) {}

  get isRunning(): boolean {
    return this.client?.state === State.Running;
  }

  async start(program: string): Promise<void> {
    const client = new Client(
      "revlsp",
      // Not started in the workspace, where Windows would look first for `git.exe`.
      { command: program, args: ["serve"], options: { cwd: dirname(program) } },
      {
        documentSelector: [
          ...LANGUAGES.map((language) => ({ scheme: "file", language })),
          { language: "scminput" },
        ],
        initializationOptions: serverSettings,
        outputChannel: this.log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
      },
    );
    client.onNotification("revlsp/status", (status: Status) => this.status.fire(status));
    client.onNotification("revlsp/changed", ({ uri }: { uri: string | null }) =>
      this.changed.fire(uri),
    );
    client.onDidChangeState(() => this.changed.fire(null));
    this.client = client;
    await client.start();
  }

  async stop(): Promise<void> {
    if (this.isRunning) await this.client?.dispose();
    this.client = undefined;
  }

  async sendSettings(): Promise<void> {
    if (!this.isRunning) return;
    const settings = serverSettings();
    await this.client?.sendNotification(DidChangeConfigurationNotification.type, { settings });
  }

  async execute<Name extends keyof Commands>(
    name: Name,
    argument: Parameters<Commands[Name]>[0],
    token?: vscode.CancellationToken,
  ): Promise<ReturnType<Commands[Name]>> {
    if (!this.client || this.client.state === State.Stopped) {
      throw new Error("revlsp is not running. Run “revlsp: Restart the Server”.");
    }
    const request = { command: `revlsp.${name}`, arguments: [argument] };
    try {
      return await this.client.sendRequest(ExecuteCommandRequest.type, request, token);
    } catch (error) {
      throw token?.isCancellationRequested ? new vscode.CancellationError() : error;
    }
  }
}

/** A language client that asks for revlsp's own notifications. */
class Client extends LanguageClient {
  protected override fillInitializeParams(params: InitializeParams): void {
    super.fillInitializeParams(params);
    params.capabilities.experimental = { revlsp: true };
  }
}
