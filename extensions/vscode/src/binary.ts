// Finds the touba-ls program, and checks that it can serve this extension.
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { promisify } from "node:util";

import coerce from "semver/functions/coerce";
import * as vscode from "vscode";
import which from "which";

export const pathSetting = "touba.server.path";

const program = process.platform === "win32" ? "touba-ls.exe" : "touba-ls";
const versionTimeoutMs = 20_000;

/** Returns the absolute path of a usable server, or throws an error that names what was tried. */
export async function findServer(context: vscode.ExtensionContext): Promise<string> {
  const wanted = configuredServer() ?? bundledServer(context) ?? program;
  const server = path.isAbsolute(wanted) ? wanted : await which(wanted, { nothrow: true });
  if (server === null) {
    throw new Error(`${wanted} is not on PATH`);
  }
  if (!existsSync(server)) {
    throw new Error(`${server} does not exist`);
  }
  const { version: needed } = context.extension.packageJSON as { version: string };
  // The server starts in the workspace, where a relative path would name another file.
  const absolute = path.resolve(server);
  await checkVersion(absolute, needed);
  return absolute;
}

// VS Code hides an untrusted workspace's own value: package.json lists the setting as restricted.
function configuredServer(): string | undefined {
  const value = vscode.workspace.getConfiguration().get<string>(pathSetting)?.trim();
  if (!value) {
    return undefined;
  }
  if (/^~[/\\]/.test(value)) {
    return path.join(os.homedir(), value.slice(2));
  }
  if (path.isAbsolute(value) || path.basename(value) === value) {
    return value;
  }
  const folder = vscode.workspace.workspaceFolders?.[0];
  if (!folder || !vscode.workspace.isTrusted) {
    throw new Error(`${value} is a relative path, which needs a trusted workspace`);
  }
  return path.join(folder.uri.fsPath, value);
}

function bundledServer(context: vscode.ExtensionContext): string | undefined {
  const server = context.asAbsolutePath(path.join("server", program));
  return existsSync(server) ? server : undefined;
}

async function checkVersion(server: string, needed: string): Promise<void> {
  const { stdout } = await promisify(execFile)(server, ["version"], { timeout: versionTimeoutMs }).catch(
    (error: unknown) => {
      const { stderr, message } = error as Error & { stderr?: string };
      throw new Error(`${server} cannot run (${stderr?.trim().split("\n")[0] || message.trim()})`);
    },
  );
  const found = stdout.startsWith("touba-ls ") ? coerce(stdout) : null;
  if (found === null) {
    throw new Error(`${server} is not touba-ls`);
  }
  if (found.compare(needed) < 0) {
    throw new Error(`${server} is version ${found.version}, and this extension needs ${needed} or later`);
  }
}
