// The grid of students and entries. A few students with many entries, as when one solver is checked,
// are laid out the other way round, so that the long side runs down the page.
"use strict";

const GRID_PAGE = { rows: 50, columns: 100 };
const GRID_IN_PRINT = { cells: 30_000, columns: 20 };

class VerdictGrid {
  /**
   * @param {MarksData} data
   * @param {(cell: Cell) => void} chosen
   */
  constructor(data, chosen) {
    this.data = data;
    this.chosen = chosen;
    this.turned = data.students.length <= 3 && data.ids.length > 12;
    /** The indexes that pass the filters, in order. @type {Lines} */
    this.matching = { rows: [], columns: [] };
    /** Those of them that are in the document. @type {Lines} */
    this.shown = { rows: [], columns: [] };
    /** @type {Cell | undefined} */
    this.current = undefined;
    /** The verdict menu's value, which is slow to read for every cell. */
    this.wanted = "";

    const update = () => this.update();
    /** @type {[string, string][]} */
    const verdicts = data.summary.counts.filter(([, count]) => count > 0).map(([name]) => [name, name]);
    this.student = new SearchBox("Student", update);
    this.entry = new SearchBox("Entry", update);
    this.verdict = menu("Show", [["", "All verdicts"], ["wrong", "Not correct"], ...verdicts], update);
    this.order = menu("Order", [["", "As listed"], ["1", "Lowest first"], ["-1", "Highest first"]], update);
    this.order.hidden = this.student.root.hidden = data.students.length === 1;
    const nouns = this.turned ? [ENTRIES, STUDENTS] : [STUDENTS, ENTRIES];
    this.rowPager = new Pager(nouns[0], GRID_PAGE.rows, () => this.draw());
    this.columnPager = new Pager(nouns[1], GRID_PAGE.columns, () => this.draw());
    this.scroller = element("div", { class: "scroller" });
    this.scroller.addEventListener("click", (event) => this.onClick(event));
    this.scroller.addEventListener("keydown", (event) => this.onKey(event));
    fill(
      part("listing"),
      element("div", { class: "toolbar" }, this.student.root, this.entry.root, this.verdict, this.order),
      this.scroller,
      element("div", { class: "pagers" }, this.rowPager.root, this.columnPager.root),
    );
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

  /** @param {Cell} cell */
  passes(cell) {
    const verdict = verdictOf(this.data, cell);
    return this.wanted === "wrong" ? needsALook(verdict) : !this.wanted || verdict === this.wanted;
  }

  /**
   * @param {string} verdict A value of the menu.
   * @param {number} [entry] The one entry to show.
   */
  showOnly(verdict, entry) {
    this.verdict.value = verdict;
    this.student.root.value = "";
    this.entry.root.value = entry === undefined ? "" : this.data.ids[entry];
    this.update(entry);
    this.verdict.focus();
  }

  /** @param {number} [only] An entry to show without others whose ids hold its id. */
  update(only) {
    const { students: all, ids } = this.data;
    const [isStudent, isEntry] = [this.student.matcher(), this.entry.matcher()];
    this.wanted = this.verdict.value;
    const named = [...all.keys()].filter((student) => isStudent(all[student][0]));
    const entries = (only === undefined ? [...ids.keys()].filter((entry) => isEntry(ids[entry])) : [only]).filter(
      (entry) => named.some((student) => this.passes({ student, entry })),
    );
    const students = named.filter((student) => entries.some((entry) => this.passes({ student, entry })));
    const direction = Number(this.order.value);
    students.sort((one, other) => direction * (all[one][1] - all[other][1]));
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
    const { students, ids } = this.data;
    const names = students.map(([name]) => name);
    const [rowNames, columnNames] = this.turned ? [ids, names] : [names, ids];
    /**
     * @param {string} scope
     * @param {string} style
     * @param {string} text
     */
    const header = (scope, style, text) => element("th", { scope, class: style, title: text }, element("span", {}, text));
    const isLevel = columns.every((column) => columnNames[column].length <= 3);
    const head = element(
      "tr",
      {},
      header("col", "", this.turned ? "Entry" : "Student"),
      !this.turned && header("col", "numeric total", "Points"),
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
        columns.map((column) => this.cellView(this.cellAt(row, column))),
      ),
    );
    const attributes = { class: this.turned ? "grid turned" : "grid", role: "grid", "aria-label": "Verdicts" };
    return element("table", attributes, element("thead", {}, head), element("tbody", {}, body));
  }

  /** @param {Cell} cell */
  cellView(cell) {
    const verdict = verdictOf(this.data, cell);
    const [text, tone] = LOOKS[verdict];
    const style = `cell ${tone}${this.passes(cell) ? "" : " faded"}`;
    const title = `${this.data.students[cell.student][0]}, ${this.data.ids[cell.entry]}: ${verdict}`;
    const view = element("td", { class: style, title, "aria-label": verdict });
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
    this.scroller.querySelector("[tabindex]")?.removeAttribute("tabindex");
    view?.setAttribute("tabindex", "0");
  }

  /** @param {Cell | undefined} cell */
  mark(cell) {
    this.current = cell;
    const { rows, columns } = this.shown;
    const [row, column] = this.turned ? [cell?.entry, cell?.student] : [cell?.student, cell?.entry];
    const [down, across] = [rows.indexOf(row ?? -1), columns.indexOf(column ?? -1)];
    const views = this.cellViews();
    const view = down >= 0 && across >= 0 ? views[down * columns.length + across] : undefined;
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
    this.mark(cell)?.focus();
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

/**
 * @param {MarksData} data
 * @param {Cell} cell
 */
function verdictOf(data, { student, entry }) {
  return data.summary.counts[data.rows[student][0][entry]][0];
}

/**
 * @param {MarksData} data
 * @param {Cell} cell
 * @returns {Detail | undefined} Nothing if the page had no room for it.
 */
function detailOf(data, { student, entry }) {
  const place = data.rows[student][1][entry];
  return place === null ? undefined : data.details[place];
}

/** @param {string} verdict */
function needsALook(verdict) {
  return verdict !== "correct" && verdict !== "skipped";
}

/** @param {Student} student */
function pointsText([, points, most, pending]) {
  return `${number(points)} / ${number(most)}${pending > 0 ? ` (+${number(pending)} pending)` : ""}`;
}
