/** Finds and runs other programs: always by absolute path, and never through a shell. */

import { spawn } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import { createInterface } from "node:readline";

export interface RunOptions {
  cwd: string;
  signal?: AbortSignal;
  onLine?: (line: string) => void;
}

/** Resolves a bare name or a full path. Nothing is ever taken from the working directory. */
export function findProgram(name: string): string | undefined {
  const path = name.replace(/^~(?=[/\\])/, homedir);
  const candidates = isAbsolute(path) ? [path] : searchPath().map((folder) => join(folder, path));
  return candidates
    .flatMap((file) => (process.platform === "win32" ? [`${file}.exe`, file] : [file]))
    .find(isExecutable);
}

/** Rejects with the program's own error line if it fails. */
export function run(program: string, args: string[], options: RunOptions): Promise<void> {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, {
      cwd: options.cwd,
      signal: options.signal,
      stdio: ["ignore", "pipe", "pipe"],
      windowsHide: true,
    });
    const lines: string[] = [];
    for (const input of [child.stdout, child.stderr]) {
      createInterface({ input }).on("line", (line) => {
        lines.push(line);
        options.onLine?.(line);
      });
    }
    child.on("error", reject);
    child.on("close", (status) => {
      if (status === 0) return resolve();
      const cause = lines.findLast((line) => /^error/i.test(line)) ?? lines.find(Boolean);
      reject(new Error(cause ?? `${program} ended with status ${status}.`));
    });
  });
}

function searchPath(): string[] {
  // pipx and uv install here, and an editor started from the desktop often lacks it on its PATH.
  const userPrograms = join(homedir(), ".local", "bin");
  return [...(process.env.PATH ?? "").split(delimiter).filter(isAbsolute), userPrograms];
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
