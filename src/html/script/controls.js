// Filters and paging. Only one page of a listing is in the document, which keeps large reports quick.
"use strict";

const ROWS_IN_PRINT = 2000;

/** A text filter that ignores case and accents. */
class SearchBox {
  /**
   * @param {string} label
   * @param {() => void} changed
   */
  constructor(label, changed) {
    const name = `Filter by ${label.toLowerCase()}`;
    this.root = element("input", { type: "search", placeholder: label, "aria-label": name, spellcheck: "false" });
    /** The whole name of the one item that passes, until the reader types. @type {string | undefined} */
    this.picked = undefined;
    this.root.addEventListener("input", () => {
      this.picked = undefined;
      changed();
    });
  }

  /** @param {string} [name] The one item to let through. With none, the box is cleared. */
  pick(name) {
    this.picked = name;
    this.root.value = name ?? "";
  }

  /**
   * The items that match every word typed, in their order, but with one of exactly that name first.
   * @template Item
   * @param {Item[]} items
   * @param {(item: Item) => string} nameOf
   * @param {(item: Item) => Searched} [moreOf]
   */
  filter(items, nameOf, moreOf = () => ({})) {
    if (this.picked !== undefined) return items.filter((item) => nameOf(item) === this.picked);
    /** @param {string} text */
    const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("×", "x").toLowerCase().trim();
    const typed = fold(this.root.value);
    if (typed === "") return items;
    const words = typed.split(/\s+/);
    const found = items.filter((item) => {
      const { text = "", size = "" } = moreOf(item);
      const all = fold(`${nameOf(item)} ${text}`);
      // A number alone is no size.
      return words.every((word) => all.includes(word) || (word.includes("x") && fold(size).startsWith(word)));
    });
    return withFirst(found, (item) => fold(nameOf(item)) === typed);
  }
}

/**
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => boolean} isFirst
 */
function withFirst(items, isFirst) {
  return [...items.filter(isFirst), ...items.filter((item) => !isFirst(item))];
}

/**
 * @param {string} label
 * @param {Choice[]} choices
 * @param {() => void} changed
 */
function menu(label, choices, changed) {
  const options = choices.map(([value, text]) => element("option", { value }, text));
  const made = element("select", { "aria-label": label }, options);
  made.addEventListener("change", changed);
  return made;
}

/**
 * Takes the reader to the listing, which a choice in the summary has filtered.
 * @param {HTMLElement} control
 */
function goToListing(control) {
  part("listing").scrollIntoView({ block: "nearest" });
  control.focus();
}

/** @type {Nouns} */
const ENTRIES = ["entry", "entries"];
/** @type {Nouns} */
const STUDENTS = ["student", "students"];

class Pager {
  /**
   * @param {Nouns} nouns What is paged.
   * @param {number} size
   * @param {HTMLElement} view Its top comes into sight with each new page.
   * @param {() => void} turned
   */
  constructor(nouns, size, view, turned) {
    this.size = size;
    this.first = 0;
    this.total = 0;
    this.nouns = nouns;
    /**
     * @param {string} label
     * @param {number} pages
     * @param {string} outline
     */
    const turner = (label, pages, outline) => {
      const turn = () => {
        const first = this.first + pages * size;
        if (first < 0 || first >= this.total) return;
        this.first = first;
        turned();
        if (view.getBoundingClientRect().top < 0) view.scrollIntoView();
      };
      return button({ class: "tool", "aria-label": `${label} ${nouns[1]}` }, turn, icon(outline));
    };
    this.previous = turner("Previous", -1, "M15 6l-6 6 6 6");
    this.next = turner("Next", 1, "M9 6l6 6-6 6");
    this.label = element("span", { role: "status" });
    this.root = element("div", { class: "pager" }, this.label, this.previous, this.next);
  }

  /** @param {number} index The place of an item whose page is to be the current one. */
  turnTo(index) {
    this.first = index - (index % this.size);
  }

  /**
   * The current page of some items, or for print as many as `size` from the first.
   * @template Item
   * @param {Item[]} items
   * @param {number} [size]
   */
  page(items, size) {
    const first = size === undefined ? this.first : 0;
    const shown = items.slice(first, first + (size ?? this.size));
    const paged = shown.length < items.length;
    const range = paged ? `${number(first + 1)}–${number(first + shown.length)} of ` : "";
    this.total = items.length;
    fill(this.label, range, counted(items.length, ...this.nouns));
    this.previous.hidden = this.next.hidden = !paged;
    // A disabled button would drop the keyboard's focus.
    this.previous.setAttribute("aria-disabled", String(first === 0));
    this.next.setAttribute("aria-disabled", String(first + shown.length >= items.length));
    return shown;
  }
}

/**
 * A short list, and its pager if it needs one.
 * @template Item
 * @param {Item[]} items
 * @param {Nouns} nouns
 * @param {number} size
 * @param {(item: Item) => Node} viewOf
 */
function pagedList(items, nouns, size, viewOf) {
  const list = element("div", { class: "paged" });
  const draw = (printing = false) => fill(list, pager.page(items, printing ? ROWS_IN_PRINT : undefined).map(viewOf));
  const pager = new Pager(nouns, size, list, draw);
  redrawForPrint(draw);
  draw();
  return [list, items.length > size && pager.root];
}

/**
 * Redraws a listing whole for paper, and by pages again afterwards.
 * @param {(printing: boolean) => void} draw
 */
function redrawForPrint(draw) {
  addEventListener("beforeprint", () => draw(true));
  addEventListener("afterprint", () => draw(false));
}
