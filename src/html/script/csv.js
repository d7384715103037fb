// The rows of an overrides file, as `--overrides` reads them.
"use strict";

const OVERRIDES_FILE = "overrides.csv";

/** What `needs_guard` in `files/csv.rs` takes for a formula. The reader undoes the guard by the same rule. */
const FORMULA = /^'*[\p{White_Space}\p{Cc}\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]*[=+\-@]/u;

/** Three digits after a comma may be thousands, so they are refused. */
const POINTS = /^(\d{1,9}(\.\d{0,6}|,\d{0,2})?|\.\d{1,6})$/;

/** In place of points: those that were judged, for a total no late penalty, and for an entry none out of none. */
const [AS_JUDGED, EXTENSION, DROP] = ["auto", "extension", "drop"];

/** @param {Override} row */
function isValidRow([, id, points]) {
  return points === "" || points === (id === "" ? EXTENSION : DROP) || POINTS.test(points);
}

/** @param {Override[]} rows */
function overridesCsv(rows) {
  /** @param {string} text */
  const cell = (text) => `"${FORMULA.test(text) ? "'" : ""}${text.replaceAll('"', '""')}"`;
  /** @param {string} points */
  const award = (points) => (POINTS.test(points) ? pointsValue(points) : points || AS_JUDGED);
  const hasAdjust = rows.some((row) => row[4]);
  const lines = rows.map(([student, id, points, note, adjust]) => [cell(student), cell(id), award(points), cell(note), ...(hasAdjust ? [adjust ?? ""] : [])]);
  return `\ufeffstudent,id,points,note${hasAdjust ? ",adjust" : ""}\r\n${lines.map((cells) => `${cells.join(",")}\r\n`).join("")}`;
}

/** @param {Override} row */
function keyOfRow([student, id]) {
  return JSON.stringify([student, id]);
}

/**
 * @param {Override} row
 * @param {Override} other
 */
function isSameOverride([, , points, note], other) {
  if (note.trim() !== other[3].trim()) return false;
  return points === other[2] || (POINTS.test(points) && other[2] !== "" && pointsValue(points) === Number(other[2]));
}

/** @param {string} points */
function pointsValue(points) {
  return Number(points.replace(",", "."));
}
