// The instructor's points and notes: those that the marks hold, and drafts, which the browser keeps.
"use strict";

class Overrides {
  /** @param {MarksData} data */
  constructor(data) {
    this.data = data;
    // Browsers may give all local files one store. The number is the version of what is stored.
    this.prefix = `puzzlebatch 1 ${JSON.stringify([location.pathname, document.title])} `;
    this.students = new Map(data.students.map(([name], student) => [name, student]));
    this.entries = new Map(data.ids.map((id, entry) => [id, entry]));
    this.applied = new Map(data.overrides.map((row) => [keyOfRow(row), row]));
    /** @type {Map<string, Draft>} */
    this.drafts = new Map();
    /** Whether drafts will outlast the page. */
    this.isKept = true;
    this.load();
    // Another tab of the same page has changed a draft.
    addEventListener("storage", () => this.load());
    addEventListener("beforeunload", (event) => {
      if (!this.isKept && this.current().some((draft) => !draft.isSaved)) event.preventDefault();
    });
  }

  load() {
    try {
      const items = Object.keys(localStorage).filter((item) => item.startsWith(this.prefix));
      if (this.isKept) this.drafts.clear();
      for (const item of items) this.drafts.set(item.slice(this.prefix.length), JSON.parse(localStorage[item]));
    } catch {
      this.isKept = false;
    }
    for (const [key, { row, isSaved, replaces }] of this.drafts) {
      const applied = this.applied.get(key);
      // The marks have had a later word, as when the saved file was edited, and a draft must not undo that.
      const isOvertaken = isSaved && applied && String(applied) !== String(replaces);
      if (isOvertaken || isSameOverride(row, applied ?? ["", "", "", ""])) this.store(key, undefined);
    }
    this.announce();
  }

  /**
   * @param {string} key
   * @param {Draft | undefined} draft
   */
  store(key, draft) {
    if (draft) this.drafts.set(key, draft);
    else this.drafts.delete(key);
    try {
      if (draft) localStorage.setItem(this.prefix + key, JSON.stringify(draft));
      else localStorage.removeItem(this.prefix + key);
    } catch {
      this.isKept = false;
    }
  }

  /**
   * Redraws a view after each change, for as long as it is in the page.
   * @param {HTMLElement} view
   * @param {() => void} draw
   */
  watch(view, draw) {
    view.dataset.watching = "";
    view.addEventListener("overridden", draw);
  }

  announce() {
    for (const view of document.querySelectorAll("[data-watching]")) view.dispatchEvent(new Event("overridden"));
  }

  /**
   * @param {Target} target
   * @returns {Override}
   */
  rowFor({ student, entry }, points = "", note = "") {
    return [this.data.students[student][0], entry === undefined ? "" : this.data.ids[entry], points, note];
  }

  /**
   * @param {Override} row
   * @returns {Target | undefined} Nothing if the page does not hold that student or entry.
   */
  targetOf([name, id]) {
    const [student, entry] = [this.students.get(name), this.entries.get(id)];
    return student === undefined || (id !== "" && entry === undefined) ? undefined : { student, entry };
  }

  /** @param {Target} target */
  appliedTo(target) {
    return this.applied.get(keyOfRow(this.rowFor(target)));
  }

  /** @param {Target} target */
  draftFor(target) {
    return this.drafts.get(keyOfRow(this.rowFor(target)));
  }

  /** @param {Target} target */
  basisOf({ student, entry }) {
    if (entry === undefined) return this.data.rows[student][0];
    const detail = detailOf(this.data, { student, entry });
    return `${verdictOf(this.data, { student, entry })} ${textAt(this.data, detail?.own) || detail?.text}`;
  }

  /**
   * Whether the page was written again, with another answer than the one that a draft was for.
   * @param {Draft} draft
   */
  isOutdated({ row, basis }) {
    const target = this.targetOf(row);
    return !target || basis !== this.basisOf(target);
  }

  /** The drafts that a file would hold. */
  current() {
    return [...this.drafts.values()].filter((draft) => !this.isOutdated(draft));
  }

  /** All that a file would hold: what the marks have already, so that the one file is enough, and the drafts. */
  rows() {
    const rows = [...this.applied.values(), ...this.current().map((draft) => draft.row)];
    return [...new Map(rows.map((row) => [keyOfRow(row), row])).values()];
  }

  /** The cells that have the instructor's points. */
  cells() {
    const targets = this.rows().map((row) => POINTS.test(row[2]) && this.targetOf(row));
    return targets.flatMap((target) => (target && target.entry !== undefined ? [{ ...target, entry: target.entry }] : []));
  }

  /**
   * @param {Target} target
   * @param {string} points
   * @param {string} note
   */
  enter(target, points, note) {
    const award = points.trim().toLowerCase();
    const row = this.rowFor(target, award === AS_JUDGED ? "" : award, note);
    const isNoChange = isSameOverride(row, this.appliedTo(target) ?? this.rowFor(target));
    this.store(keyOfRow(row), isNoChange ? undefined : { row, basis: this.basisOf(target), isSaved: false });
    this.announce();
  }

  /** A draft whose points are no number, which stops a save. */
  firstInvalid() {
    return this.current().find(({ row }) => !isValidRow(row));
  }

  save() {
    const href = URL.createObjectURL(new Blob([overridesCsv(this.rows())], { type: "text/csv" }));
    element("a", { href, download: OVERRIDES_FILE }).click();
    for (const draft of this.current()) {
      const key = keyOfRow(draft.row);
      this.store(key, { ...draft, isSaved: true, replaces: this.applied.get(key) });
    }
    this.announce();
  }
}
