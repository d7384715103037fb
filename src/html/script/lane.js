// One sequence of steps on its own board, with its running cost and a strip of its moves.
"use strict";

/** The strip holds this many moves at a time, as a path may have thousands. */
const STRIP_LENGTH = 200;
const STRIP_ROW_PIXELS = 23;
/** Prices have at most four decimals, and are summed as whole numbers so that the sums are exact. */
const UNITS_A_DOLLAR = 10_000;
const SHORT_OF_THE_GOAL = "≠ Ends short of the goal";

/**
 * @param {string} title
 * @param {number[]} tiles Legal moves.
 * @returns {Track}
 */
function pathTrack(title, tiles) {
  return { title, steps: tiles.map((tile) => ({ label: String(tile), tile })) };
}

/**
 * @param {Best} best
 * @returns {Track[]} Nothing if the path is left out.
 */
function bestTracks({ tiles, lowerBound }) {
  return tiles ? [pathTrack(lowerBound === undefined ? "Optimal path" : "Best path found", tiles)] : [];
}

class Lane {
  /**
   * @param {Puzzle} puzzle
   * @param {Track} track
   * @param {(position: number) => void} chosen Called when a move in the strip is chosen.
   */
  constructor(puzzle, track, chosen) {
    this.steps = track.steps;
    this.prices = puzzle.prices.map((price) => Math.round(price * UNITS_A_DOLLAR));
    this.chosen = chosen;
    this.position = 0;
    this.spent = 0;
    this.stripStart = -1;
    this.board = new BoardView(puzzle);
    const total = track.steps.reduce((sum, step) => sum + this.priceOf(step), 0);
    // The cost and the caption keep the room that they will need, so that nothing jumps as they change.
    const decimals = Math.max(...puzzle.prices.map((price) => `${price}`.split(".")[1]?.length ?? 0));
    const width = money(Math.floor(total / UNITS_A_DOLLAR)).length + (decimals && decimals + 1);
    this.cost = element("b", { class: "running-cost", style: `min-width:${width}ch` });
    const captions = [SHORT_OF_THE_GOAL, ...track.steps.map((step) => this.describe(step))];
    const longest = captions.reduce((one, other) => (other.length > one.length ? other : one));
    this.caption = element("p", { class: "caption", "data-longest": spellOutUnseen(longest) });
    // The scrubber reaches every move by keyboard, so the strip adds no stops of its own.
    this.strip = element("div", { class: "strip", tabindex: -1, "aria-hidden": "true" });
    const meter = element("p", { class: "meter" }, this.cost, " ", element("span", {}, `of ${money(total / UNITS_A_DOLLAR)}`));
    const heading = element("div", { class: "lane-heading" }, element("h3", {}, track.title), meter);
    this.root = element("div", { class: "lane" }, heading, this.board.root, this.caption, this.strip);
  }

  /** @param {Step} step */
  describe(step) {
    if (step.fault) return `✕ ${step.fault}`;
    return step.tile ? `Tile ${step.tile} slides for ${money(this.priceOf(step) / UNITS_A_DOLLAR)}` : `“${step.label}” ends the game`;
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
    fill(this.cost, money(this.spent / UNITS_A_DOLLAR));
    this.drawCaption(last);
    this.drawStrip();
  }

  /** @param {Step | undefined} last */
  drawCaption(last) {
    const [tone, text] = this.captionAfter(last);
    this.caption.className = `caption ${tone}`;
    fill(this.caption, element("span", {}, text));
  }

  /**
   * @param {Step | undefined} last
   * @returns {[Tone, string]}
   */
  captionAfter(last) {
    if (last && !last.tile) return [last.fault ? "bad" : "warn", this.describe(last)];
    if (this.position < this.steps.length) return ["plain", last ? this.describe(last) : "Start"];
    return this.board.isAtGoal() ? ["good", "✓ At the goal"] : ["warn", SHORT_OF_THE_GOAL];
  }

  /** @param {number} position */
  hasFaultAt(position) {
    return this.steps[position - 1]?.fault !== undefined;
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
        this.strip.scrollTop = chip.offsetTop - STRIP_ROW_PIXELS;
      }
    });
  }
}
