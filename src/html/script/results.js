// The page of `run`.
"use strict";

const MISSES_LISTED = 6;

/** @param {Entry["expect"]} expect */
function expectText(expect) {
  return typeof expect === "number" ? money(expect) : "unsolvable";
}

/** @param {string} expected */
function missedBadge(expected) {
  return [badge("missed", expected), element("span", { class: "minor" }, " missed")];
}

/** @type {Column<Entry>[]} */
const RESULT_COLUMNS = [
  { title: "#", style: "numeric muted minor", key: (entry) => entry.position, cell: (entry) => String(entry.position) },
  {
    title: "Id",
    style: "name",
    key: (entry) => entry.id,
    cell: (entry) => rowName(entry.id),
  },
  {
    title: "Size",
    style: "minor",
    key: (entry) => entry.puzzle?.start.length,
    cell: (entry) => entry.puzzle && sizeText(entry.puzzle),
  },
  { title: "Status", style: "", key: (entry) => entry.status, cell: (entry) => badge(entry.status) },
  { title: "Cost", style: "numeric", key: (entry) => entry.best?.cost, cell: ({ best }) => best && money(best.cost) },
  {
    title: "Moves",
    style: "numeric minor",
    key: (entry) => entry.best?.length,
    cell: ({ best }) => best && number(best.length),
  },
  {
    title: "Expected",
    style: "",
    key: ({ expect }) => (expect === "unsolvable" ? Infinity : expect),
    cell: ({ expect, missed }) =>
      expect !== undefined && (missed ? missedBadge(expectText(expect)) : expectText(expect)),
  },
  {
    title: "Script",
    style: "minor",
    key: ({ script }) => script?.cost,
    cell: ({ script }) => script && `${script.outcome}, ${money(script.cost)}`,
  },
  { title: "Note", style: "note muted minor", key: (entry) => entry.note, cell: (entry) => entry.note },
];

/**
 * @param {ResultsData} data
 * @returns {Listed<Entry>}
 */
function listedEntries({ summary, entries }) {
  /** @type {Choice[]} */
  const kinds = [["", "All entries"]];
  if (summary.missed > 0) kinds.push(["missed", "Missed expectations"]);
  for (const [status, count] of summary.counts) if (count > 0) kinds.push([status, status]);
  if (entries.some((entry) => entry.script)) kinds.push(["script", "With a script"]);
  return {
    rows: entries,
    columns: RESULT_COLUMNS,
    kinds,
    isOfKind: (entry, kind) => Boolean(kind === "missed" || kind === "script" ? entry[kind] : entry.status === kind),
    searchLabel: "Id, size or note",
    idOf: (entry) => entry.id,
    searched: ({ status, note, puzzle }) => ({ text: `${status} ${note ?? ""}`, size: puzzle && sizeText(puzzle) }),
  };
}

/** @param {ResultsData} data */
function showResults(data) {
  const panel = new Panel();
  const table = new EntryTable(listedEntries(data), (entry, play) => {
    panel.show(entryContent(entry));
    if (play) panel.present(false);
  });
  const costs = data.summary.costs
    ? spreadCard("Costs", data.summary.costs, money, ENTRIES)
    : emptyCard("Costs", "No entry has a path.");
  fill(
    part("summary"),
    expectationsNotice(data, table, (entry) => {
      table.turnTo(entry);
      panel.show(entryContent(entry));
      panel.present(true);
    }),
    leftOutNotice(data.summary.leftOut),
    element(
      "div",
      { class: "cards" },
      card("Status", breakdown(data.summary.counts, (status) => table.showOnly(status))),
      costs,
    ),
  );
  const first = data.entries.find((entry) => entry.missed) ?? data.entries.find((entry) => entry.best) ?? data.entries[0];
  if (first) {
    table.mark(first);
    panel.show(entryContent(first));
  }
}

/**
 * @param {ResultsData} data
 * @param {EntryTable<Entry>} table
 * @param {(entry: Entry) => void} open
 */
function expectationsNotice({ summary: { expected, missed, met }, entries }, table, open) {
  const total = counted(expected, "expectation");
  if (missed === 0) {
    const allMet = met === expected;
    return expected > 0 && notice(allMet ? "good" : "warn", badge(allMet ? "optimal" : "bounded", `${number(met)} of ${total} met`));
  }
  const items = entries
    .filter((entry) => entry.missed)
    .slice(0, MISSES_LISTED)
    .map((entry) =>
      button({ class: "miss" }, () => open(entry), element("b", {}, entry.id), " ", element("span", {}, missText(entry))),
    );
  const more = missed > items.length && button({ class: "miss" }, () => table.showOnly("missed"), `List all ${number(missed)}`);
  const heading = element("h2", {}, badge("missed", `${number(missed)} of ${total} missed`));
  return notice("bad", element("div", { class: "misses" }, heading, items, more));
}

/** @param {Entry} entry */
function missText({ expect, best, status }) {
  return `expected ${expectText(expect)}, found ${best ? money(best.cost) : status}`;
}

/**
 * @param {ScriptStep[]} steps
 * @returns {Track}
 */
function scriptTrack(steps) {
  return {
    title: "Script",
    steps: steps.map(([label, effect]) => {
      if (typeof effect === "number") return { label, tile: effect };
      if (effect === "exit") return { label };
      if (effect === "invalid-command") return { label, fault: `“${label}” is not a command, so nothing moves` };
      return { label, wall: label, fault: `“${label}” would take the blank off the board, so nothing moves` };
    }),
  };
}

/**
 * @param {Entry} entry
 * @returns {PanelContent}
 */
function entryContent(entry) {
  const { puzzle, best, script, note, status } = entry;
  const tags = [
    puzzle && sizeText(puzzle),
    best && `${money(best.cost)} in ${counted(best.length, "move")}`,
    best?.lowerBound !== undefined && `none costs less than ${money(best.lowerBound)}`,
    script && `script ${script.outcome}`,
  ];
  const tooLong = (best && !best.tiles) || (script && !script.steps);
  return {
    title: entry.id,
    tags: [badge(status), ...tags],
    before: [
      note && (entry.missed ? notice("bad", badge("missed", note)) : notice(status === "invalid" ? "bad" : "plain", note)),
      status === "unsolvable" && notice("calm", "No sequence of moves takes this start to this goal."),
      tooLong && notice("warn", "Some moves are too many to play here. The other files of the run have them all."),
      entry.written && element("pre", {}, entry.written),
    ],
    puzzle,
    tracks: [...(best ? bestTracks(best) : []), ...(script?.steps ? [scriptTrack(script.steps)] : [])],
  };
}
