// What the panel shows for one student's work on one entry.
"use strict";

/**
 * @param {MarksData} data
 * @param {Cell} cell
 * @returns {PanelContent}
 */
function cellContent(data, cell) {
  const verdict = verdictOf(data, cell);
  const title = `${data.students[cell.student][0]} · ${data.ids[cell.entry]}`;
  const notes = data.notes[cell.student] ?? "They are left out of this page: see verdicts.json.";
  const notesView = notes !== "" && titled("Notes on this student", element("pre", {}, notes));
  const detail = detailOf(data, cell);
  if (!detail) {
    const before = [notice("warn", "This detail is left out of the page. verdicts.csv has it."), notesView];
    return { title, tags: [badge(verdict)], before };
  }
  const { question, points, text, path, difference, message } = detail;
  const { worth, extraCredit, hidden, puzzle, best } = data.questions[question];
  const tags = [
    `${number(points)} of ${counted(worth, "point")}`,
    extraCredit && "extra credit",
    hidden && "hidden from students",
  ];
  const answer = path?.tiles ? [answerTrack(path.tiles, path.stuck, verdict)] : [];
  const bestAddsSomething = best && !difference && String(best.tiles) !== String(path?.tiles);
  return {
    title,
    tags: [badge(verdict), ...tags.map((tag) => tag && element("span", {}, tag))],
    before: [
      text && notice(LOOKS[verdict][1], text),
      path && !path.tiles && notice("warn", "The answer has too many moves to play here."),
      difference && differenceView(difference),
      message && titled("Message", element("pre", {}, message)),
      !path && notesView,
    ],
    puzzle,
    tracks: [...answer, ...(bestAddsSomething ? bestTracks(best) : [])],
    playsAtOnce: answer.length > 0,
    after: path && notesView,
  };
}

/**
 * @param {string} title
 * @param {Node} content
 */
function titled(title, content) {
  return element("div", { class: "titled" }, element("h3", {}, title), content);
}

/**
 * The student's legal moves, and then the one that could not be made.
 * @param {number[]} tiles
 * @param {number | undefined} stuck
 * @param {string} verdict
 * @returns {Track}
 */
function answerTrack(tiles, stuck, verdict) {
  const track = pathTrack("Answer", tiles);
  if (stuck !== undefined) {
    track.steps.push({ label: String(stuck), stuck, fault: `Tile ${stuck} cannot move` });
  } else if (verdict === "illegal-move") {
    track.steps.push({ label: "wall", fault: "The move leaves the board" });
  }
  return { ...track, pausesAtEnd: verdict === "illegal-move" || verdict === "not-at-goal" };
}

/** @param {Difference} difference */
function differenceView({ step, command, expected, printed }) {
  const [wanted, got] = [expected, printed].map((text) => (text === "" ? [] : text.replace(/\n$/, "").split("\n")));
  const moment = step === 0 ? "before the first command" : `after command ${number(step)}${command ? `, “${command}”` : ""}`;
  return element(
    "div",
    { class: "difference" },
    titled(`Expected ${moment}`, markedLines(wanted, got, "del")),
    titled("Printed", markedLines(got, wanted, "ins")),
  );
}

/**
 * Some lines, with a mark on each that the other side does not have in its place. Places are counted
 * from the top and, after the last difference, from the bottom. Spacing makes no difference.
 * @param {string[]} lines
 * @param {string[]} others
 * @param {"del" | "ins"} tag
 */
function markedLines(lines, others, tag) {
  if (lines.length === 0) return element("p", { class: "muted" }, "Nothing.");
  const [own, other] = [lines, others].map((side) => side.map((line) => line.trim().replace(/\s+/g, " ")));
  let sharedEnd = 0;
  while (sharedEnd < own.length && own.at(-1 - sharedEnd) === other.at(-1 - sharedEnd)) sharedEnd++;
  const views = lines.map((line, index) =>
    own[index] === other[index] || index >= own.length - sharedEnd
      ? element("span", {}, line)
      : element(tag, { class: tag === "del" ? "good" : "bad" }, line),
  );
  return element("pre", {}, views);
}
