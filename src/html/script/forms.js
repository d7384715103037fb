// The fields for points and a note, and the button that saves them.
"use strict";

const SUPERSEDED = "This override was for an earlier answer, and still counts. Change its points or its note to settle it.";

/**
 * @param {Overrides} overrides
 * @param {Target} target
 */
function overrideForm(overrides, target) {
  const { data } = overrides;
  const detail = detailOf(data, target);
  const most = target.entry === undefined ? data.students[target.student][2] : detail && data.questions[detail.question].worth;
  // A total may be a word, for which a phone needs its letters.
  const points = element("input", { type: "text", inputmode: target.entry === undefined ? "text" : "decimal", autocomplete: "off" });
  const note = element("textarea", { rows: 1, autocomplete: "off" });
  const remark = element("p", { role: "status" });
  const fields = [
    element("label", {}, most === undefined ? "Points" : `Points, of ${number(most)}`, points),
    element("label", {}, "Note to the student", note),
  ];
  const root = element("div", { class: "override", role: "group", "aria-label": titleOf(data, target) }, fields, remark);
  let isTyping = false;
  const draw = () => {
    const [draft, applied] = [overrides.draftFor(target), overrides.appliedTo(target)];
    const outdated = draft && overrides.isOutdated(draft) ? draft.row : undefined;
    const row = (outdated ? undefined : draft?.row) ?? applied ?? overrides.rowFor(target);
    if (!isTyping) [, , points.value, note.value] = row;
    const isSuperseded = row === applied && row[2] !== "" && waitingAt(data, target);
    const [tone, text] = isSuperseded ? ["warn", SUPERSEDED] : remarkOn(row, applied, outdated, most);
    remark.className = tone;
    fill(remark, text);
    setAttribute(points, "aria-invalid", tone === "bad" && "true");
  };
  root.addEventListener("input", () => {
    isTyping = true;
    overrides.enter([[target, points.value, note.value]]);
    isTyping = false;
  });
  overrides.watch(root, draw);
  draw();
  return root;
}

/**
 * @param {Override} row What the fields hold.
 * @param {Override | undefined} applied
 * @param {Override | undefined} outdated
 * @param {number | undefined} most
 * @returns {[Tone, string]}
 */
function remarkOn(row, applied, outdated, most) {
  const points = row[2];
  if (!isValidRow(row)) return ["bad", `Write a number of 0 or more, such as 0.5, or ${row[1] === "" ? EXTENSION : DROP}.`];
  if (outdated) {
    const entered = [outdated[2], outdated[3] && `“${outdated[3]}”`].filter(Boolean).join(" and ");
    return ["warn", `The work has changed since you entered ${entered || "nothing"}, so that will not be saved. Enter it again if it holds.`];
  }
  if (most !== undefined && pointsValue(points) > most) return ["warn", `That is more than the ${number(most)} on offer.`];
  if (row[4]) return ["plain", `The marks also adjust this by ${row[4]}.`];
  if (row === applied) return ["plain", "The marks hold this override. Empty the fields to take it back."];
  if (points !== "" && applied?.[2]) return ["plain", `This replaces the ${applied[2]} that the marks hold.`];
  return ["plain", points === "" && (applied || row[3] !== "") ? "With no points here, they stay as they were judged." : ""];
}

/** @param {Overrides} overrides */
function saveControls(overrides) {
  const canSave = () => overrides.rows().length > 0 && !overrides.firstInvalid() && !overrides.isOutOfDate;
  const save = button({ class: "action" }, () => canSave() && overrides.save(), `Save ${OVERRIDES_FILE}`);
  const state = element("p", { class: "muted" });
  const root = element("div", { class: "save" }, save, state);
  const draw = () => {
    save.setAttribute("aria-disabled", String(!canSave()));
    fill(state, savingText(overrides));
  };
  overrides.watch(root, draw);
  draw();
  return root;
}

/** @param {Overrides} overrides */
function savingText(overrides) {
  const [unsaved, invalid] = [overrides.unsaved(), overrides.firstInvalid()?.row];
  if (overrides.isOutOfDate) return "This page is out of date, since the marks were written again. Reload it: what you entered stays.";
  if (invalid) return `First correct the points of ${shortened(invalid[0])} · ${shortened(invalid[1]) || "total"}.`;
  if (unsaved > 0) {
    return `${counted(unsaved, "change")} not saved yet.${overrides.isKept ? "" : " This browser will forget that when the page closes."}`;
  }
  // A browser numbers a file whose name is taken, so the name cannot be promised.
  return overrides.current().length > 0 && `Saved. No mark changes until you run ${overrides.data.summary.command} --update with the newest download as --overrides.`;
}

/**
 * @param {Overrides} overrides
 * @param {Cell} cell
 */
function panelForms(overrides, cell) {
  const total = { student: cell.student };
  const isOpen = overrides.appliedTo(total) ?? overrides.draftFor(total);
  const summary = element("summary", {}, `Override their total, ${pointsText(overrides.data.students[cell.student])}`);
  return element(
    "div",
    { class: "titled settle" },
    element("h3", {}, "Override this mark"),
    overrideForm(overrides, cell),
    element("details", { open: isOpen && "" }, summary, overrideForm(overrides, total)),
    saveControls(overrides),
  );
}
