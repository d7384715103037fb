// The page of `check`, `grade` and `test`.
"use strict";

const CAUSES_A_PAGE = 5;
const ALERTS_A_PAGE = 5;

/** @param {MarksData} data */
function showMarks(data) {
  const panel = new Panel();
  const overrides = new Overrides(data);
  /** @param {Cell} cell */
  const show = (cell) => panel.show(cellContent(data, overrides, cell));
  /** @param {Cell} cell */
  const open = (cell) => {
    listing.mark(cell);
    show(cell);
    panel.present(true);
  };
  const isOneProgram = data.timings.length > 0;
  const listing = isOneProgram
    ? runsTable(data, (cell, play) => {
        show(cell);
        if (play) panel.present(false);
      })
    : new VerdictGrid(data, overrides, open);
  const given = data.summary.counts.filter(([, count]) => count > 0);
  fill(
    part("summary"),
    alertsNotice(data),
    reviewCard(overrides, open),
    leftOutNotice(data.summary.leftOut),
    element(
      "div",
      { class: "cards" },
      card("Verdicts", breakdown(given, (verdict) => listing.showOnly(verdict))),
      data.summary.command !== "test" && marksCard(data),
      partsCard(data),
      isOneProgram && runsCard(data),
      data.students.length > 1 && hardestCard(data, (id) => listing.showOnly("wrong", id)),
      causesCard(data, (kind) => listing.showOnly(kind)),
    ),
  );
  const first = data.waiting[0] ?? firstCellOfInterest(data);
  if (first) {
    listing.mark(first);
    show(first);
  }
}

/** @param {MarksData} data */
function alertsNotice({ alerts }) {
  if (alerts.length === 0) return undefined;
  const view = pagedList(alerts, ["alert", "alerts"], ALERTS_A_PAGE, ([student, text]) =>
    element("p", {}, student !== null && element("b", {}, `${student}: `), text),
  );
  return notice("warn", element("div", { id: "alerts" }, element("h2", {}, "Before you use these marks"), view));
}

/** @param {MarksData} data */
function marksCard({ students, summary: { marks } }) {
  if (students.length === 1) return card("Points", element("p", { class: "score" }, pointsText(students[0])));
  if (!marks) return emptyCard("Marks", "No entry counts towards a maximum.");
  // Rounded down, so that only full marks read as 100%.
  return spreadCard("Marks", marks, (share) => `${Math.floor(share)}%`, STUDENTS);
}

/**
 * The grid of a larger class has a column for each part.
 * @param {MarksData} data
 */
function partsCard({ students }) {
  if (students.length > 3 || !students[0]?.[5].length) return undefined;
  const views = students.map(([name, , , , , parts]) =>
    titled(students.length > 1 ? shortened(name) : "Totals", figures(parts.map(([part, points, most]) => [part, `${number(points)} / ${number(most)}`]))),
  );
  return card("Parts", views);
}

/**
 * @param {MarksData} data
 * @param {(id: string) => void} filter
 */
function hardestCard({ ids, summary: { hardest } }, filter) {
  if (hardest.length === 0) return emptyCard("Most often failed", "No entry was failed.");
  const ranking = hardest.map(({ column, failed, judged }) =>
    button(
      { class: "row-button" },
      () => filter(ids[column]),
      element("span", { class: "name" }, shortened(ids[column])),
      element("span", { class: "gauge bad", style: `--share:${failed / judged}` }),
      " ",
      element("span", { class: "muted" }, element("b", {}, number(failed)), ` of ${number(judged)}`),
    ),
  );
  return card("Most often failed", element("div", { class: "ranking" }, ranking));
}

/**
 * @param {MarksData} data
 * @param {(kind: string) => void} filter
 */
function causesCard(data, filter) {
  const { causes, summary } = data;
  if (causes.length === 0) return undefined;
  const view = pagedList([...causes.entries()], ["cause", "causes"], CAUSES_A_PAGE, ([index, { text, isDetail, students, answers }]) =>
    button(
      { class: "row-button cause" },
      () => filter(`cause ${index}`),
      element("span", { class: "muted" }, `${index + 1}. `),
      element("span", {}, isDetail && element("span", { class: "muted" }, "the same failure: "), textAt(data, text)),
      " ",
      element("span", {}, data.students.length > 1 && element("b", {}, counted(students, "student")), " ", counted(answers, "answer")),
    ),
  );
  const others = counted(summary.unexplained, "other failure has", "other failures have");
  return card("Likely causes", view, summary.unexplained > 0 && element("p", { class: "muted" }, `${others} no known cause.`));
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
