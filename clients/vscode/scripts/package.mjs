// Builds the .vsix: the bundled extension, and the project's wheel for it to install.
// `npm run package -- --out FILE` puts it somewhere else than revlsp.vsix.

import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

const project = resolve("../..");
const { values } = parseArgs({ options: { out: { type: "string", default: "revlsp.vsix" } } });

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: ["src/extension.ts"],
  outdir: "dist",
  bundle: true,
  minify: true,
  platform: "node",
  external: ["vscode"],
});
execFileSync(python(), ["-m", "pip", "wheel", "--quiet", "--no-deps", "-w", "dist", project], {
  stdio: "inherit",
});
copyFileSync(join(project, "LICENSE"), "dist/LICENSE");
await createVSIX({
  packagePath: values.out,
  dependencies: false,
  allowMissingRepository: true,
  skipLicense: true,
});

function python() {
  const isWindows = process.platform === "win32";
  const own = join(project, ".venv", isWindows ? "Scripts/python.exe" : "bin/python");
  if (existsSync(own)) return own;
  return isWindows ? "python" : "python3";
}
