// The small pieces from which the club's lists and tables are made.

import { html, svg, update } from "../ui/dom.js";
import { markedName } from "../words.js";

/** A name that may be cut short, with marks that are not. @type {(person: { name: string | null, bot: boolean }, note?: string) => HTMLElement} */
export function nameTag({ name, bot }, note = "") {
  const marks = [bot && "bot", note].flatMap((mark) =>
    mark ? [" ", html("small", {}, mark)] : [],
  );
  return html("span", { class: "name-tag" }, html("bdi", {}, markedName({ name })), ...marks);
}

/** A button for one of the mode's actions. @type {(action: string, label: string, attributes?: import("../ui/dom.js").Attributes) => HTMLElement} */
export const step = (action, label, attributes = {}) =>
  html("button", { type: "button", "data-action": action, ...attributes }, label);

/** The same for one of many rows, which `about` tells apart. @type {(action: string, value: string, label: string, about: string, primary?: boolean) => HTMLElement} */
export const rowStep = (action, value, label, about, primary = false) =>
  step(action, label, {
    value,
    "aria-label": `${label} ${about}`,
    class: primary ? "primary" : undefined,
  });

const PERSON_STEPS = { challenge: ["Challenge", "challenge"], remove: ["Remove", "close"] };

/** Where there is little room, only its icon shows. @type {(action: keyof PERSON_STEPS, member: Api.Member) => HTMLElement} */
export function personStep(action, member) {
  const [label, icon] = PERSON_STEPS[action];
  const name = `${label} ${markedName(member)}`;
  const element = step(action, "", {
    value: member.person,
    "aria-label": name,
    title: name,
    class: "person-step",
  });
  element.append(
    svg("svg", { "aria-hidden": true }, svg("use", { href: `icons.svg#${icon}` })),
    html("span", {}, label),
  );
  return element;
}

/** @type {(title: Node | string, details: string, ...buttons: (Node | string)[]) => HTMLElement} */
export const listRow = (title, details, ...buttons) =>
  html("li", {}, html("div", {}, html("b", {}, title), html("small", {}, details)), ...buttons);

/**
 * A table of people. Its last column holds their buttons.
 * @param {string[]} figures The headings of the columns after the name.
 * @param {{ rank: number, name: Node, figures: string[], steps: Node[], isOwn: boolean }[]} rows
 */
export function ranking(figures, rows) {
  const unseen = (/** @type {string} */ text) => html("span", { class: "unseen" }, text);
  const headings = [unseen("Place"), "Player", ...figures, unseen("Actions")];
  const body = rows.map(({ rank, name, figures, steps, isOwn }) =>
    html(
      "tr",
      { "aria-current": isOwn || undefined },
      html("td", {}, String(rank)),
      html("th", { scope: "row" }, name),
      ...figures.map((figure) => html("td", {}, figure)),
      html("td", {}, ...steps),
    ),
  );
  const head = html("tr", {}, ...headings.map((heading) => html("th", { scope: "col" }, heading)));
  return html("table", { class: "ranking" }, html("thead", {}, head), html("tbody", {}, ...body));
}

/** Like `update`, but a button that is still there keeps the focus. @type {(parent: Element, ...children: (Node | string)[]) => void} */
export function refresh(parent, ...children) {
  const focused = [...parent.querySelectorAll("button")].find((button) => button.matches(":focus"));
  update(parent, ...children);
  if (!focused || focused.isConnected) return;
  [...parent.querySelectorAll("button")]
    .find(
      ({ value, dataset }) => value === focused.value && dataset.action === focused.dataset.action,
    )
    ?.focus({ preventScroll: true });
}
