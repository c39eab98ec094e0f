// The boundary map's page: shows the view that the extension sends, and decides nothing about Touba.
import type { Declaration, Entry, Role, View, Warning } from "../src/audit";
import { arrowsOf } from "./arrows";
import { html, linkTo, send, svg } from "./dom";
import { draw, shapeOf } from "./drawing";

/** Past this, a layout takes seconds and nobody can read it. */
const mostParts = 400;

const roleNames: [Role, string][] = [
  ["source", "source"],
  ["boundary", "boundary"],
  ["model", "model"],
  ["approval", "approval"],
  ["sensitive", "sensitive tool"],
];

const picker = html("select", { id: "entry" });
const content = html("main", {});
const legend = roleNames.map(([role, name]) =>
  html("li", { class: role }, svg("svg", { width: 26, height: 16, viewBox: "-13 -8 26 16" }, shapeOf(role, 22, 12)), name),
);
document.body.append(
  html("header", {}, html("label", { for: "entry" }, "Entry point"), picker),
  content,
  html("footer", {}, html("ul", { "aria-label": "Legend" }, ...legend)),
);

function notice(text: string): Element {
  return html("p", { class: "notice", role: "status" }, text);
}

function option({ reference, name, kind }: Declaration): Element {
  const module = reference.slice(kind.length + 1, reference.lastIndexOf("/"));
  return html("option", { value: reference }, `${kind} ${name} (${module})`);
}

function picture(entry: Entry): Element[] {
  const arrows = arrowsOf(entry);
  if (entry.nodes.length === 0) {
    return [notice(`${entry.name} reaches no source, boundary, model or sensitive tool.`)];
  }
  if (entry.nodes.length + arrows.length <= mostParts) {
    return [html("figure", {}, draw(entry.nodes, arrows))];
  }
  const warned = arrows.filter(({ warnings }) => warnings.length > 0).slice(0, mostParts / 3);
  const ends = new Set(warned.flatMap(({ from, to }) => [from, to]));
  const tooLarge = notice("This map is too large, so only flows with a warning are drawn. touba-ls audit lists all.");
  const landmarks = entry.nodes.filter(({ id }) => ends.has(id));
  return warned.length === 0 ? [tooLarge] : [tooLarge, html("figure", {}, draw(landmarks, warned))];
}

function warningItem({ code, message, location }: Warning, index: number): Element {
  const words = message.split("`").map((part, i) => (i % 2 === 1 ? html("code", {}, part) : part));
  const link = html("div", {}, html("strong", {}, `⚠ ${code}`), " ", ...words);
  return html("li", {}, linkTo(location, `warning ${String(index)}`, link));
}

let shown: View | undefined;

function show(view: View): void {
  const changed = (part: keyof View): boolean => JSON.stringify(view[part]) !== JSON.stringify(shown?.[part]);
  if (changed("choices")) {
    picker.replaceChildren(...view.choices.map(option));
    picker.disabled = view.choices.length === 0;
  }
  picker.value = view.entry?.reference ?? "";
  if (changed("entry") || changed("notice")) {
    const focused = document.hasFocus() ? document.activeElement?.id : undefined;
    const { scrollLeft = 0, scrollTop = 0 } = content.querySelector("figure") ?? {};
    content.replaceChildren(
      ...(view.notice ? [notice(view.notice)] : []),
      ...(view.entry ? picture(view.entry) : []),
      html("ul", { class: "warnings", "aria-label": "Warnings" }, ...(view.entry?.warnings.map(warningItem) ?? [])),
    );
    if (view.entry?.reference === shown?.entry?.reference) {
      content.querySelector("figure")?.scrollTo(scrollLeft, scrollTop);
    }
    document.getElementById(focused ?? "")?.focus({ preventScroll: true });
  }
  shown = view;
}

picker.onchange = () => {
  send({ kind: "pick", reference: picker.value });
};
window.addEventListener("message", ({ data }: MessageEvent<View>) => {
  show(data);
});
send({ kind: "ready" });
