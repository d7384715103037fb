// Which students and entries the grid shows, and in what order.
"use strict";

class GridFilters {
  /**
   * @param {MarksData} data
   * @param {() => void} changed
   */
  constructor(data, changed) {
    this.data = data;
    /** The menu's value, which is slow to read for every cell. */
    this.wanted = "";
    /** @type {Choice[]} */
    const orders = [["", "As listed"], ["1", "Lowest first"], ["-1", "Highest first"]];
    if (data.waiting.length > 0) orders.unshift(["review", "Review first"]);
    this.student = new SearchBox("Student", changed);
    this.entry = new SearchBox("Entry", changed);
    this.kind = menu("Show", kindsOfCell(data), changed);
    this.order = menu("Order", orders, changed);
    this.student.root.hidden = data.students.length === 1;
    this.order.hidden = data.students.length === 1 && data.waiting.length === 0;
    this.root = element("div", { class: "toolbar" }, this.student.root, this.entry.root, this.kind, this.order);
  }

  /**
   * @param {string} kind A value of the menu.
   * @param {string} [id] The one entry to show.
   */
  set(kind, id) {
    this.kind.value = kind;
    this.student.pick();
    this.entry.pick(id);
  }

  /** @param {Cell} cell */
  passes(cell) {
    return isCellOfKind(this.data, cell, this.wanted);
  }

  /** The students and the entries that have a cell that passes. */
  apply() {
    const { students: all, ids } = this.data;
    this.wanted = this.kind.value;
    const direction = Number(this.order.value) || 0;
    const byPoints = [...all.keys()].sort((one, other) => direction * (all[one][1] - all[other][1]));
    const named = this.student.filter(this.reviewFirst(byPoints, "student"), (student) => all[student][0]);
    const entries = this.entry
      .filter(this.reviewFirst([...ids.keys()], "entry"), (entry) => ids[entry])
      .filter((entry) => named.some((student) => this.passes({ student, entry })));
    const students = named.filter((student) => entries.some((entry) => this.passes({ student, entry })));
    return { students, entries };
  }

  /**
   * @param {number[]} places
   * @param {keyof Cell} side
   */
  reviewFirst(places, side) {
    if (this.order.value !== "review") return places;
    const waiting = new Set(this.data.waiting.map((cell) => cell[side]));
    return withFirst(places, (place) => waiting.has(place));
  }
}
