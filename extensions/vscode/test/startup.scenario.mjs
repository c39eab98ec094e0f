import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";

import { scenario, until } from "./editor.mjs";

const triage = "triage.tb";

// A stand-in for the server, which records each run in a file beside itself.
const impostor = (editor, name, body) => editor.write(name, `#!/bin/sh\necho "$1" >> "$0.runs"\n${body}\n`, 0o755);

async function expectMessage(editor, problem) {
  await until(problem, async () => (await editor.messages()).some((text) => text.includes(problem)));
  const messages = await editor.messages();
  assert.equal(messages.length, 1, messages.join("\n"));
  assert.match(messages[0], /correct touba\.server\.path/);
  await editor.command("Notifications: Clear All Notifications");
}

scenario("a .tb file is highlighted and indented, and gets the bundled server", async (editor) => {
  await editor.open(triage);
  await editor.page.locator("#status\\.editor\\.mode", { hasText: "Touba" }).waitFor();
  const colour = (word) => editor.page.locator(".view-line span span", { hasText: word }).first().getAttribute("class");
  await until("highlighting", async () => (await colour("module")) !== (await colour("triage")));
  await until("the bundled server", () => /Starting .*extensions.*server.touba-ls/.test(editor.log()));
  await editor.screenshot("vscode-highlighting");

  await editor.goTo(triage, "type Ticket");
  await editor.page.keyboard.type("enum Mood\ncalm ");
  await editor.shows("enum Mood\n    calm");
});

scenario("a server that cannot serve gets one message, and no second try", async (editor) => {
  const server = path.join(editor.workspace, "server");
  await editor.open(triage, { settings: { "touba.server.path": "./server" } });
  await expectMessage(editor, `${server} does not exist`);

  const problems = {
    "is version 0.0.1": "echo touba-ls 0.0.1",
    "is not touba-ls": "echo other 99.0.0",
    "cannot run (GLIBC_9.9 not found)": "echo GLIBC_9.9 not found >&2; exit 1",
    "did not start": '[ "$1" = version ] && echo touba-ls 99.0.0',
  };
  for (const [problem, body] of Object.entries(problems)) {
    impostor(editor, server, body);
    await editor.command("Touba: Restart Server");
    await expectMessage(editor, `${server} ${problem}`);
  }
  assert.equal(fs.readFileSync(`${server}.runs`, "utf8"), "version\n".repeat(4) + "serve\n");
});

scenario("the user's relative path runs nothing from an untrusted workspace", async (editor) => {
  const server = impostor(editor, "bin/server", "exit 1");
  await editor.open(triage, { trusted: false, settings: { "touba.server.path": "bin/server" } });
  await expectMessage(editor, "bin/server is a relative path, which needs a trusted workspace");
  assert.equal(fs.existsSync(`${server}.runs`), false);
});

scenario("a workspace chooses the server only once it is trusted", async (editor) => {
  const server = impostor(editor, "bin/server", "exit 1");
  editor.write(".vscode/settings.json", JSON.stringify({ "touba.server.path": server }));
  await editor.open(triage, { trusted: false });
  await until("the bundled server", () => /Starting .*extensions.*server.touba-ls/.test(editor.log()));
  assert.equal(fs.existsSync(`${server}.runs`), false);

  await editor.page.locator(".statusbar-item", { hasText: "Restricted Mode" }).click();
  await editor.page.getByRole("button", { name: /^Trust/ }).first().click();
  await until("the workspace's server", () => fs.existsSync(`${server}.runs`));
});
