// A table of entries: sorting, filtering and choosing a row.
"use strict";

const ROWS_A_PAGE = 50;

/**
 * The content of a row's cell of the style `name`, which takes the keyboard's focus for the row.
 * @param {string} id
 */
function rowName(id) {
  return element("button", { type: "button", tabindex: -1 }, id || "(no id)");
}

/** @template Row */
class EntryTable {
  /**
   * @param {Listed<Row>} listed
   * @param {(entry: Row, play: boolean) => void} chosen
   */
  constructor(listed, chosen) {
    this.listed = listed;
    this.chosen = chosen;
    this.columns = listed.columns.filter((column) => listed.rows.some((entry) => column.key(entry) !== undefined));
    /** @type {{ column: Column<Row>, descending: boolean } | undefined} */
    this.order = undefined;
    /** The entries that pass the filters, in order. */
    this.matching = listed.rows;
    /** The entry of each row in the document. @type {Row[]} */
    this.shown = [];
    /** @type {Row | undefined} */
    this.current = undefined;

    this.kind = menu("Show", listed.kinds, () => this.update());
    this.search = new SearchBox(listed.searchLabel, () => this.update());
    this.pager = new Pager(ENTRIES, ROWS_A_PAGE, part("listing"), () => this.draw());
    this.headers = this.columns.map((column) =>
      element("th", { scope: "col", class: column.style }, button({}, () => this.sortBy(column), column.title)),
    );
    this.body = element("tbody");
    this.body.addEventListener("click", (event) => {
      const row = /** @type {Element} */ (event.target).closest("tr");
      if (row) this.choose(this.shown[row.sectionRowIndex], true);
    });
    this.body.addEventListener("keydown", (event) => this.onKey(event));
    // The arrow keys step through the path in the panel, which must be the focused row's.
    this.body.addEventListener("focusin", (event) => {
      const entry = this.shown[/** @type {Element} */ (event.target).closest("tr")?.sectionRowIndex ?? -1];
      if (entry && entry !== this.current) this.choose(entry, false);
    });
    this.empty = element("p", { class: "empty" }, "No entry matches.");
    const head = element("thead", {}, element("tr", {}, this.headers));
    const table = element("table", { class: `entries ${listed.style ?? ""}`, "aria-label": "Entries" }, head, this.body);
    this.scroller = element("div", { class: "scroller" }, table);
    const toolbar = element("div", { class: "toolbar" }, this.search.root, this.kind, this.pager.root);
    fill(part("listing"), toolbar, this.scroller, this.empty);
    redrawForPrint((printing) => this.draw(printing));
    this.update();
  }

  /**
   * @param {string} kind A value of the menu.
   * @param {string} [id] The one entry to show.
   */
  showOnly(kind, id) {
    this.kind.value = kind;
    this.search.pick(id);
    this.update();
    goToListing(this.kind);
  }

  /** @param {Column<Row>} column */
  sortBy(column) {
    this.order = { column, descending: this.order?.column === column && !this.order.descending };
    this.update();
  }

  update() {
    const { rows, isOfKind, idOf, searched } = this.listed;
    const kind = this.kind.value;
    const { column, descending } = this.order ?? {};
    const entries = rows.filter((entry) => !kind || isOfKind(entry, kind));
    if (column) entries.sort((one, other) => compareKeys(column.key(one), column.key(other), descending ? -1 : 1));
    this.matching = this.search.filter(entries, idOf, searched);
    this.headers.forEach((header, index) =>
      setAttribute(header, "aria-sort", this.columns[index] === column && (descending ? "descending" : "ascending")),
    );
    this.pager.turnTo(0);
    this.draw();
  }

  draw(printing = false) {
    this.shown = this.pager.page(this.matching, printing ? ROWS_IN_PRINT : undefined);
    /** @param {Row} entry */
    const cells = (entry) => this.columns.map((column) => element("td", { class: column.style }, column.cell(entry)));
    fill(this.body, this.shown.map((entry) => element("tr", {}, cells(entry))));
    this.empty.hidden = this.shown.length > 0;
    this.scroller.scrollTop = 0;
    this.mark(this.current);
  }

  /**
   * Marks an entry's row, which is then the table's one stop for the Tab key.
   * @param {Row | undefined} entry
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
   * Marks an entry, and shows its page if it passes the filters.
   * @param {Row} entry
   */
  turnTo(entry) {
    const place = this.matching.indexOf(entry);
    if (place >= 0 && !this.shown.includes(entry)) {
      this.pager.turnTo(place);
      this.draw();
    }
    this.mark(entry);
  }

  /**
   * @param {Row} entry
   * @param {boolean} isClicked If not, an arrow key led to it, and it may be out of sight.
   */
  choose(entry, isClicked) {
    this.turnTo(entry);
    this.body.querySelectorAll("button")[this.shown.indexOf(entry)]?.focus({ preventScroll: isClicked });
    this.chosen(entry, isClicked);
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

/**
 * Empty cells go last in either direction.
 * @param {SortKey} one
 * @param {SortKey} other
 * @param {number} direction
 */
function compareKeys(one, other, direction) {
  if (one === undefined || other === undefined) return Number(one === undefined) - Number(other === undefined);
  if (one === other) return 0;
  return direction * (typeof one === "number" ? one - Number(other) : compareText(one, String(other)));
}
