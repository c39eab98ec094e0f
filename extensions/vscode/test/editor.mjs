// Drives the packaged extension in a real VS Code: code-server, shown in Chromium.
// `go test ./extensions` builds the release and sets TOUBA_VSIX and TOUBA_CHROMIUM.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";
import which from "which";

const patienceMs = Number(process.env.TOUBA_PATIENCE_MS ?? 90_000);
const retryMs = 10_000;
const testdata = path.join(import.meta.dirname, "../../../testdata");
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "touba-vscode-"));
const codeServer = which.sync("code-server");
// code-server needs the Node that came with it; the extension must need no Go.
const environment = {
  ...process.env,
  PATH: [path.dirname(codeServer), "/usr/bin", "/bin"].join(path.delimiter),
  HOME: scratch,
  EXTENSIONS_GALLERY: "{}",
};
const quietWorkbench = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "security.workspace.trust.startupPrompt": "never",
  "editor.minimap.enabled": false,
  "files.autoSave": "off",
  "remote.autoForwardPorts": false,
  "git.enabled": false,
};

const running = new Set();
function stop(server) {
  // Extension hosts and language servers are in code-server's process group.
  if (running.delete(server) && server.exitCode === null) {
    process.kill(-server.pid, "SIGKILL");
  }
}
process.on("SIGINT", () => process.exit(1));
process.on("exit", () => {
  running.forEach(stop);
  fs.rmSync(scratch, { recursive: true, maxRetries: 5 });
});

const profileFlags = (data) => [
  ...["--config", path.join(scratch, "config.yaml")],
  ...["--extensions-dir", path.join(scratch, "extensions")],
  ...["--user-data-dir", data],
];
execFileSync(codeServer, [...profileFlags(scratch), "--install-extension", process.env.TOUBA_VSIX], {
  env: environment,
});
const browser = await chromium.launch({
  executablePath: process.env.TOUBA_CHROMIUM,
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
});
after(() => browser.close());

async function poll(probe, forMs) {
  for (const deadline = Date.now() + forMs; Date.now() < deadline; await sleep(100)) {
    const result = await probe();
    if (result) {
      return result;
    }
  }
}

/** Waits until probe gives something truthy, and returns that. */
export async function until(what, probe) {
  return (await poll(probe, patienceMs)) ?? Promise.reject(new Error(`timed out waiting for ${what}`));
}

/** Declares a test with a profile and a copy of testdata/editors of its own. */
export function scenario(name, body) {
  const attempt = async () => {
    const editor = new Editor();
    try {
      await body(editor);
    } catch (error) {
      console.error(editor.log());
      await editor.screenshot(`failed-${name.replace(/\W+/g, "-")}`);
      throw error;
    } finally {
      await editor.close();
    }
  };
  // A workbench that is still starting on a busy machine can drop an input. A fault of ours fails again.
  test(name, (t) =>
    attempt().catch((error) => {
      t.diagnostic(`trying again in a fresh editor, after: ${error.stack}`);
      return attempt();
    }),
  );
}

class Editor {
  #home = fs.mkdtempSync(path.join(scratch, "scenario-"));
  #data = path.join(this.#home, "data");
  #server;
  workspace = path.join(this.#home, "helpdesk");
  page;

  constructor() {
    this.use("editors");
  }

  /** Makes the workspace a copy of a folder, which may be relative to testdata. */
  use(folder) {
    fs.rmSync(this.workspace, { recursive: true, force: true });
    fs.cpSync(path.resolve(testdata, folder), this.workspace, { recursive: true });
  }

  /** Writes a file, relative to the workspace, and returns its absolute path. */
  write(name, text, mode) {
    const file = path.resolve(this.workspace, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text, { mode });
    return file;
  }

  /** Starts the editor on a file of the workspace. */
  async open(name, { settings = {}, trusted = true } = {}) {
    this.write(path.join(this.#data, "User/settings.json"), JSON.stringify(quietWorkbench));
    // code-server is a remote window, where a program's path counts only in the machine's settings.
    this.write(path.join(this.#data, "Machine/settings.json"), JSON.stringify(settings));
    const flags = [
      ...profileFlags(this.#data),
      ...["--auth", "none", "--bind-addr", "127.0.0.1:0", "--disable-telemetry", "--disable-update-check"],
      ...(trusted ? ["--disable-workspace-trust"] : []),
    ];
    this.#server = spawn(codeServer, flags, { env: environment, detached: true, stdio: ["ignore", "pipe", "ignore"] });
    running.add(this.#server);
    let output = "";
    this.#server.stdout.on("data", (chunk) => (output += chunk));
    const [, host] = await until("code-server to listen", () => /http:\/\/(127\.0\.0\.1:\d+)/.exec(output));

    this.page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    this.page.setDefaultTimeout(patienceMs);
    await this.page.route((url) => url.protocol === "https:", (route) => route.abort());
    const payload = JSON.stringify([["openFile", `vscode-remote://${host}${path.join(this.workspace, name)}`]]);
    await this.page.goto(`http://${host}/?${new URLSearchParams({ folder: this.workspace, payload })}`);
    await this.page.locator(".view-line").first().waitFor();
  }

  /** What the extension and its server have logged. */
  log() {
    const logs = path.join(this.#data, "logs");
    const names = fs.existsSync(logs) ? fs.readdirSync(logs, { recursive: true }) : [];
    return names
      .filter((name) => name.endsWith("Touba.log"))
      .map((name) => fs.readFileSync(path.join(logs, name), "utf8"))
      .join("");
  }

  /** Runs a command by its title in the palette. */
  async command(title) {
    await this.#quickInput("F1", `>${title}`, title);
  }

  /** Formats until a text shows: VS Code ignores the command until its own choice of formatter has loaded. */
  async formatInto(text) {
    await until(`formatting into ${JSON.stringify(text)}`, async () => {
      await this.command("Format Document");
      return poll(async () => (await this.text()).includes(text), retryMs);
    });
  }

  /** Puts the cursor at the start of the first `text` in a file as it is on disk. */
  async goTo(name, text) {
    const source = fs.readFileSync(path.join(this.workspace, name), "utf8");
    const before = source.slice(0, source.indexOf(text)).split("\n");
    const place = `${name}:${before.length}:${before.at(-1).length + 1}`;
    await this.#quickInput("Control+p", place, path.basename(name));
  }

  // The list is made when it opens, so an entry that comes later needs another try.
  async #quickInput(key, input, row) {
    const box = this.page.locator(".quick-input-box input");
    const entry = this.page.locator(".quick-input-list .monaco-list-row", { hasText: row }).first();
    await until(row, async () => {
      await this.page.keyboard.press(key);
      try {
        await box.fill(input, { timeout: retryMs });
        await entry.waitFor({ timeout: retryMs });
        return true;
      } catch {
        await this.page.keyboard.press("Escape");
        return false;
      }
    });
    await entry.click();
    // A pointer left over the text would bring up hovers of its own.
    await this.page.mouse.move(0, 0);
  }

  /** Presses keys until a widget shows: the editor drops one when a lens or a hint arrives. */
  async summon(widget, ...keys) {
    await until(String(widget), async () => {
      for (const key of keys) {
        await this.page.keyboard.press(key);
      }
      return widget.waitFor({ timeout: retryMs }).then(
        () => true,
        () => false,
      );
    });
  }

  /** The lines in view, top to bottom, without their inlay hints. */
  text() {
    return this.page.locator(".editor-instance .view-lines > .view-line").evaluateAll((lines) =>
      lines
        .sort((a, b) => a.offsetTop - b.offsetTop)
        .map((line) => [...line.querySelectorAll("span > span:not([class*=dyn-rule])")].map((part) => part.textContent))
        .map((parts) => parts.join("").replaceAll("\u00a0", " "))
        .join("\n"),
    );
  }

  /** Waits until the lines in view hold a text. */
  async shows(text) {
    await until(JSON.stringify(text), async () => (await this.text()).includes(text));
  }

  /** The extension's notifications on screen. */
  messages() {
    return this.page.locator(".notification-list-item-message", { hasText: /touba/i }).allTextContents();
  }

  /** Saves a picture if TOUBA_SCREENSHOTS names a folder. */
  async screenshot(name) {
    if (process.env.TOUBA_SCREENSHOTS) {
      await this.page?.screenshot({ path: path.join(process.env.TOUBA_SCREENSHOTS, `${name}.png`) });
    }
  }

  async close() {
    await this.page?.close();
    if (this.#server?.exitCode === null) {
      stop(this.#server);
      await once(this.#server, "exit");
    }
  }
}
