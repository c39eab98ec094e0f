import assert from "node:assert/strict";

import { scenario } from "./editor.mjs";

scenario("a refused value is underlined and explained, and the first fix clears it", async (editor) => {
  await editor.open("triage.tb");
  const { page } = editor;
  const squiggle = page.locator(".squiggly-error");
  await editor.goTo("triage.tb", "ticket\n            into reply");
  await squiggle.waitFor({ state: "attached" });

  // The diagnostic is in the same widget; the server's hover is the Markdown part.
  const hover = page.locator(".monaco-hover .markdown-hover", { hasText: "DraftReply expects ReplyInstruction" });
  await editor.summon(hover, "Control+k", "Control+i");
  await editor.screenshot("vscode-hover");
  await page.keyboard.press("Escape");

  const firstFix = page.locator(".action-widget .monaco-list-row.action").first();
  await editor.summon(firstFix, "Control+.");
  assert.match(await firstFix.textContent(), /ReviewTicket/);
  await editor.screenshot("vscode-fix");
  await page.keyboard.press("Enter");

  await editor.shows("ReviewTicket\n            with ticket as ticket");
  await page.locator(".view-line", { hasText: /as\sinstruction:\sReplyInstruction/ }).waitFor();
  await squiggle.waitFor({ state: "detached" });
  await editor.screenshot("vscode-fixed");
});
