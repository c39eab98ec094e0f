import assert from "node:assert/strict";

import { scenario, until } from "./editor.mjs";

const desk = "src/helpdesk/desk.tb";

const mapIn = (page) => page.frameLocator("iframe.webview").frameLocator("#active-frame");
const cursorAt = (page, place) => page.locator("#status\\.editor\\.selection", { hasText: place }).waitFor();

scenario("the map opens on the entry at the cursor, leads to the source and follows edits", async (editor) => {
  editor.use("helpdesk");
  await editor.open(desk);
  const { page } = editor;
  const map = mapIn(page);
  const picker = map.getByLabel("Entry point");
  const warned = map.locator(".arrow.warned");
  await page.locator(".codelens-decoration a", { hasText: "reaches" }).click();
  await warned.waitFor();
  assert.equal(await picker.inputValue(), "strategy:helpdesk.desk/HandleTicket");
  assert.deepEqual(await map.locator(".landmark .name").allTextContents(), [
    ...["FetchTicket", "QuoteTicket", "DraftReply"],
    ...["human.approve in HandleTicket", "RefundOrder", "SendReply"],
  ]);
  assert.match(await warned.getAttribute("aria-label"), /^DraftReply to RefundOrder\n.*no approval$/);
  assert.equal(await map.locator(".arrow.approved").getAttribute("aria-label"), "human.approve in HandleTicket to SendReply");

  await warned.getByText("⚠ UngatedEffect").click();
  await cursorAt(page, "Ln 37, Col 49 (18 selected)");
  await editor.screenshot("vscode-map");

  await picker.press("Tab");
  await map.locator(".landmark:focus", { hasText: "FetchTicket" }).press("Enter");
  await page.locator(".tab.active", { hasText: "services.tb" }).waitFor();
  await cursorAt(page, "Ln 5, Col 17 (11 selected)");

  const trigger = map.locator(".landmark.source", { hasText: "TicketOpened" });
  await picker.selectOption("trigger:helpdesk.desk/TicketOpened");
  await trigger.waitFor();
  await picker.selectOption("strategy:helpdesk.desk/HandleTicket");
  await trigger.waitFor({ state: "detached" });
  await editor.goTo(desk, "on request");
  await page.getByRole("button", { name: "Show Boundary Map" }).first().click();
  await trigger.waitFor();

  for (const theme of ["Default Light Modern", "Default Dark Modern", "Default High Contrast", "Default High Contrast Light"]) {
    editor.write(".vscode/settings.json", JSON.stringify({ "workbench.colorTheme": theme }));
    await map.locator(`body[data-vscode-theme-id$="${theme.replace("Default ", "")}"]`).waitFor();
    await editor.screenshot(`vscode-map-${theme.replaceAll(" ", "-")}`);
  }

  await map.locator(".warnings").getByRole("link").click();
  await cursorAt(page, "Ln 37");
  await page.keyboard.type("500 ");
  await warned.waitFor({ state: "detached" });
  assert.equal(await picker.inputValue(), "trigger:helpdesk.desk/TicketOpened");
  await page.keyboard.type("+");
  await map.getByText("The sources have errors").waitFor();
});

scenario("a map too large to draw shows its warnings, and the page takes no markup", async (editor) => {
  const names = Array.from({ length: 450 }, (_, i) => `Fetch${i}`);
  editor.write(
    "large.tb",
    "module large\n\nstrategy Large\n    uses Shell\n" +
      names.map((name) => `    uses ${name}\n`).join("") +
      "    do\n" +
      names.map((name, i) => `        ${name}\n            into page${i}\n`).join("") +
      "        Shell\n            with line as page7\n" +
      "\ntool Shell\n    takes line as Text\n    gives Text\n    requires process\n" +
      names.map((name) => `\ntool ${name}\n    gives Text\n    requires network\n`).join(""),
  );
  await editor.open("large.tb");
  await until("the server", () => editor.log().includes("The server is ready"));
  await editor.command("Touba: Show Boundary Map");
  const map = mapIn(editor.page);
  await map.getByText("This map is too large").waitFor();
  assert.deepEqual(await map.locator(".landmark .name").allTextContents(), ["Fetch7", "Shell"]);
  await editor.screenshot("vscode-map-large");

  // No Touba name can hold markup, so the page gets a view made here.
  const markup = "<b>bold</b>";
  const entry = {
    ...{ reference: markup, name: markup, kind: markup, edges: [] },
    nodes: [{ id: markup, name: markup, roles: ["model"], detail: markup }],
    warnings: [{ code: markup, message: markup }],
  };
  const shown = await map.locator("body").evaluate(
    (body, data) => {
      body.ownerDocument.defaultView.dispatchEvent(new MessageEvent("message", { data }));
      return [body.querySelector(".name").textContent, body.querySelectorAll("b").length];
    },
    { choices: [entry], entry, notice: markup },
  );
  assert.deepEqual(shown, [markup, 0]);
  await assert.rejects(
    map.locator("main").evaluate((main, text) => (main.innerHTML = text), markup),
    /TrustedHTML/,
  );
});
