// The part of the server's `touba/audit` answer that the map draws, and the messages between the
// extension and the map's page. Every text may hold a user's words.
import type { Location } from "vscode-languageclient";

export type { Location };

export interface Report {
  programs: { errors: number; entries: Entry[] }[];
  /** The reference of the entry at the cursor. */
  selected?: string;
}

export interface Declaration {
  reference: string;
  name: string;
  kind: string;
}

export interface Entry extends Declaration {
  nodes: Landmark[];
  edges: Flow[];
  warnings: Warning[];
}

export type Role = "sensitive" | "model" | "boundary" | "source" | "approval";

export interface Landmark {
  id: string;
  name: string;
  /** The most telling role is first. */
  roles: [Role, ...Role[]];
  detail: string;
  location: Location;
}

export interface Flow {
  from: string;
  to: string;
  location: Location;
  /** The landmark at which a person sees the content on its way. */
  approval?: string;
  /** The parameter that takes the content, unless an agent chooses the call. */
  input?: string;
  warnings: Warning[];
}

export interface Warning {
  code: string;
  message: string;
  location: Location;
}

/** All that the page shows. */
export interface View {
  choices: Declaration[];
  entry?: Entry | undefined;
  notice?: string | undefined;
}

export type PageMessage = { kind: "ready" } | { kind: "pick"; reference: string } | { kind: "reveal"; location: Location };
