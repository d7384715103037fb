// The answers that wait for review, in groups that share a reason.
"use strict";

const GROUPS_A_PAGE = 4;
const REVIEWS_A_PAGE = 3;

/**
 * What is still open comes first, and drafts for other marks come last.
 * @param {Overrides} overrides
 * @param {(cell: Cell) => void} open
 */
function reviewCard(overrides, open) {
  const { data } = overrides;
  /** @type {Map<number | undefined, Doubt[]>} */
  const groups = new Map();
  const drafted = [...overrides.drafts.values()].flatMap((draft) => (overrides.isChange(draft) && overrides.targetOf(draft.row)) || []);
  /** @type {Doubt[]} */
  const doubts = [...data.waiting, ...drafted.filter((target) => !waitingAt(data, target))];
  for (const doubt of doubts) (groups.get(doubt.group) ?? groups.set(doubt.group, []).get(doubt.group))?.push(doubt);
  if (groups.size === 0 || data.summary.command === "test") return undefined;

  /** @param {Doubt} doubt */
  const isOpen = (doubt) => doubt.group !== undefined && overrides.isOpen(doubt);
  const [heading, list] = [element("h2"), element("div")];
  const draw = () => {
    const ordered = withFirst([...groups.values()], (group) => group.some(isOpen)).map((group) => withFirst(group, isOpen));
    fill(list, pagedList(ordered, ["group", "groups"], GROUPS_A_PAGE, (group) => groupView(overrides, group, open, settled)));
  };
  const settled = () => {
    draw();
    list.querySelector("button")?.focus();
  };
  const count = () => {
    const left = data.waiting.filter(isOpen).length;
    fill(heading, badge("review", left > 0 ? `${counted(left, "answer waits", "answers wait")} for your review` : "Your overrides"));
  };
  overrides.watch(heading, count);
  count();
  draw();
  return element("section", { class: "card", id: "review" }, heading, list, element("footer", {}, saveControls(overrides)));
}

/**
 * @param {Overrides} overrides
 * @param {Doubt[]} group
 * @param {(cell: Cell) => void} open
 * @param {() => void} settled
 */
function groupView(overrides, group, open, settled) {
  const reason = textAt(overrides.data, group[0].group);
  const items = pagedList(group, ["mark", "marks"], REVIEWS_A_PAGE, (doubt) => reviewItem(overrides, doubt, open));
  const title = reason && element("p", {}, element("b", {}, `${counted(group.length, "answer")}: `), reason);
  return element("div", { class: "group" }, title, reason && groupControls(overrides, group, settled), items);
}

/**
 * @param {Overrides} overrides
 * @param {Doubt[]} group
 * @param {() => void} settled
 */
function groupControls(overrides, group, settled) {
  const points = element("input", { type: "text", inputmode: "decimal", placeholder: "Points", "aria-label": "Points for all", size: 6 });
  const note = element("input", { type: "text", placeholder: "Note", "aria-label": "Note for all" });
  // Points that were entered one by one stay, unless nothing else is left.
  const targets = () => (group.some((doubt) => overrides.isOpen(doubt)) ? group.filter((doubt) => overrides.isOpen(doubt)) : group);
  const suggested = () => targets().filter((doubt) => doubt.points !== undefined);
  /**
   * @param {Doubt[]} doubts
   * @param {(doubt: Doubt) => string} pointsOf
   */
  const give = (doubts, pointsOf) => {
    overrides.enter(doubts.map((doubt) => [doubt, pointsOf(doubt), note.value || (overrides.draftFor(doubt)?.row[3] ?? "")]));
    settled();
  };
  const accept = button({ class: "group-action" }, () => give(suggested(), (doubt) => String(doubt.points)));
  const giveAll = button({ class: "group-action" }, () => {
    if (POINTS.test(points.value.trim())) give(targets(), () => points.value);
    else points.focus();
  });
  const root = element("div", { class: "group-controls" }, accept, group.length > 1 && [points, note, giveAll]);
  const draw = () => {
    accept.hidden = suggested().length === 0;
    fill(accept, `Accept the suggested points for ${number(suggested().length)}`);
    fill(giveAll, `Give these to all ${number(targets().length)}`);
  };
  overrides.watch(root, draw);
  draw();
  return root;
}

/**
 * @param {Overrides} overrides
 * @param {Doubt} doubt
 * @param {(cell: Cell) => void} open
 */
function reviewItem(overrides, doubt, open) {
  const { data } = overrides;
  const { student, entry } = doubt;
  const [title, detail] = [titleOf(data, doubt), detailOf(data, doubt)];
  const own = textAt(data, detail?.own);
  return element(
    "div",
    { class: "review-item" },
    element(
      "div",
      { class: "titled" },
      element("h3", {}, entry === undefined ? title : button({ class: "link" }, () => open({ student, entry }), title)),
      own && preformatted(own),
      element("p", {}, detail && keyText(data.questions[detail.question])),
      suggestionView(data, doubt),
    ),
    overrideForm(overrides, doubt),
  );
}

/**
 * @param {MarksData} data
 * @param {Doubt | undefined} doubt
 */
function suggestionView(data, doubt) {
  if (doubt?.suggestion === undefined) return undefined;
  const label = doubt.points === undefined ? "Suggestion: " : `Suggested, ${counted(doubt.points, "point")}: `;
  return element("p", {}, element("b", {}, label), textAt(data, doubt.suggestion));
}
