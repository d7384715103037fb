// What was chosen: beside the listing on a wide screen, and over it on a narrow one.
"use strict";

class Panel {
  constructor() {
    this.root = /** @type {HTMLDialogElement} */ (part("panel"));
    // The same width as in the style sheet.
    this.narrow = matchMedia("screen and (max-width: 66rem)");
    /** @type {Playback | undefined} */
    this.playback = undefined;
    this.playsAtOnce = false;
    /** Where Escape takes the focus. @type {Element | null} */
    this.opener = null;

    this.narrow.addEventListener("change", () => {
      this.root.close();
      this.root.open = !this.narrow.matches && this.root.hasChildNodes();
    });
    this.root.addEventListener("close", () => this.playback?.pause());
    this.root.addEventListener("mousedown", (event) => {
      if (event.target === this.root && this.narrow.matches) this.root.close();
    });
    document.addEventListener("keydown", (event) => this.onKey(event));
  }

  /**
   * Sets the content, without taking the reader's attention.
   * @param {PanelContent} content
   */
  show({ title, tags, before, puzzle, tracks = [], playsAtOnce = true, after }) {
    this.playback?.pause();
    this.playsAtOnce = playsAtOnce;
    this.playback = puzzle && tracks.length > 0 ? new Playback(puzzle, tracks) : undefined;
    const close = button({ class: "tool close", "aria-label": "Close" }, () => this.root.close(), icon("M6 6l12 12M18 6L6 18"));
    const heading = element("div", { class: "panel-heading" }, element("h2", { id: "panel-title" }, title), close);
    const boards = this.playback?.root ?? (puzzle && stillBoards(puzzle));
    const tagViews = tags.map((tag) => tag && (typeof tag === "string" ? element("span", {}, tag) : tag));
    const body = [heading, element("p", { class: "tags" }, tagViews), before, boards, after, puzzle && puzzleFacts(puzzle)];
    fill(this.root, element("div", { class: "panel-body" }, ...body, this.playback && keyHints()));
    this.root.scrollTop = 0;
    if (!this.narrow.matches) this.root.open = true;
  }

  /**
   * Brings the content before the reader, who asked for it, and plays it. The page never scrolls for
   * this, so what is under the pointer stays there.
   * @param {boolean} takeFocus Whether the arrow keys are busy where the focus is now.
   */
  present(takeFocus) {
    this.opener = document.activeElement;
    if (!this.root.open) this.root.showModal();
    if (takeFocus || this.narrow.matches) this.root.focus({ preventScroll: true });
    if (this.playsAtOnce && !matchMedia("(prefers-reduced-motion: reduce)").matches) this.playback?.play();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { key, target } = event;
    if (!isPlainKey(event) || !this.root.open || !(target instanceof Element)) return;
    const inside = this.root.contains(target);
    if (key === "Escape" && inside && !this.narrow.matches && this.opener instanceof HTMLElement) {
      this.opener.focus();
    }
    const isTaken =
      target.matches("input:not([type=range]), textarea, select, pre") ||
      (key === " " && target.matches("button:not([aria-current], .chip), summary")) ||
      // These keys scroll the page, unless the reader is at the panel or at its row.
      (!key.startsWith("Arrow") && !inside && !target.matches("[aria-current]"));
    if (!isTaken && this.playback?.press(key)) event.preventDefault();
  }
}

/** @param {Puzzle} puzzle */
function puzzleFacts(puzzle) {
  const facts = [
    ["Start", boardText(puzzle.start, puzzle.width)],
    ["Goal", boardText(puzzle.goal, puzzle.width)],
    ["Tile costs", puzzle.prices.join(" ")],
  ];
  const items = facts.flatMap(([name, text]) => [element("dt", {}, name), element("dd", {}, text)]);
  return element("dl", { class: "facts" }, items);
}

function keyHints() {
  /** @param {string} name */
  const key = (name) => element("kbd", {}, name);
  return element(
    "p",
    { class: "hints" },
    element("span", {}, key("←"), key("→"), " step ", key("Space"), " play"),
    "Stronger colours cost more. Dotted tiles are in place.",
  );
}
