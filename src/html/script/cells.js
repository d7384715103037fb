// Looking things up in the data of a page of marks.
"use strict";

const LONGEST_NAME = 200;
const FIRST_VERDICT = "a".charCodeAt(0);

/** @param {string} name A student's name or an id, which the data holds whole. */
function shortened(name) {
  const characters = name.length > LONGEST_NAME ? [...name] : [];
  return characters.length > LONGEST_NAME ? `${characters.slice(0, LONGEST_NAME).join("")}…` : name;
}

/**
 * @param {MarksData} data
 * @param {Target} target
 */
function titleOf(data, { student, entry }) {
  return `${shortened(data.students[student][0])} · ${entry === undefined ? "total" : shortened(data.ids[entry])}`;
}

/**
 * @param {MarksData} data
 * @param {Cell} cell
 */
function verdictOf(data, { student, entry }) {
  return data.summary.counts[data.rows[student][0].charCodeAt(entry) - FIRST_VERDICT][0];
}

/**
 * @param {MarksData} data
 * @param {Target} target
 * @returns {Detail | undefined} Nothing for a total, or if the page had no room for it.
 */
function detailOf(data, { student, entry }) {
  const place = entry === undefined ? null : data.rows[student][1][entry];
  if (place === null) return undefined;
  const [question, points, text, own, readAs, path, extras] = data.details[place];
  return { question, points, text, own: own ?? undefined, readAs: readAs ?? undefined, path: path.length > 0 ? path : undefined, ...extras };
}

/**
 * @param {MarksData} data
 * @param {number | undefined} place
 */
function textAt(data, place) {
  return place === undefined ? "" : data.texts[place];
}

/**
 * @param {MarksData} data
 * @param {Target} target
 */
function waitingAt({ waiting }, { student, entry }) {
  return waiting.find((cell) => cell.student === student && cell.entry === entry);
}

/** @param {string} verdict */
function needsALook(verdict) {
  return verdict !== "correct" && verdict !== "skipped";
}

/** @param {Student} student */
function pointsText([, points, most, pending, adjustment]) {
  const remarks = [adjustment, pending > 0 && `+${number(pending)} pending`].filter(Boolean).join("; ");
  return `${number(points)} / ${number(most)}${remarks && ` (${remarks})`}`;
}

/**
 * What an answer is held against.
 * @param {Question} question
 */
function keyText({ best, trusted, unsolvable }) {
  if (unsolvable) return "Key: unsolvable";
  if (!best) return trusted !== undefined && `Key: ${money(trusted)}, on trust`;
  if (best.lowerBound !== undefined) return `Key: ${money(best.lowerBound)} to ${money(best.cost)}, not proved`;
  return `Key: ${money(best.cost)} in ${counted(best.length, "move")}`;
}

/**
 * The kinds of cell that a listing can be narrowed to. A cause is its place in `causes`.
 * @param {MarksData} data
 * @returns {Choice[]}
 */
function kindsOfCell({ summary, causes }) {
  /** @type {Choice[]} */
  const kinds = [["", "All verdicts"], ["wrong", "Not correct"]];
  for (const [verdict, count] of summary.counts) if (count > 0) kinds.push([verdict, verdict]);
  for (const index of causes.keys()) kinds.push([`cause ${index}`, `Cause ${index + 1}`]);
  return kinds;
}

/**
 * @param {MarksData} data
 * @param {Cell} cell
 * @param {string} kind
 */
function isCellOfKind(data, cell, kind) {
  if (kind === "") return true;
  if (kind.startsWith("cause ")) {
    const [{ text, isDetail }, detail] = [data.causes[Number(kind.split(" ")[1])], detailOf(data, cell)];
    return isDetail ? detail?.cause === undefined && detail?.text === data.texts[text] : detail?.cause === text;
  }
  const verdict = verdictOf(data, cell);
  return kind === "wrong" ? needsALook(verdict) : verdict === kind;
}
