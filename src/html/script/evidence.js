// What the panel shows for one student's work on one entry.
"use strict";

const MOVES_SPELLED_OUT = 200;

/**
 * @param {MarksData} data
 * @param {Overrides} overrides
 * @param {Cell} cell
 * @returns {PanelContent}
 */
function cellContent(data, overrides, cell) {
  const verdict = verdictOf(data, cell);
  const title = titleOf(data, cell);
  const notes = data.notes[cell.student] ?? "They are left out of this page: see verdicts.json.";
  const notesView = notes !== "" && titled("Notes on this student", preformatted(notes));
  // A solver's author has no marks to settle.
  const forms = data.summary.command !== "test" && panelForms(overrides, cell);
  const detail = detailOf(data, cell);
  if (!detail) {
    const before = [notice("warn", "This detail is left out of the page. verdicts.csv has it."), notesView, forms];
    return { title, tags: [badge(verdict)], before };
  }
  const { question, points, text, path, difference, message } = detail;
  const { worth, extraCredit, hidden, puzzle, best } = data.questions[question];
  const [cause, repeat] = [textAt(data, detail.cause), textAt(data, detail.repeat)];
  const tiles = path && data.paths[path[0]];
  const answer = path && tiles ? [answerTrack(tiles, path[1], verdict, puzzle)] : [];
  const bestAddsSomething = best && !difference && String(best.tiles) !== String(tiles);
  const isReview = verdict === "review";
  return {
    title,
    tags: [
      badge(verdict),
      `${number(points)} of ${counted(worth, "point")}`,
      overrides.appliedTo(cell)?.[2] && "overridden",
      waitingAt(data, cell) && "pending",
      extraCredit && "extra credit",
      hidden && "hidden from students",
      !difference && keyText(data.questions[question]),
    ],
    before: [
      text && notice(LOOKS[verdict][1], text),
      !text.includes(cause) && element("p", {}, element("b", {}, "Likely cause: "), cause),
      suggestionView(data, waitingAt(data, cell)),
      readingView(data, detail),
      path && !tiles && notice("warn", "The answer has too many moves to play here."),
      difference && differenceView(difference),
      message && titled("Message", preformatted(message)),
      !path && notesView,
      isReview && forms,
    ],
    puzzle,
    tracks: [...answer, ...(bestAddsSomething ? bestTracks(best) : [])],
    playsAtOnce: answer.length > 0,
    after: [!isReview && forms, path && notesView, repeat && titled("To run it again", preformatted(repeat))],
  };
}

/**
 * The student's own text, beside what was made of it.
 * @param {MarksData} data
 * @param {Detail} detail
 */
function readingView(data, { own, readAs, path }) {
  if (own === undefined) return undefined;
  const moves = (path && data.paths[path[0]]) ?? [];
  const spelled = `${moves.slice(0, MOVES_SPELLED_OUT).join(" ")}${moves.length > MOVES_SPELLED_OUT ? " …" : ""}`;
  const reading = [
    readAs !== undefined && element("p", {}, textAt(data, readAs)),
    moves.length > 0 && element("p", {}, element("span", { class: "muted" }, "Tiles moved: "), spelled),
    path?.[1] !== undefined && element("p", {}, element("span", { class: "muted" }, "Could not move: "), String(path[1])),
  ].filter(Boolean);
  // Some systems show no scroll bar, so the title tells that there is more.
  const lines = textAt(data, own).split("\n").length;
  const title = `${data.summary.command === "check" ? "As written" : "As printed"}${lines > 1 ? `, in ${number(lines)} lines` : ""}`;
  return element(
    "div",
    { class: "reading" },
    titled(title, preformatted(textAt(data, own))),
    reading.length > 0 && titled("Read as", reading),
  );
}

/**
 * The student's legal moves, and then the one that could not be made.
 * @param {number[]} tiles
 * @param {number | undefined} stuck
 * @param {string} verdict
 * @param {Puzzle | undefined} puzzle
 * @returns {Track}
 */
function answerTrack(tiles, stuck, verdict, puzzle) {
  const track = pathTrack("Answer", tiles);
  if (stuck !== undefined) {
    const exists = puzzle?.prices[stuck - 1] !== undefined;
    const fault = exists ? `Tile ${stuck} cannot move: it is not beside the blank` : `The board has no tile ${stuck}`;
    track.steps.push({ label: String(stuck), stuck, fault });
  } else if (verdict === "illegal-move") {
    track.steps.push({ label: "illegal", fault: "This move breaks the rules, so nothing moves" });
  }
  return { ...track, pausesAtEnd: verdict === "illegal-move" || verdict === "not-at-goal" };
}
