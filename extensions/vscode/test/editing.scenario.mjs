import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";

import { scenario, until } from "./editor.mjs";

scenario("hints and styles show, and completion, rename and format edit the file", async (editor) => {
  const tidy = fs.readFileSync(path.join(editor.workspace, "triage.tb"), "utf8");
  editor.write("triage.tb", tidy.replace("with number as", "with  number   as"));
  await editor.open("triage.tb");
  const { page } = editor;
  const line = (text) => page.locator(".view-line", { hasText: text });

  await editor.goTo("triage.tb", "into ticket");
  await line(/into\sticket:\sTicket\s\(external\)/).waitFor();
  const style = (word) => word.first().evaluate((span) => span.ownerDocument.defaultView.getComputedStyle(span).fontStyle);
  await until("the external style", async () => (await style(line("with instruction").getByText(/^ticket$/))) === "italic");
  assert.equal(await style(line(/with\s+number/).getByText("number").last()), "normal");
  await editor.screenshot("vscode-hints");

  await editor.formatInto(" with number as number\n");

  await page.keyboard.press("End");
  await page.keyboard.press("F2");
  await page.locator(".rename-box input:focus").fill("complaint");
  await editor.screenshot("vscode-rename");
  await page.keyboard.press("Enter");
  await editor.shows("into complaint\n        DraftReply\n            with instruction as complaint\n");

  const suggestion = (label) => page.locator(".suggest-widget.visible .monaco-list-row.focused", { hasText: label });
  await page.keyboard.press("End");
  await page.keyboard.type("\nRevi");
  await editor.summon(suggestion("ReviewTicket"), "Escape", "Control+Space");
  await editor.screenshot("vscode-completion");
  await page.keyboard.press("Enter");
  await editor.shows("\n        ReviewTicket\n            with ticket as complaint\n            into ");
  await editor.shows("\n    uses ReviewTicket\n");
  await editor.screenshot("vscode-snippet");

  // Enter after a word that is typed in full starts a line, though the word is still suggested.
  await page.keyboard.press("Control+End");
  await page.keyboard.type("type Note\nbody is Text");
  await editor.summon(suggestion("Text"), "Backspace", "t");
  await page.keyboard.type("\ntitle ");
  await editor.shows("type Note\n    body is Text\n    title");
});

scenario("a run's refusal shows until it is cleared, and a lens lists a boundary's crossings", async (editor) => {
  editor.use(process.env.TOUBA_TRACED_PROJECT);
  await editor.open("src/help/desk.tb");
  const { page } = editor;
  const refusal = page.locator(".squiggly-info");
  await editor.goTo("src/help/desk.tb", "with reply");
  await refusal.waitFor({ state: "attached" });
  await editor.screenshot("vscode-refusal");
  await editor.command("Touba: Clear Runtime Refusals");
  await refusal.waitFor({ state: "detached" });

  await editor.goTo("src/help/desk.tb", "tool Screen");
  await page.locator(".codelens-decoration a", { hasText: "crossed once" }).click();
  await page.locator(".peekview-widget .referenceMatch", { hasText: "Screen" }).waitFor();
  await editor.screenshot("vscode-crossings");
});
