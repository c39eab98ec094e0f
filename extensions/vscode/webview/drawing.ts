// Draws landmarks and arrows as SVG, where dagre places them.
import { Graph, layout } from "@dagrejs/dagre";
import type { EdgeLabel, GraphLabel, NodeLabel, Point } from "@dagrejs/dagre";

import type { Landmark, Role } from "../src/audit";
import type { Arrow } from "./arrows";
import { linkTo, svg } from "./dom";

const boxHeight = 46;
const boxPadding = 22;
const lineHeight = 15;
const loopWidth = 22;
const longestLine = 40;
/** A drawing shrinks to fit the panel while its text stays legible, and then scrolls. */
const smallestScale = 0.75;

const ruler = document.createElement("canvas").getContext("2d");

function widthOf(text: string, style: string): number {
  if (!ruler) {
    throw new Error("the page cannot measure text");
  }
  ruler.font = `${style} ${getComputedStyle(document.body).fontFamily}`;
  return ruler.measureText(text).width;
}

function shorten(text: string): string {
  return text.length > longestLine ? `${text.slice(0, longestLine - 1)}…` : text;
}

/** Each role has a shape as well as a colour. It is drawn around the origin. */
export function shapeOf(role: Role, width: number, height: number): SVGElement {
  const [x, y, slant] = [width / 2, height / 2, height / 4];
  const box = (rx: number): SVGElement => svg("rect", { class: "shape", x: -x, y: -y, width, height, rx });
  const polygon = (...points: number[]): SVGElement => svg("polygon", { class: "shape", points: points.join(" ") });
  switch (role) {
    case "source":
      return box(y);
    case "approval":
      return box(slant / 2);
    case "sensitive":
      return box(0);
    case "boundary":
      return polygon(slant - x, -y, x, -y, x - slant, y, -x, y);
    case "model":
      return polygon(-x, 0, slant - x, -y, x - slant, -y, x, 0, x - slant, y, slant - x, y);
  }
}

function captionOf({ inputs, warnings }: Arrow): string[] {
  const codes = new Set(warnings.map(({ code }) => `⚠ ${code}`));
  return [...(inputs.size > 0 ? [shorten([...inputs].join(", "))] : []), ...codes];
}

/** A smooth line that leaves the first point, bends at those between and arrives at the last. */
function curveThrough(points: Point[]): string {
  const steps = points.map(({ x, y }, i) => {
    const next = points[i + 1];
    if (i === 0 || !next) {
      return [i === 0 ? "M" : "L", x, y];
    }
    return ["Q", x, y, (x + next.x) / 2, (y + next.y) / 2];
  });
  return steps.flat().join(" ");
}

/** dagre keeps room on the right for an arrow that returns to its box, but its line there misses the box. */
function loopBeside({ x = 0, y = 0, width }: NodeLabel, caption: EdgeLabel): EdgeLabel {
  const [near, far] = [x + width / 2 - 3, x + width / 2 + loopWidth];
  const points = [
    { x: near, y: y - 7 },
    { x: far, y: y - 16 },
    { x: far, y: y + 16 },
    { x: near, y: y + 7 },
  ];
  return { ...caption, points, x: far + 4 + (caption.width ?? 0) / 2, y };
}

function drawLandmark({ id, name, roles, detail, location }: Landmark, { x = 0, y = 0, width }: NodeLabel): SVGElement {
  const group = svg(
    "g",
    { class: `landmark ${roles[0]}`, transform: `translate(${[x, y].join(" ")})`, "aria-label": `${name}, ${detail}` },
    svg("title", {}, `${name}\n${detail}`),
    shapeOf(roles[0], width, boxHeight),
    svg("text", { class: "name", y: -3 }, shorten(name)),
    svg("text", { class: "detail", y: 13 }, shorten(detail)),
  );
  return linkTo(location, id, group);
}

function drawArrow(arrow: Arrow, { points = [], x = 0, y = 0, height = 0 }: EdgeLabel, words: string): SVGElement {
  const kind = arrow.warnings.length > 0 ? "warned" : arrow.approved ? "approved" : "plain";
  const d = curveThrough(points);
  const label = [words, ...arrow.warnings.map(({ message }) => message)].join("\n");
  const group = svg(
    "g",
    { class: `arrow ${kind}`, "aria-label": label },
    svg("title", {}, label),
    svg("path", { class: "target", d }),
    svg("path", { class: "line", d, "marker-end": `url(#head-${kind})` }),
    ...captionOf(arrow).map((line, i) => svg("text", { x, y: y - height / 2 + lineHeight * (i + 0.75) }, line)),
  );
  return linkTo(arrow.location, `${arrow.from} ${arrow.to}`, group);
}

function arrowhead(kind: string): SVGElement {
  const size = kind === "warned" ? 13 : 9;
  return svg(
    "marker",
    {
      ...{ id: `head-${kind}`, class: kind, viewBox: "0 0 10 10", refX: 8, refY: 5, orient: "auto" },
      ...{ markerUnits: "userSpaceOnUse", markerWidth: size, markerHeight: size },
    },
    svg("path", { d: "M0 0 L10 5 L0 10 Z" }),
  );
}

export function draw(landmarks: Landmark[], arrows: Arrow[]): SVGElement {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  graph.setGraph({ nodesep: 24, ranksep: 36, marginx: 14, marginy: 8 });
  for (const { id, name, detail } of landmarks) {
    const text = Math.max(widthOf(shorten(name), "600 13px"), widthOf(shorten(detail), "11px"));
    graph.setNode(id, { width: text + 2 * boxPadding, height: boxHeight });
  }
  for (const arrow of arrows) {
    const lines = captionOf(arrow);
    const width = Math.max(0, ...lines.map((line) => widthOf(line, "600 11px")));
    graph.setEdge(arrow.from, arrow.to, { width, height: lines.length * lineHeight, labelpos: "r", labeloffset: 8 });
  }
  layout(graph);

  const names = new Map(landmarks.map(({ id, name }) => [id, name]));
  const inWords = ({ from, to }: Arrow): string => [names.get(from), "to", names.get(to)].join(" ");
  const parts = [
    ...landmarks.map((landmark) => {
      const place = graph.node(landmark.id);
      return { place, element: drawLandmark(landmark, place) };
    }),
    ...arrows.map((arrow) => {
      const laid = graph.edge(arrow.from, arrow.to);
      const route = arrow.from === arrow.to ? loopBeside(graph.node(arrow.to), laid) : laid;
      return { place: route.points?.[1], element: drawArrow(arrow, route, inWords(arrow)) };
    }),
  ];
  // The Tab key then follows the content, from the top down.
  parts.sort(({ place: a }, { place: b }) => (a?.y ?? 0) - (b?.y ?? 0) || (a?.x ?? 0) - (b?.x ?? 0));

  const { width = 0, height = 0 } = graph.graph();
  const drawing = svg(
    "svg",
    { class: "map", width, viewBox: [0, 0, width, height].join(" "), role: "group", "aria-label": "Boundary map" },
    svg("defs", {}, ...["plain", "approved", "warned"].map(arrowhead)),
    ...parts.map(({ element }) => element),
  );
  drawing.style.minWidth = `${String(width * smallestScale)}px`;
  return drawing;
}
