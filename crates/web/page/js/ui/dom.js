// Small helpers for finding and making elements.

/**
 * @template {Element} T
 * @param {unknown} element
 * @param {new () => T} type
 * @returns {T}
 */
export function expect(element, type) {
  if (element instanceof type) return element;
  throw new Error(`the page lacks an expected ${type.name}`);
}

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => expect(document.getElementById(id), HTMLElement);

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/**
 * Attributes that start with `--` are custom properties.
 * @template {HTMLElement | SVGElement} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function fill(element, attributes, children = []) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) continue;
    if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {(seat: number) => HTMLElement} */
export const discIcon = (seat) => html("span", { class: "disc", "data-seat": seat });

/** @type {(label: string, onClick: () => void, attributes?: Attributes) => HTMLElement} */
export function button(label, onClick, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", onClick);
  return element;
}

/** @type {(panel: ModeName, action: string) => HTMLElement} */
export const actionButton = (panel, action) =>
  expect(byId(panel).querySelector(`[data-action="${action}"]`), HTMLElement);

/**
 * Unlike `disabled`, `aria-disabled` leaves the keyboard's focus where it is.
 * @type {(panel: ModeName, actions: Record<string, boolean>) => void}
 */
export function enable(panel, actions) {
  for (const [action, enabled] of Object.entries(actions)) {
    actionButton(panel, action).ariaDisabled = String(!enabled);
  }
}

/** @type {(element: Element) => boolean} */
export const isEnabled = (element) => element.ariaDisabled !== "true";

/**
 * Leaves equal content alone, so that it keeps the focus and is not read out again.
 * @type {(parent: Element, ...children: (Node | string)[]) => void}
 */
export function update(parent, ...children) {
  const next = html("div", {}, ...children);
  if (next.innerHTML !== parent.innerHTML) parent.replaceChildren(...next.childNodes);
}

/** Whether what is typed or pasted belongs to this element. @type {(target: EventTarget | null) => boolean} */
export const takesText = (target) =>
  target instanceof Element &&
  target.matches(
    'textarea, input:not([type="radio"], [type="checkbox"], [type="file"], [readonly])',
  );

/** Whether a click on a link asks for another tab or window. @type {(click: MouseEvent) => boolean} */
export const opensElsewhere = ({ ctrlKey, metaKey, shiftKey }) => ctrlKey || metaKey || shiftKey;
