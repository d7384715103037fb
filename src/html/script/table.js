// The table of a run's entries: sorting, filtering and choosing a row.
"use strict";

const ROWS_A_PAGE = 50;
const ROWS_IN_PRINT = 2000;

/** @param {Entry["expect"]} expect */
function expectText(expect) {
  return typeof expect === "number" ? money(expect) : "unsolvable";
}

/** @param {string} expected */
function missedBadge(expected) {
  return [badge("missed", expected), element("span", { class: "minor" }, " missed")];
}

/** @type {Column[]} */
const COLUMNS = [
  { title: "#", style: "numeric muted minor", key: (entry) => entry.position, cell: (entry) => String(entry.position) },
  {
    title: "Id",
    style: "name",
    key: (entry) => entry.id,
    cell: (entry) => element("button", { type: "button", tabindex: -1 }, entry.id || "(no id)"),
  },
  {
    title: "Size",
    style: "minor",
    key: (entry) => entry.puzzle?.start.length,
    cell: (entry) => entry.puzzle && sizeText(entry.puzzle),
  },
  { title: "Status", style: "", key: (entry) => entry.status, cell: (entry) => badge(entry.status) },
  { title: "Cost", style: "numeric", key: (entry) => entry.best?.cost, cell: ({ best }) => best && money(best.cost) },
  {
    title: "Moves",
    style: "numeric minor",
    key: (entry) => entry.best?.length,
    cell: ({ best }) => best && number(best.length),
  },
  {
    title: "Expected",
    style: "",
    key: ({ expect, missed }) => (expect === undefined ? undefined : `${missed ? "missed" : "other"} ${expect}`),
    cell: ({ expect, missed }) =>
      expect !== undefined && (missed ? missedBadge(expectText(expect)) : expectText(expect)),
  },
  {
    title: "Script",
    style: "minor",
    key: ({ script }) => script && `${script.outcome} ${script.cost}`,
    cell: ({ script }) => script && `${script.outcome}, ${money(script.cost)}`,
  },
  { title: "Note", style: "note muted minor", key: (entry) => entry.note, cell: (entry) => entry.note },
];

class EntryTable {
  /**
   * @param {ResultsData} data
   * @param {(entry: Entry, play: boolean) => void} chosen
   */
  constructor(data, chosen) {
    this.entries = data.entries;
    this.chosen = chosen;
    this.columns = COLUMNS.filter((column) => data.entries.some((entry) => column.key(entry) !== undefined));
    this.order = { column: COLUMNS[0], descending: false };
    /** The entries that pass the filters, in order. */
    this.matching = data.entries;
    /** The entry of each row in the document. @type {Entry[]} */
    this.shown = [];
    /** @type {Entry | undefined} */
    this.current = undefined;

    /** @type {[string, string][]} */
    const kinds = [["", "All entries"]];
    if (data.summary.missed > 0) kinds.push(["missed", "Missed expectations"]);
    for (const [status, count] of data.summary.counts) if (count > 0) kinds.push([status, status]);
    if (data.entries.some((entry) => entry.script)) kinds.push(["script", "With a script"]);
    this.kind = menu("Show", kinds, () => this.update());
    this.search = new SearchBox("Id, size or note", () => this.update());
    this.pager = new Pager(ENTRIES, ROWS_A_PAGE, () => this.draw());
    this.headers = this.columns.map((column) =>
      element("th", { scope: "col", class: column.style }, button({}, () => this.sortBy(column), column.title)),
    );
    this.body = element("tbody");
    this.body.addEventListener("click", (event) => {
      const row = /** @type {Element} */ (event.target).closest("tr");
      if (row) this.choose(this.shown[row.sectionRowIndex], true);
    });
    this.body.addEventListener("keydown", (event) => this.onKey(event));
    this.empty = element("p", { class: "empty" }, "No entry matches.");
    const head = element("thead", {}, element("tr", {}, this.headers));
    const table = element("table", { class: "entries", "aria-label": "Entries" }, head, this.body);
    this.scroller = element("div", { class: "scroller" }, table);
    const toolbar = element("div", { class: "toolbar" }, this.search.root, this.kind, this.pager.root);
    fill(part("listing"), toolbar, this.scroller, this.empty);
    redrawForPrint((printing) => this.draw(printing));
    this.update();
  }

  /** @param {string} kind A value of the menu. */
  showOnly(kind) {
    this.kind.value = kind;
    this.search.root.value = "";
    this.update();
    this.kind.focus();
  }

  /** @param {Column} column */
  sortBy(column) {
    this.order = { column, descending: this.order.column === column && !this.order.descending };
    this.update();
  }

  update() {
    const [kind, matches] = [this.kind.value, this.search.matcher()];
    /** @param {Entry} entry */
    const isOfKind = (entry) =>
      kind === "missed" ? entry.missed : kind === "script" ? entry.script : !kind || entry.status === kind;
    /** @param {Entry} entry */
    const words = ({ id, status, note, puzzle }) => {
      const size = puzzle ? sizeText(puzzle) : "";
      return `${id} ${status} ${note ?? ""} ${size} ${size.replace("×", "x")}`;
    };
    const { column, descending } = this.order;
    this.matching = this.entries
      .filter((entry) => isOfKind(entry) && matches(words(entry)))
      .sort((one, other) => {
        const [a, b] = [column.key(one), column.key(other)];
        // Empty cells go last either way.
        if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
        const order = typeof a === "number" ? a - Number(b) : compareText(a, String(b));
        return descending ? -order : order;
      });
    this.headers.forEach((header, index) =>
      setAttribute(header, "aria-sort", this.columns[index] === column && (descending ? "descending" : "ascending")),
    );
    this.pager.turnTo(0);
    this.draw();
  }

  draw(printing = false) {
    this.shown = this.pager.page(this.matching, printing ? ROWS_IN_PRINT : undefined);
    /** @param {Entry} entry */
    const cells = (entry) => this.columns.map((column) => element("td", { class: column.style }, column.cell(entry)));
    fill(this.body, this.shown.map((entry) => element("tr", {}, cells(entry))));
    this.empty.hidden = this.shown.length > 0;
    this.scroller.scrollTop = 0;
    this.mark(this.current);
  }

  /**
   * Marks an entry's row, which is then the table's one stop for the Tab key.
   * @param {Entry | undefined} entry
   */
  mark(entry) {
    this.current = entry;
    const row = entry ? this.shown.indexOf(entry) : -1;
    this.body.querySelectorAll("button").forEach((name, index) => {
      name.tabIndex = index === Math.max(row, 0) ? 0 : -1;
      setAttribute(name, "aria-current", index === row && "true");
    });
  }

  /**
   * @param {Entry} entry
   * @param {boolean} play
   */
  choose(entry, play) {
    const place = this.matching.indexOf(entry);
    if (place >= 0 && !this.shown.includes(entry)) {
      this.pager.turnTo(place);
      this.draw();
    }
    this.mark(entry);
    this.body.querySelectorAll("button")[this.shown.indexOf(entry)]?.focus();
    this.chosen(entry, play);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const row = /** @type {Element} */ (event.target).closest("tr");
    if (!step || !row || !isPlainKey(event)) return;
    event.preventDefault();
    const next = this.matching[this.pager.first + row.sectionRowIndex + step];
    if (next) this.choose(next, false);
  }
}
