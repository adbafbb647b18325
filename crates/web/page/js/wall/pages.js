// Nobody scrolls a wall, so what does not fit is shown a page at a time.

/** An element's size in the wall's letters. @param {HTMLElement} element */
export function spaceIn(element) {
  const letter = Number.parseFloat(getComputedStyle(element).fontSize);
  return { width: element.clientWidth / letter, height: element.clientHeight / letter };
}

/** How many things of `size` fit into `space`, which is one at least. @type {(space: number, size: number) => number} */
export const fitting = (space, size) => Math.max(1, Math.floor(space / size));

/**
 * @template T
 * @param {T[]} items
 * @param {number} size
 * @param {number} turn How often the pages have been turned.
 * @param {boolean} favoursFirst Whether the first of many pages comes back at every third turn.
 */
export function pageOf(items, size, turn, favoursFirst = false) {
  const pages = Math.max(1, Math.ceil(items.length / size));
  const other = turn - Math.ceil(turn / 3);
  const page = favoursFirst && pages > 3 ? turn % 3 && 1 + (other % (pages - 1)) : turn % pages;
  const label = pages > 1 ? `page ${page + 1} of ${pages}` : "";
  return { items: items.slice(page * size, (page + 1) * size), label };
}
