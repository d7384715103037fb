// Looking things up in the data of a page of marks.
"use strict";

const LONGEST_NAME = 200;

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
  return data.summary.counts[data.rows[student][0][entry]][0];
}

/**
 * @param {MarksData} data
 * @param {Target} target
 * @returns {Detail | undefined} Nothing for a total, or if the page had no room for it.
 */
function detailOf(data, { student, entry }) {
  const place = entry === undefined ? null : data.rows[student][1][entry];
  if (place === null) return undefined;
  const [question, points, text, own, readAs, extras] = data.details[place];
  return { question, points, text, own: own ?? undefined, readAs: readAs ?? undefined, ...extras };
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
function isWaiting({ waiting }, { student, entry }) {
  return waiting.some((cell) => cell.student === student && cell.entry === entry);
}

/** @param {string} verdict */
function needsALook(verdict) {
  return verdict !== "correct" && verdict !== "skipped";
}

/** @param {Student} student */
function pointsText([, points, most, pending]) {
  return `${number(points)} / ${number(most)}${pending > 0 ? ` (+${number(pending)} pending)` : ""}`;
}

/**
 * The kinds of cell that a listing can be narrowed to. A cause is its place in `texts`.
 * @param {MarksData} data
 * @returns {Choice[]}
 */
function kindsOfCell({ summary, causes }) {
  /** @type {Choice[]} */
  const kinds = [["", "All verdicts"], ["wrong", "Not correct"]];
  for (const [verdict, count] of summary.counts) if (count > 0) kinds.push([verdict, verdict]);
  causes.forEach(({ text }, index) => kinds.push([`cause ${text}`, `Cause ${index + 1}`]));
  return kinds;
}

/**
 * @param {MarksData} data
 * @param {Cell} cell
 * @param {string} kind
 */
function isCellOfKind(data, cell, kind) {
  if (kind === "") return true;
  if (kind.startsWith("cause ")) return kind === `cause ${detailOf(data, cell)?.cause}`;
  const verdict = verdictOf(data, cell);
  return kind === "wrong" ? needsALook(verdict) : verdict === kind;
}
