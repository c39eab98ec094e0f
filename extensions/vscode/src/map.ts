// The boundary map's panel: asks the server for the audit, and keeps the page in step with it.
import * as vscode from "vscode";
import type * as lsp from "vscode-languageclient/node";

import type { Location, PageMessage, Report, View } from "./audit";
import type { Session } from "./session";

const settleMs = 200;

export class BoundaryMap implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  /** A document of the program that is drawn. Its position counts until an entry is selected. */
  private origin: lsp.TextDocumentPositionParams | undefined;
  private selected: string | undefined;
  private sourceColumn = vscode.ViewColumn.One;
  private timer: NodeJS.Timeout | undefined;
  private latestRequest = 0;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly session: Session,
  ) {}

  /** Opens on the entry at a place, which a code lens gives. Without one, it is the cursor. */
  async show(uri?: unknown, position?: lsp.Position): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    const convert = this.session.client?.code2ProtocolConverter;
    if (!convert) {
      void vscode.window.showWarningMessage("Touba: the boundary map needs the server, which is not running.");
      return;
    }
    if (typeof uri === "string" && position) {
      this.origin = { textDocument: { uri }, position };
    } else if (editor?.document.languageId === "touba") {
      this.origin = convert.asTextDocumentPositionParams(editor.document, editor.selection.active);
    } else {
      void vscode.window.showInformationMessage("Touba: put the cursor in a .tb file to see its boundary map.");
      return;
    }
    this.selected = undefined;
    this.sourceColumn = editor?.viewColumn ?? this.sourceColumn;
    if (this.panel) {
      this.panel.reveal();
      await this.refresh();
    } else {
      this.panel = this.createPanel();
    }
  }

  dispose(): void {
    this.panel?.dispose();
  }

  private createPanel(): vscode.WebviewPanel {
    const assets = vscode.Uri.joinPath(this.context.extensionUri, "dist", "webview");
    const panel = vscode.window.createWebviewPanel("touba.map", "Boundary Map", vscode.ViewColumn.Beside, {
      enableScripts: true,
      enableForms: false,
      localResourceRoots: [assets],
    });
    const refreshSoon = (): void => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => void this.refresh(), settleMs);
    };
    const files = vscode.workspace.createFileSystemWatcher("**/*.{tb,json}");
    const listeners = vscode.Disposable.from(
      files,
      files.onDidCreate(refreshSoon),
      files.onDidChange(refreshSoon),
      files.onDidDelete(refreshSoon),
      this.session.onDidChangeState(refreshSoon),
      vscode.languages.onDidChangeDiagnostics(refreshSoon),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (document.languageId === "touba") {
          refreshSoon();
        }
      }),
      vscode.workspace.onDidRenameFiles(({ files: moves }) => {
        this.follow(moves);
      }),
      panel.webview.onDidReceiveMessage((message: PageMessage) => this.receive(message)),
    );
    panel.onDidDispose(() => {
      listeners.dispose();
      this.panel = undefined;
    });
    panel.webview.html = page(panel.webview, assets);
    return panel;
  }

  private follow(moves: vscode.FileRenameEvent["files"]): void {
    const document = this.origin?.textDocument;
    for (const { oldUri, newUri } of moves) {
      if (document && `${document.uri}/`.startsWith(`${oldUri.toString()}/`)) {
        document.uri = newUri.toString() + document.uri.slice(oldUri.toString().length);
      }
    }
  }

  private receive(message: PageMessage): Promise<void> {
    switch (message.kind) {
      // A hidden page is thrown away, so this also comes each time that it is shown again.
      case "ready":
        return this.refresh();
      case "pick":
        this.selected = message.reference;
        return this.refresh();
      case "reveal":
        return this.reveal(message.location);
    }
  }

  private async reveal({ uri, range: { start, end } }: Location): Promise<void> {
    await vscode.window.showTextDocument(vscode.Uri.parse(uri), {
      selection: new vscode.Range(start.line, start.character, end.line, end.character),
      viewColumn: this.sourceColumn === this.panel?.viewColumn ? vscode.ViewColumn.Beside : this.sourceColumn,
    });
  }

  private async refresh(): Promise<void> {
    if (!this.panel?.visible) {
      return;
    }
    const request = ++this.latestRequest;
    const report = await this.session.client?.sendRequest<Report>("touba/audit", this.origin).catch(() => undefined);
    if (request === this.latestRequest) {
      await this.post(report ? this.viewOf(report) : { choices: [], notice: "The server gave no audit: see its log." });
    }
  }

  private async post(view: View): Promise<void> {
    await this.panel?.webview.postMessage(view);
  }

  private viewOf({ programs: [program], selected }: Report): View {
    if (!program) {
      return { choices: [], notice: "The file of this map is closed or gone. Open the map again from a .tb file." };
    }
    const { entries, errors } = program;
    const find = (wanted?: string): View["entry"] => entries.find(({ reference }) => reference === wanted);
    // The choice outlasts an edit that hides its entry for a moment.
    const entry = find(this.selected) ?? find(selected) ?? entries[0];
    this.selected ??= entry?.reference;
    const choices = entries.map(({ reference, name, kind }) => ({ reference, name, kind }));
    if (!entry) {
      return { choices, notice: "This program has no trigger, strategy or agent yet." };
    }
    return { choices, entry, notice: errors > 0 ? "The sources have errors, so the map may lack something." : undefined };
  }
}

/** The page holds none of the user's text, and may load nothing but its own two files. */
function page(webview: vscode.Webview, assets: vscode.Uri): string {
  const asset = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(assets, name)).toString();
  const nonce = crypto.randomUUID();
  const policy =
    `default-src 'none'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'; ` +
    `style-src ${webview.cspSource}; script-src 'nonce-${nonce}'`;
  return `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <title>Boundary Map</title>
    <link rel="stylesheet" href="${asset("map.css")}">
  </head>
  <body><script nonce="${nonce}" src="${asset("map.js")}"></script></body>
</html>`;
}
