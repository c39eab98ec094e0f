// The connection to one server program, and what happens when that program dies.
import * as vscode from "vscode";
import { CloseAction, ErrorAction, LanguageClient, RevealOutputChannelOn, State } from "vscode-languageclient/node";

const maxRestarts = 3;

export class ToubaClient extends LanguageClient {
  /** `giveUp` is called when the server has failed for good, with a sentence that names it. */
  constructor(server: string, log: vscode.LogOutputChannel, giveUp: (problem: string) => void) {
    let hasRun = false;
    let restarts = 0;
    super(
      "touba",
      "Touba",
      { command: server, args: ["serve"] },
      {
        documentSelector: [
          { language: "touba", scheme: "file" },
          { language: "touba", scheme: "untitled" },
        ],
        outputChannel: log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        initializationFailedHandler: () => false,
        errorHandler: {
          error: () => ({ action: ErrorAction.Continue }),
          closed: () => {
            if (hasRun && restarts++ < maxRestarts) {
              return { action: CloseAction.Restart };
            }
            giveUp(`${server} ${hasRun ? "keeps stopping" : "did not start"}`);
            return { action: CloseAction.DoNotRestart };
          },
        },
      },
    );
    this.onDidChangeState(({ newState }) => {
      hasRun ||= newState === State.Running;
      void vscode.commands.executeCommand("setContext", "touba.running", newState === State.Running);
    });
  }

  /** Only logs: the library would show several notifications for one failure, none with a remedy. */
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}
