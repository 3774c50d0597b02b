/** The extension's own copy of revlsp: the bundled wheel, in a virtual environment of its own. */

import { existsSync } from "node:fs";
import { mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import * as vscode from "vscode";
import { findProgram, run, type RunOptions } from "./programs";
import { machineSetting } from "./settings";

const PYTHONS = ["python3", "python3.14", "python3.13", "python3.12", "python3.11", "python", "py"];
const IS_RECENT = "import sys; sys.exit(sys.version_info < (3, 11))";

export class Installation {
  private readonly storage: string;
  private readonly environment: string;
  /** Written last and named for the version, so a broken or outdated copy is never taken. */
  private readonly receipt: string;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.storage = context.globalStorageUri.fsPath;
    this.environment = join(this.storage, "venv");
    this.receipt = join(this.environment, `installed-${context.extension.packageJSON.version}`);
  }

  get program(): string | undefined {
    return existsSync(this.receipt) ? findProgram(this.script("revlsp")) : undefined;
  }

  /** Installs with a progress notification. Resolves to false if the user cancels. */
  async install(): Promise<boolean> {
    const location = vscode.ProgressLocation.Notification;
    const options = { location, title: "Installing revlsp", cancellable: true };
    return vscode.window.withProgress(options, async (progress, token) => {
      const abort = new AbortController();
      token.onCancellationRequested(() => abort.abort());
      const onLine = (line: string) => {
        this.log.info(line);
        const message = describeStep(line);
        if (message) progress.report({ message });
      };
      try {
        await this.build({ cwd: this.storage, signal: abort.signal, onLine });
        return true;
      } catch (error) {
        if (abort.signal.aborted) return false;
        throw error;
      }
    });
  }

  private async build(options: RunOptions): Promise<void> {
    await mkdir(this.storage, { recursive: true });
    const python = await findPython(options);
    await rm(this.receipt, { force: true });
    await run(python, ["-m", "venv", "--clear", this.environment], options);
    // By path, never by name: the name is not ours on any package index.
    const pip = ["-m", "pip", "install", "--no-input", await this.wheel(), ...torchSource()];
    await run(this.script("python"), pip, options);
    await writeFile(this.receipt, "");
  }

  private async wheel(): Promise<string> {
    const folder = this.context.asAbsolutePath("dist");
    const name = (await readdir(folder)).find((file) => file.endsWith(".whl"));
    if (!name)
      throw new Error("This build of the extension holds no wheel: run `npm run package`.");
    return join(folder, name);
  }

  private script(name: string): string {
    return join(this.environment, process.platform === "win32" ? "Scripts" : "bin", name);
  }
}

async function findPython(options: RunOptions): Promise<string> {
  const chosen = machineSetting("install.python");
  for (const python of (chosen ? [chosen] : PYTHONS).flatMap((name) => findProgram(name) ?? [])) {
    const isRecent = await run(python, ["-c", IS_RECENT], options).then(
      () => true,
      () => false,
    );
    if (isRecent) return python;
  }
  throw new Error(
    chosen
      ? `The setting revlsp.install.python names ${chosen}, which is not Python 3.11 or newer.`
      : "Python 3.11 or newer was not found. Install it, or name it in revlsp.install.python.",
  );
}

/** Only on Linux does the usual torch bring CUDA: gigabytes that are useless without a GPU. */
function torchSource(): string[] {
  const links = machineSetting("install.cpuTorch");
  const wastesCuda = process.platform === "linux" && !existsSync("/proc/driver/nvidia/version");
  // Of two builds with the same version, pip takes the one marked `+cpu`.
  return links && wastesCuda ? ["--find-links", links] : [];
}

/** Puts a line of pip's output in a few words, if it starts a step. */
function describeStep(line: string): string | undefined {
  if (line.startsWith("Installing collected packages")) return "unpacking";
  const name = /^Collecting ([\w.-]+)/.exec(line)?.[1];
  return name && `fetching ${name}`;
}
