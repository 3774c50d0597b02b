/** Finds revlsp and starts it, or offers to install it. */

import * as vscode from "vscode";
import type { Installation } from "./installation";
import { findProgram } from "./programs";
import type { Server } from "./server";
import { machineSetting } from "./settings";
import { errorText } from "./wording";

const DECLINED = "installDeclined";

export class Launcher {
  private turn = Promise.resolve();

  constructor(
    private readonly server: Server,
    private readonly installation: Installation,
    private readonly memory: vscode.Memento,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  restart(): Promise<void> {
    return this.inTurn(async () => {
      await this.server.stop();
      await this.start();
    });
  }

  install(): Promise<void> {
    return this.inTurn(async () => {
      await this.server.stop();
      if (await this.installation.install()) await this.start();
    });
  }

  /** Two starts at once would leave a server that nothing stops. */
  private inTurn(work: () => Promise<void>): Promise<void> {
    this.turn = this.turn.then(work).catch((error) => void this.reportFailure(error));
    return this.turn;
  }

  private async start(): Promise<void> {
    const named = machineSetting("path");
    const program = named
      ? findProgram(named)
      : (findProgram("revlsp") ?? this.installation.program);
    await vscode.commands.executeCommand("setContext", "revlsp.missing", !program && !named);
    if (program) return this.server.start(program);
    if (named) throw new Error(`The setting revlsp.path names ${named}, which is not a program.`);
    void this.offerInstallation();
  }

  private async offerInstallation(): Promise<void> {
    if (this.memory.get(DECLINED)) return;
    const answer = await vscode.window.showInformationMessage(
      "revlsp needs its language server. Install it now? It takes about 1.5 GB, or more with a GPU.",
      "Install",
      "Don't Ask Again",
    );
    if (answer === "Install") await this.install();
    if (answer === "Don't Ask Again") await this.memory.update(DECLINED, true);
  }

  private async reportFailure(error: unknown): Promise<void> {
    const message = `revlsp could not start. ${errorText(error)}`;
    const answer = await vscode.window.showErrorMessage(message, "Show Log", "Open Settings");
    if (answer === "Show Log") this.log.show();
    if (answer === "Open Settings") {
      await vscode.commands.executeCommand("workbench.action.openSettings", "revlsp.");
    }
  }
}
