// The grid of students and entries. A few students with many entries, as when one solver is checked,
// are laid out the other way round, so that the long side runs down the page.
"use strict";

const GRID_PAGE = { rows: 50, columns: 100 };
const GRID_IN_PRINT = { cells: 30_000, columns: 20 };

class VerdictGrid {
  /**
   * @param {MarksData} data
   * @param {Overrides} overrides
   * @param {(cell: Cell) => void} chosen
   */
  constructor(data, overrides, chosen) {
    this.data = data;
    this.overrides = overrides;
    this.chosen = chosen;
    this.turned = data.students.length <= 3 && data.ids.length > 12;
    /** The indexes that pass the filters, in order. @type {Lines} */
    this.matching = { rows: [], columns: [] };
    /** Those of them that are in the document. @type {Lines} */
    this.shown = { rows: [], columns: [] };
    /** @type {Cell | undefined} */
    this.current = undefined;

    this.filters = new GridFilters(data, () => this.update());
    const nouns = this.turned ? [ENTRIES, STUDENTS] : [STUDENTS, ENTRIES];
    this.rowPager = new Pager(nouns[0], GRID_PAGE.rows, part("listing"), () => this.draw());
    this.columnPager = new Pager(nouns[1], GRID_PAGE.columns, part("listing"), () => this.draw());
    this.scroller = element("div", { class: "scroller" });
    this.scroller.addEventListener("click", (event) => this.onClick(event));
    this.scroller.addEventListener("keydown", (event) => this.onKey(event));
    fill(
      part("listing"),
      this.filters.root,
      this.scroller,
      element("div", { class: "pagers" }, this.rowPager.root, this.columnPager.root),
    );
    overrides.watch(this.scroller, () => this.markOverridden());
    redrawForPrint((printing) => (printing ? this.drawForPrint() : this.draw()));
    this.update();
  }

  /**
   * @param {number} row
   * @param {number} column
   * @returns {Cell}
   */
  cellAt(row, column) {
    return this.turned ? { student: column, entry: row } : { student: row, entry: column };
  }

  /**
   * @param {string} kind A value of the menu.
   * @param {string} [id] The one entry to show.
   */
  showOnly(kind, id) {
    this.filters.set(kind, id);
    this.update();
    goToListing(this.filters.kind);
  }

  update() {
    const { students, entries } = this.filters.apply();
    this.matching = this.turned ? { rows: entries, columns: students } : { rows: students, columns: entries };
    this.rowPager.turnTo(0);
    this.columnPager.turnTo(0);
    this.draw();
  }

  draw() {
    this.shown = { rows: this.rowPager.page(this.matching.rows), columns: this.columnPager.page(this.matching.columns) };
    const isEmpty = this.shown.rows.length === 0;
    fill(this.scroller, isEmpty ? element("p", { class: "empty" }, "Nothing matches.") : this.table(this.shown));
    this.scroller.scrollTop = 0;
    this.mark(this.current);
    this.markOverridden();
  }

  /** Paper does not scroll, so a wide grid is cut into several. */
  drawForPrint() {
    const columns = this.columnPager.page(this.matching.columns, GRID_IN_PRINT.cells / GRID_PAGE.rows);
    const most = Math.min(ROWS_IN_PRINT, Math.floor(GRID_IN_PRINT.cells / columns.length));
    const rows = this.rowPager.page(this.matching.rows, most);
    const tables = [];
    for (let first = 0; first < columns.length; first += GRID_IN_PRINT.columns) {
      tables.push(this.table({ rows, columns: columns.slice(first, first + GRID_IN_PRINT.columns) }));
    }
    fill(this.scroller, tables);
  }

  /** @param {Lines} lines */
  table({ rows, columns }) {
    const { students } = this.data;
    const [names, ids] = [students.map(([name]) => shortened(name)), this.data.ids.map(shortened)];
    const [rowNames, columnNames] = this.turned ? [ids, names] : [names, ids];
    /**
     * @param {string} scope
     * @param {string} style
     * @param {string} text
     */
    const header = (scope, style, text) => element("th", { scope, class: style }, element("span", {}, text));
    const isLevel = columns.every((column) => columnNames[column].length <= 3);
    const head = element(
      "tr",
      {},
      header("col", "", this.turned ? "Entry" : "Student"),
      !this.turned && header("col", "numeric total", "Points"),
      !this.turned && (students[0]?.[5] ?? []).map(([name]) => header("col", "numeric part", name)),
      columns.map((column) =>
        this.turned
          ? header("col", "", `${pointsText(students[column])} · ${names[column]}`)
          : header("col", isLevel ? "level" : "upright", ids[column]),
      ),
    );
    const body = rows.map((row) =>
      element(
        "tr",
        {},
        header("row", "name", rowNames[row]),
        !this.turned && element("td", { class: "numeric total" }, pointsText(students[row])),
        !this.turned && students[row][5].map(([name, points]) => element("td", { class: "numeric part", "data-part": name }, number(points))),
        columns.map((column) => this.cellView(this.cellAt(row, column), names, ids)),
      ),
    );
    const attributes = { class: this.turned ? "grid turned" : "grid", role: "grid", "aria-label": "Verdicts" };
    return element("table", attributes, element("thead", {}, head), element("tbody", {}, body));
  }

  /**
   * @param {Cell} cell
   * @param {string[]} names
   * @param {string[]} ids
   */
  cellView(cell, names, ids) {
    const verdict = verdictOf(this.data, cell);
    const [text, tone] = LOOKS[verdict];
    const style = `cell ${tone}${this.filters.passes(cell) ? "" : " faded"}`;
    const title = `${names[cell.student]}, ${ids[cell.entry]}: ${verdict}`;
    // On a phone there are no columns, and each cell shows what would head its own.
    const heading = this.turned ? names.length > 1 && names[cell.student] : ids[cell.entry];
    const view = element("td", { class: style, title, "aria-label": verdict, "data-heading": heading ? spellOutUnseen(heading) : undefined });
    if (this.turned) {
      const detail = detailOf(this.data, cell)?.text;
      fill(view, `${text} ${verdict}`, detail && `: ${detail}`);
    } else {
      view.textContent = text;
    }
    return view;
  }

  /** @returns {HTMLElement[]} Row by row. */
  cellViews() {
    return [...this.scroller.querySelectorAll("td")].filter((view) => view.classList.contains("cell"));
  }

  /**
   * Makes a cell the grid's one stop for the Tab key.
   * @param {HTMLElement | undefined} view
   */
  moveStop(view) {
    const stop = this.scroller.querySelector("[tabindex]");
    // A cell loses the focus with its index.
    if (stop === view) return;
    stop?.removeAttribute("tabindex");
    view?.setAttribute("tabindex", "0");
  }

  /**
   * @param {Cell} cell
   * @returns {number} Its place among the cells' views, or -1 if it is not shown.
   */
  placeOf({ student, entry }) {
    const { rows, columns } = this.shown;
    const [down, across] = [rows.indexOf(this.turned ? entry : student), columns.indexOf(this.turned ? student : entry)];
    return down >= 0 && across >= 0 ? down * columns.length + across : -1;
  }

  markOverridden() {
    const places = new Set(this.overrides.cells().map((cell) => this.placeOf(cell)));
    this.cellViews().forEach((view, place) => view.classList.toggle("overridden", places.has(place)));
  }

  /** @param {Cell | undefined} cell */
  mark(cell) {
    this.current = cell;
    const views = this.cellViews();
    const view = cell && views[this.placeOf(cell)];
    this.scroller.querySelector("[aria-current]")?.removeAttribute("aria-current");
    view?.setAttribute("aria-current", "true");
    this.moveStop(view ?? views[0]);
    return view;
  }

  /** @param {Event} event */
  onClick(event) {
    const place = this.cellViews().indexOf(/** @type {HTMLElement} */ (event.target));
    if (place < 0) return;
    const { rows, columns } = this.shown;
    const cell = this.cellAt(rows[Math.floor(place / columns.length)], columns[place % columns.length]);
    this.mark(cell)?.focus({ preventScroll: true });
    this.chosen(cell);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const views = this.cellViews();
    const place = views.indexOf(/** @type {HTMLElement} */ (event.target));
    if (place < 0 || !isPlainKey(event)) return;
    const width = this.shown.columns.length;
    const across = place % width;
    /** @type {Record<string, number | undefined>} */
    const steps = {
      ArrowUp: -width,
      ArrowDown: width,
      ArrowLeft: across > 0 ? -1 : 0,
      ArrowRight: across < width - 1 ? 1 : 0,
      Home: -across,
      End: width - 1 - across,
    };
    const step = steps[event.key];
    if (event.key === "Enter" || event.key === " ") {
      this.onClick(event);
    } else if (step === undefined) {
      return;
    } else if (views[place + step]) {
      this.moveStop(views[place + step]);
      views[place + step].focus();
    }
    event.preventDefault();
  }
}
