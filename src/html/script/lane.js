// One sequence of steps on its own board, with its running cost and a strip of its moves.
"use strict";

/** The strip holds this many moves at a time, as a path may have thousands. */
const STRIP_LENGTH = 200;

/**
 * @param {string} title
 * @param {number[]} tiles Legal moves.
 * @returns {Track}
 */
function pathTrack(title, tiles) {
  return { title, steps: tiles.map((tile) => ({ label: String(tile), tile })) };
}

class Lane {
  /**
   * @param {Puzzle} puzzle
   * @param {Track} track
   * @param {(position: number) => void} chosen Called when a move in the strip is chosen.
   */
  constructor(puzzle, track, chosen) {
    this.steps = track.steps;
    this.prices = puzzle.prices;
    this.chosen = chosen;
    this.position = 0;
    this.spent = 0;
    this.stripStart = -1;
    this.board = new BoardView(puzzle);
    this.cost = element("b", { class: "running-cost" });
    this.caption = element("p", { class: "caption" });
    // The scrubber reaches every move by keyboard, so the strip adds no stops of its own.
    this.strip = element("div", { class: "strip", tabindex: -1, "aria-hidden": "true" });
    const total = track.steps.reduce((sum, step) => sum + this.priceOf(step), 0);
    this.root = element(
      "div",
      { class: "lane" },
      element("h3", {}, track.title),
      element("p", { class: "meter" }, this.cost, ` of ${money(total)}`),
      this.board.root,
      this.caption,
      this.strip,
    );
  }

  /** @param {Step} step */
  priceOf(step) {
    return step.tile ? this.prices[step.tile - 1] : 0;
  }

  /** @param {number} wanted How many steps are to have been taken. */
  seek(wanted) {
    const position = Math.min(wanted, this.steps.length);
    while (this.position !== position) {
      const forward = this.position < position;
      const step = this.steps[forward ? this.position++ : --this.position];
      if (step.tile) this.board.swap(step.tile);
      this.spent += (forward ? 1 : -1) * this.priceOf(step);
    }
    const last = position > 0 ? this.steps[position - 1] : undefined;
    this.board.draw(last);
    fill(this.cost, money(this.spent));
    this.drawCaption(last);
    this.drawStrip();
  }

  /** @param {Step | undefined} last */
  drawCaption(last) {
    const ended = this.position === this.steps.length;
    const [tone, text] = last?.fault
      ? ["bad", `✕ ${last.fault}`]
      : ended
        ? this.board.isAtGoal()
          ? ["good", "✓ At the goal"]
          : ["warn", "≠ Ends short of the goal"]
        : ["plain", last?.tile ? `Tile ${last.tile} slides for ${money(this.priceOf(last))}` : "Start"];
    this.caption.className = `caption ${tone}`;
    fill(this.caption, text);
  }

  drawStrip() {
    const current = this.position - 1;
    const start = Math.max(current, 0) - (Math.max(current, 0) % STRIP_LENGTH);
    if (start !== this.stripStart) {
      this.stripStart = start;
      const chips = this.steps.slice(start, start + STRIP_LENGTH).map((step, index) =>
        button(
          { class: step.fault ? "chip fault" : "chip", tabindex: -1, title: step.fault },
          () => this.chosen(start + index + 1),
          step.fault ? `✕ ${step.label}` : step.label,
        ),
      );
      const after = this.steps.length - start - chips.length;
      fill(this.strip, chips, after > 0 && element("span", {}, `+${number(after)} more`));
    }
    this.strip.querySelectorAll("button").forEach((chip, index) => {
      chip.classList.toggle("done", start + index < current);
      chip.classList.toggle("current", start + index === current);
      if (start + index === Math.max(current, 0)) {
        this.strip.scrollTop = chip.offsetTop - chip.offsetHeight - 6;
      }
    });
  }
}
