// The page of `check` and `grade`.
"use strict";

/** @param {MarksData} data */
function showMarks(data) {
  const { counts, marks, hardest, leftOut } = data.summary;
  const panel = new Panel();
  const grid = new VerdictGrid(data, (cell) => {
    panel.show(cellContent(data, cell));
    panel.present(true);
  });
  const given = counts.filter(([, count]) => count > 0);
  const ranking = hardest.map(({ column, failed, judged }) =>
    button(
      { class: "row-button" },
      () => grid.showOnly("wrong", column),
      element("span", { class: "name" }, data.ids[column]),
      element("span", { class: "gauge", style: `--share:${failed / judged}` }),
      " ",
      element("span", { class: "muted" }, element("b", {}, number(failed)), ` of ${number(judged)}`),
    ),
  );
  /** @param {string} text */
  const nothing = (text) => element("p", { class: "muted" }, text);
  /** @param {number} share */
  const percent = (share) => `${Math.floor(share)}%`;
  fill(
    part("summary"),
    leftOutNotice(leftOut),
    element(
      "div",
      { class: "cards" },
      card("Verdicts", breakdown(given, (verdict) => grid.showOnly(verdict))),
      card("Marks", marks ? histogram(marks, percent, ["student", "students"]) : nothing("No entry counts towards a maximum.")),
      card("Most often failed", ranking.length > 0 ? element("div", { class: "ranking" }, ranking) : nothing("No entry was failed.")),
    ),
  );
  const first = firstCellOfInterest(data);
  if (first) {
    grid.mark(first);
    panel.show(cellContent(data, first));
  }
}

/**
 * @param {MarksData} data
 * @returns {Cell | undefined} The first that is not correct, or else the very first.
 */
function firstCellOfInterest(data) {
  for (const student of data.students.keys()) {
    const entry = data.ids.findIndex((_, entry) => !["correct", "skipped"].includes(verdictOf(data, { student, entry })));
    if (entry >= 0) return { student, entry };
  }
  return data.students.length > 0 && data.ids.length > 0 ? { student: 0, entry: 0 } : undefined;
}
