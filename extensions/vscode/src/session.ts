// Keeps at most one server running, and tells the user once when there can be none.
import { setTimeout as sleep } from "node:timers/promises";

import * as vscode from "vscode";

import { findServer, pathSetting } from "./binary";
import { ToubaClient } from "./client";

const startTimeoutMs = 60_000;

export class Session {
  private current: ToubaClient | undefined;
  private lastChange = Promise.resolve();
  private reported = false;
  private readonly stateChanges = new vscode.EventEmitter<void>();

  /** Fires when a server has started or stopped. */
  readonly onDidChangeState = this.stateChanges.event;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  /** The client, while its server runs. */
  get client(): ToubaClient | undefined {
    return this.current?.isRunning() ? this.current : undefined;
  }

  /** Restarts wait for each other, so that two servers never overlap. */
  restart(): Promise<void> {
    this.lastChange = this.lastChange.then(() => this.stop()).then(() => this.start());
    return this.lastChange;
  }

  async stop(): Promise<void> {
    const client = this.current;
    this.current = undefined;
    await client?.dispose().catch((error: unknown) => {
      this.log.warn("The server did not shut down cleanly.", error);
    });
  }

  private async start(): Promise<void> {
    this.reported = false;
    try {
      const server = await findServer(this.context);
      this.log.info(`Starting ${server}`);
      const client = new ToubaClient(server, this.log, (problem) => {
        if (this.current === client) {
          void this.report(problem);
        }
      });
      this.current = client;
      client.onDidChangeState(() => {
        this.stateChanges.fire();
      });
      // A server that never answers must not hold up the restarts that wait behind it.
      const started = client.start().then(
        () => true,
        () => false,
      );
      if (!(await Promise.race([started, sleep(startTimeoutMs, false, { ref: false })]))) {
        throw new Error(`${server} did not start`);
      }
      this.log.info("The server is ready.");
    } catch (error) {
      void this.report((error as Error).message);
    }
  }

  private async report(problem: string): Promise<void> {
    if (this.reported) {
      return;
    }
    this.reported = true;
    this.log.error(problem);
    // A notification would turn [text](command:...) in a path into a link.
    const plain = problem.replaceAll("](", "] (");
    const choice = await vscode.window.showErrorMessage(
      `Touba: ${plain}. Install a current touba-ls for this machine, or correct ${pathSetting}, ` +
        `then run "Touba: Restart Server".`,
      "Open Setting",
      "Show Log",
    );
    if (choice === "Open Setting") {
      await vscode.commands.executeCommand("workbench.action.openSettings", pathSetting);
    } else if (choice === "Show Log") {
      this.log.show();
    }
  }
}
