// Packs the extension and a server built for this platform into a VSIX.
// Usage: node build-vsix.mjs SERVER OUTPUT_FOLDER
import { cp, mkdtemp, rm, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";

import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

const manifest = createRequire(import.meta.url)("./package.json");
const [server, output] = process.argv.slice(2).map((argument) => path.resolve(argument));
const target = `${process.platform}-${process.arch}`;

// The VSIX holds exactly what is staged, so no ignore list can fall out of date.
const stage = await mkdtemp(path.join(os.tmpdir(), "touba-vsix-"));
try {
  await build({
    entryPoints: [path.join(import.meta.dirname, "src/extension.ts")],
    outfile: path.join(stage, manifest.main),
    bundle: true,
    minify: true,
    platform: "node",
    target: "node20",
    external: ["vscode"],
  });
  await build({
    entryPoints: ["map.ts", "map.css"].map((name) => path.join(import.meta.dirname, "webview", name)),
    outdir: path.join(stage, "dist/webview"),
    bundle: true,
    minify: true,
    target: "es2022",
  });
  for (const name of ["README.md", "syntaxes"]) {
    await cp(path.join(import.meta.dirname, name), path.join(stage, name), { recursive: true });
  }
  await cp(server, path.join(stage, "server", path.basename(server)));
  await writeFile(path.join(stage, "package.json"), JSON.stringify({ ...manifest, files: ["**"] }));
  await createVSIX({
    cwd: stage,
    packagePath: path.join(output, `${manifest.name}-${manifest.version}-${target}.vsix`),
    target,
    dependencies: false,
    allowMissingRepository: true,
    skipLicense: true,
  });
} finally {
  await rm(stage, { recursive: true });
}
