// One program's entries as a table, with what each run used.
"use strict";

/** @param {number} time */
function seconds(time) {
  return `${time.toFixed(3)} s`;
}

/** @param {number} bytes */
function mebibytes(bytes) {
  return `${(bytes / 2 ** 20).toFixed(1)} MiB`;
}

/**
 * Only the least cost itself reads as 1, and any cost above a least of 0 is infinite.
 * @param {number} ratio
 */
function times(ratio) {
  if (ratio > Number.MAX_SAFE_INTEGER) return "∞";
  return `${(ratio > 1 ? Math.max(ratio, 1.001) : ratio).toFixed(3)}×`;
}

/** @param {MarksData} data */
function runsCard({ summary: { runs } }) {
  const { cpu, ratio } = runs;
  return card(
    "Runs",
    cpu && figures([["CPU time: total", seconds(cpu[0])], ["worst", seconds(cpu[1])]]),
    ratio && figures([["Cost ratio: mean", times(ratio[0])], ["worst", times(ratio[1])]]),
  );
}

/**
 * The table, to be used as the grid is.
 * @param {MarksData} data
 * @param {(cell: Cell, play: boolean) => void} chosen
 * @returns {{ mark: (cell: Cell) => void, showOnly: (kind: string, id?: string) => void }}
 */
function runsTable(data, chosen) {
  const table = new EntryTable(listedRuns(data), chosen);
  return {
    mark: (cell) => table.mark(table.listed.rows.find(({ entry }) => entry === cell.entry)),
    showOnly: (kind, id) => table.showOnly(kind, id),
  };
}

/**
 * @param {MarksData} data
 * @returns {Listed<Cell>}
 */
function listedRuns(data) {
  /**
   * @param {string} title
   * @param {(timing: Timing) => number | undefined} valueOf
   * @param {(value: number) => string} format
   * @returns {Column<Cell>}
   */
  const measure = (title, valueOf, format) => {
    /** @param {Cell} cell */
    const key = ({ entry }) => (data.timings[entry] ? valueOf(data.timings[entry]) : undefined);
    /** @param {number | undefined} value */
    const text = (value) => value !== undefined && format(value);
    return { title, style: "numeric", key, cell: (cell) => text(key(cell)) };
  };
  /** @param {Cell} cell */
  const idOf = ({ entry }) => data.ids[entry];
  const waiting = new Set(data.waiting.map(({ entry }) => entry));
  const cells = data.ids.map((_, entry) => ({ student: 0, entry }));
  return {
    rows: withFirst(withFirst(cells, (cell) => needsALook(verdictOf(data, cell))), ({ entry }) => waiting.has(entry)),
    columns: [
      { title: "#", style: "numeric muted minor", key: ({ entry }) => entry, cell: ({ entry }) => String(entry + 1) },
      { title: "Id", style: "name", key: idOf, cell: (cell) => rowName(shortened(idOf(cell))) },
      { title: "Verdict", style: "verdict", key: (cell) => verdictOf(data, cell), cell: (cell) => badge(verdictOf(data, cell)) },
      measure("CPU time", (timing) => timing[0] ?? undefined, seconds),
      measure("Wall time", (timing) => timing[1] ?? undefined, seconds),
      measure("Memory", (timing) => timing[2] ?? undefined, mebibytes),
      measure("Cost ratio", (timing) => timing[3] ?? undefined, times),
    ],
    style: "timed",
    kinds: kindsOfCell(data),
    isOfKind: (cell, kind) => isCellOfKind(data, cell, kind),
    searchLabel: "Id or verdict",
    idOf,
    searched: (cell) => ({ text: verdictOf(data, cell) }),
  };
}
