// Turns an entry's flows, one for each place and input, into the arrows of a drawing.
import type { Entry, Flow, Location, Warning } from "../src/audit";

export interface Arrow {
  from: string;
  to: string;
  /** A person has seen all that it carries. */
  approved: boolean;
  inputs: Set<string>;
  warnings: Warning[];
  /** The first warning, or else the first call. */
  location: Location;
}

/** Gives one arrow for each pair of landmarks. An approved flow leads through its approval. */
export function arrowsOf({ edges, nodes }: Entry): Arrow[] {
  const arrows = new Map<string, Arrow>();
  const between = (from: string, to: string, location: Location, approved: boolean): Arrow => {
    const key = `${from} ${to}`;
    const arrow = arrows.get(key) ?? { from, to, location, approved, inputs: new Set(), warnings: [] };
    arrows.set(key, arrow);
    return arrow;
  };
  const places = new Map(nodes.map(({ id, location }) => [id, location]));
  const lastLeg = ({ from, to, approval, location }: Flow): Arrow => {
    if (approval === undefined) {
      return between(from, to, location, false);
    }
    between(from, approval, places.get(approval) ?? location, false);
    return between(approval, to, location, true);
  };
  for (const flow of edges) {
    const arrow = lastLeg(flow);
    arrow.inputs.add(flow.input ?? "agent's choice");
    arrow.warnings.push(...flow.warnings);
    arrow.location = arrow.warnings[0]?.location ?? arrow.location;
  }
  return [...arrows.values()];
}
