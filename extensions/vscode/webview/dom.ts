// Makes the page's elements. A string child always becomes a text node, never markup.
import type { Location, PageMessage } from "../src/audit";

type Attributes = Record<string, string | number>;
type Child = Node | string;

const host = acquireVsCodeApi();

export function send(message: PageMessage): void {
  host.postMessage(message);
}

function fill<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

export function html<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Attributes,
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag: keyof SVGElementTagNameMap, attributes: Attributes, ...children: Child[]): SVGElement {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Makes a click, Enter or the space bar on an element go to the source. The id lets it keep the focus. */
export function linkTo<E extends Element & GlobalEventHandlers>(location: Location, id: string, element: E): E {
  element.onclick = () => {
    send({ kind: "reveal", location });
  };
  element.onkeydown = (event) => {
    if (event.key === "Enter" || event.key === " ") {
      event.preventDefault();
      send({ kind: "reveal", location });
    }
  };
  return fill(element, { id, role: "link", tabindex: 0 }, []);
}
