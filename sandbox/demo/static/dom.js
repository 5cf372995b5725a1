// Everything on the page is built from elements and text nodes; no string is ever read as HTML.

export const $ = (id) => document.getElementById(id);

export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const isDrawing = ["svg", "line", "polyline", "circle", "rect", "text"].includes(tag);
  const node = isDrawing ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  node.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return node;
}

// Redraws only the items that changed, so that focus, selection and typing survive a refresh.
export function sync(parent, items, draw) {
  const keys = items.map((item) => JSON.stringify(item));
  const wanted = new Set(keys);
  for (const node of [...parent.children]) if (!wanted.has(node.drawnFrom)) node.remove();
  const drawn = new Map([...parent.children].map((node) => [node.drawnFrom, node]));
  keys.forEach((key, index) => {
    const node = drawn.get(key) ?? Object.assign(draw(items[index]), { drawnFrom: key });
    if (parent.children[index] !== node) parent.insertBefore(node, parent.children[index] ?? null);
  });
}

export function tabs(parent, items, current, choose) {
  const marked = items.map((item) => ({ ...item, selected: String(item.id === current) }));
  sync(parent, marked, ({ id, label, count, selected }) =>
    h("button", { role: "tab", "data-tab": id, "aria-selected": selected, onclick: () => choose(id) },
      label, count > 0 && h("span.count", {}, count)));
}

export const clock = (milliseconds) =>
  new Date(milliseconds).toLocaleTimeString("nl-NL", { hour: "2-digit", minute: "2-digit" });
