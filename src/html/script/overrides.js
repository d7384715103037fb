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
    /** Whether another tab has opened the page since it was written again. */
    this.isOutOfDate = false;
    this.load(true);
    // Another tab of the same page has changed a draft.
    addEventListener("storage", () => this.load(false));
    addEventListener("beforeunload", (event) => {
      if (!this.isKept && this.unsaved() > 0) event.preventDefault();
    });
  }

  /** @param {boolean} isOpening */
  load(isOpening) {
    const [newest, edition] = [`newest ${this.prefix}`, checksum(part("data").textContent)];
    try {
      if (isOpening) localStorage.setItem(newest, edition);
      this.isOutOfDate = (localStorage.getItem(newest) ?? edition) !== edition;
      const items = Object.keys(localStorage).filter((item) => item.startsWith(this.prefix));
      if (this.isKept) this.drafts.clear();
      for (const item of items) this.drafts.set(item.slice(this.prefix.length), JSON.parse(localStorage[item]));
    } catch {
      this.isKept = false;
    }
    for (const [key, { row, isSaved, earlier = [], about }] of this.drafts) {
      const [applied, target] = [this.applied.get(key), this.targetOf(row)];
      // The marks have had a later word, as when the saved file was edited, and a draft must not undo that.
      const isOvertaken = isSaved && applied && ![row, ...earlier].some((known) => isSameOverride(known, applied));
      if (isOvertaken || !target || (about ?? this.puzzlesOf(target)) !== this.puzzlesOf(target)) this.drafts.delete(key);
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
  rowFor({ student, entry }, points = "", note = "", adjust = "") {
    return [this.data.students[student][0], entry === undefined ? "" : this.data.ids[entry], points, note, adjust];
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
    const draft = this.drafts.get(keyOfRow(this.rowFor(target)));
    return draft && this.isChange(draft) ? draft : undefined;
  }

  /**
   * A draft that the marks hold already is kept, in case they are made again from an older file.
   * @param {Draft} draft
   */
  isChange({ row, isSaved }) {
    return !isSaved || !isSameOverride(row, this.applied.get(keyOfRow(row)) ?? ["", "", "", ""]);
  }

  /**
   * What tells this set from another with the same title and ids.
   * @param {Target} target
   */
  puzzlesOf(target) {
    const detail = detailOf(this.data, target);
    return detail ? checksum(JSON.stringify(this.data.questions[detail.question].puzzle ?? "")) : this.data.summary.puzzles;
  }

  /** @param {Target} target */
  isOpen(target) {
    const draft = this.draftFor(target);
    return !draft || this.isOutdated(draft) || draft.row[2] === "";
  }

  unsaved() {
    return this.current().filter((draft) => !draft.isSaved).length;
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
    return [...this.drafts.values()].filter((draft) => this.isChange(draft) && !this.isOutdated(draft));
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

  /** @param {[target: Target, points: string, note: string][]} entered */
  enter(entered) {
    for (const [target, points, note] of entered) {
      const [award, applied] = [points.trim().toLowerCase(), this.appliedTo(target)];
      const row = this.rowFor(target, award === AS_JUDGED ? "" : award, note, applied?.[4]);
      const last = this.drafts.get(keyOfRow(row));
      const earlier = [...(last?.earlier ?? []), ...(last?.isSaved ? [last.row] : [])];
      // If a saved file says something else, going back to what the marks hold is a change too.
      const isNoChange = earlier.length === 0 && isSameOverride(row, applied ?? this.rowFor(target));
      const draft = { row, basis: this.basisOf(target), about: this.puzzlesOf(target), isSaved: false, earlier };
      this.store(keyOfRow(row), isNoChange ? undefined : draft);
    }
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
      const [earlier, applied] = [draft.earlier ?? [], this.applied.get(key)];
      this.store(key, { ...draft, isSaved: true, earlier: applied && !draft.isSaved ? [...earlier, applied] : earlier });
    }
    this.announce();
  }
}

/** @param {string} text */
function checksum(text) {
  let sum = 0;
  for (let at = 0; at < text.length; at++) sum = (Math.imul(sum, 16_777_619) ^ text.charCodeAt(at)) >>> 0;
  return sum.toString(36);
}
