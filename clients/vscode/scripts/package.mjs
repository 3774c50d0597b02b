// Builds the .vsix: the bundled extension, and the project's wheel for it to install.
// `npm run package -- --out FILE` puts it somewhere else than revlsp.vsix.

import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

const project = resolve("../..");
const { values } = parseArgs({ options: { out: { type: "string", default: "revlsp.vsix" } } });

rmSync("dist", { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: ["src/extension.ts"],
  outdir: "dist",
  bundle: true,
  minify: true,
  metafile: true,
  platform: "node",
  external: ["vscode"],
});
execFileSync(python(), ["-m", "pip", "wheel", "--quiet", "--no-deps", "-w", "dist", project], {
  stdio: "inherit",
});
writeFileSync("dist/LICENSES.txt", licences(Object.keys(metafile.inputs)));
await createVSIX({
  packagePath: values.out,
  dependencies: false,
  allowMissingRepository: true,
  skipLicense: true,
});

/** The project's own, then that of each package in the bundle. */
function licences(sources) {
  const packages = new Set(sources.flatMap((path) => /^.*node_modules\/[^/]+/.exec(path) ?? []));
  return [project, ...packages]
    .map((folder) => {
      const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
      const name = folder === project ? "revlsp" : basename(folder);
      return `${name}\n\n${readFileSync(join(folder, file), "utf8")}`;
    })
    .join("\n\n");
}

function python() {
  const isWindows = process.platform === "win32";
  const own = join(project, ".venv", isWindows ? "Scripts/python.exe" : "bin/python");
  if (existsSync(own)) return own;
  return isWindows ? "python" : "python3";
}
