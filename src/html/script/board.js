// A board whose tiles slide. It knows no rules: every move that it is given has been replayed already.
"use strict";

const BLANK = 0;

class BoardView {
  /**
   * @param {Puzzle} puzzle
   * @param {number[]} cells
   */
  constructor(puzzle, cells = puzzle.start) {
    this.puzzle = puzzle;
    this.cells = [...cells];
    /** The cell of each tile, the blank's first. @type {number[]} */
    this.places = [];
    cells.forEach((tile, cell) => (this.places[tile] = cell));

    const [cheapest, dearest] = [Math.min(...puzzle.prices), Math.max(...puzzle.prices)];
    this.tiles = puzzle.prices.map((price, index) =>
      element(
        "div",
        {
          class: "tile",
          title: `Tile ${index + 1} costs ${money(price)}`,
          style: `--dear:${dearest > cheapest ? (price - cheapest) / (dearest - cheapest) : 0.2}`,
        },
        element("b", {}, String(index + 1)),
        element("small", {}, money(price)),
      ),
    );
    const style = `--columns:${puzzle.width};--rows:${cells.length / puzzle.width};--digits:${money(dearest).length}`;
    this.root = element("div", { class: "board", role: "img", style }, element("div", {}, this.tiles));
    this.draw();
  }

  /**
   * Swaps a tile with the blank, which both makes a move and takes it back.
   * @param {number} tile
   */
  swap(tile) {
    const [from, to] = [this.places[tile], this.places[BLANK]];
    [this.cells[from], this.cells[to]] = [BLANK, tile];
    [this.places[tile], this.places[BLANK]] = [to, from];
  }

  isAtGoal() {
    return this.cells.every((tile, cell) => tile === this.puzzle.goal[cell]);
  }

  /** @param {Step} [last] The step that led here. */
  draw(last) {
    const { width, goal } = this.puzzle;
    this.tiles.forEach((view, index) => {
      const [tile, cell] = [index + 1, this.places[index + 1]];
      view.style.translate = `${(cell % width) * 100}% ${Math.floor(cell / width) * 100}%`;
      view.classList.toggle("home", goal[cell] === tile);
      view.classList.toggle("moved", last?.tile === tile);
      view.classList.toggle("stuck", last?.stuck === tile);
    });
    const blank = this.places[BLANK];
    this.root.style.setProperty("--blank", `${(blank % width) * 100}% ${Math.floor(blank / width) * 100}%`);
    this.root.classList.toggle("refused", last?.fault !== undefined);
    setAttribute(this.root, "data-wall", last?.wall ?? false);
    this.root.setAttribute("aria-label", boardText(this.cells, width));
  }
}

/**
 * A board as every output writes it: `1 2 3/4 5 6/7 8 _`.
 * @param {number[]} cells
 * @param {number} width
 */
function boardText(cells, width) {
  return cells.map((tile, cell) => `${cell === 0 ? "" : cell % width ? " " : "/"}${tile || "_"}`).join("");
}

/** @param {Puzzle} puzzle */
function sizeText(puzzle) {
  return `${puzzle.width}×${puzzle.start.length / puzzle.width}`;
}

/**
 * The start beside the goal, for a puzzle with nothing to play.
 * @param {Puzzle} puzzle
 */
function stillBoards(puzzle) {
  /** @type {[string, number[]][]} */
  const boards = [
    ["Start", puzzle.start],
    ["Goal", puzzle.goal],
  ];
  const lanes = boards.map(([title, cells]) =>
    element("div", { class: "lane" }, element("h3", {}, title), new BoardView(puzzle, cells).root),
  );
  return element("div", { class: lanesStyle(puzzle) }, lanes);
}

/**
 * Side by side, wide boards would have prices too small to read.
 * @param {Puzzle} puzzle
 */
function lanesStyle({ width }) {
  return width > 5 ? "lanes stacked" : "lanes";
}
