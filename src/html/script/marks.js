// The page of `check` and `grade`.
"use strict";

/** @param {MarksData} data */
function showMarks(data) {
  const { counts, hardest, leftOut } = data.summary;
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
      element("span", { class: "gauge bad", style: `--share:${failed / judged}` }),
      " ",
      element("span", { class: "muted" }, element("b", {}, number(failed)), ` of ${number(judged)}`),
    ),
  );
  fill(
    part("summary"),
    leftOutNotice(leftOut),
    element(
      "div",
      { class: "cards" },
      card("Verdicts", breakdown(given, (verdict) => grid.showOnly(verdict))),
      marksCard(data),
      ranking.length > 0
        ? card("Most often failed", element("div", { class: "ranking" }, ranking))
        : emptyCard("Most often failed", "No entry was failed."),
    ),
  );
  const first = firstCellOfInterest(data);
  if (first) {
    grid.mark(first);
    panel.show(cellContent(data, first));
  }
}

/** @param {MarksData} data */
function marksCard({ students, summary: { marks } }) {
  if (students.length === 1) return card("Points", element("p", { class: "score" }, pointsText(students[0])));
  if (!marks) return emptyCard("Marks", "No entry counts towards a maximum.");
  // Rounded down, so that only full marks read as 100%.
  return spreadCard("Marks", marks, (share) => `${Math.floor(share)}%`, STUDENTS);
}

/**
 * @param {MarksData} data
 * @returns {Cell | undefined} The first that is not correct, or else the very first.
 */
function firstCellOfInterest(data) {
  for (const student of data.students.keys()) {
    const entry = data.ids.findIndex((_, entry) => needsALook(verdictOf(data, { student, entry })));
    if (entry >= 0) return { student, entry };
  }
  return data.students.length > 0 && data.ids.length > 0 ? { student: 0, entry: 0 } : undefined;
}
