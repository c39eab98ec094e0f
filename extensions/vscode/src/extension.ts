// The entry point: a thin client. All that Touba means is the server's business.
import * as vscode from "vscode";
import type * as lsp from "vscode-languageclient/node";

import { pathSetting } from "./binary";
import { BoundaryMap } from "./map";
import { Session } from "./session";

let session: Session | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const log = vscode.window.createOutputChannel("Touba", { log: true });
  session = new Session(context, log);
  const map = new BoundaryMap(context, session);
  // touba.clearTrace is the server's command, which the language client registers.
  context.subscriptions.push(
    log,
    map,
    vscode.commands.registerCommand("touba.showMap", (uri?: unknown, position?: lsp.Position) => map.show(uri, position)),
    vscode.commands.registerCommand("touba.restart", () => session?.restart()),
    vscode.commands.registerCommand("touba.showLog", () => {
      log.show();
    }),
    vscode.commands.registerCommand("touba.showReferences", showReferences),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration(pathSetting)) {
        void session?.restart();
      }
    }),
  );
  await session.restart();
}

export async function deactivate(): Promise<void> {
  await session?.stop();
}

/** Code lenses carry LSP values, and VS Code's own command accepts only its own classes. */
async function showReferences(uri: string, position: lsp.Position, locations: lsp.Location[]): Promise<void> {
  const convert = session?.client?.protocol2CodeConverter;
  if (convert) {
    await vscode.commands.executeCommand(
      "editor.action.showReferences",
      convert.asUri(uri),
      convert.asPosition(position),
      locations.map((location) => convert.asLocation(location)),
    );
  }
}
