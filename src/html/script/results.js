// The page of `run`.
"use strict";

const MISSES_LISTED = 6;

/** @param {ResultsData} data */
function showResults(data) {
  const panel = new Panel();
  const table = new EntryTable(data, (entry, play) => {
    panel.show(entryContent(entry));
    if (play) panel.present(false);
  });
  const costs = data.summary.costs
    ? spreadCard("Costs", data.summary.costs, money, ENTRIES)
    : emptyCard("Costs", "No entry has a path.");
  fill(
    part("summary"),
    expectationsNotice(data, table),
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
 * @param {EntryTable} table
 */
function expectationsNotice({ summary: { expected, missed, met }, entries }, table) {
  const total = counted(expected, "expectation");
  if (missed === 0) {
    const allMet = met === expected;
    return expected > 0 && notice(allMet ? "good" : "warn", badge(allMet ? "optimal" : "bounded", `${number(met)} of ${total} met`));
  }
  const items = entries
    .filter((entry) => entry.missed)
    .slice(0, MISSES_LISTED)
    .map((entry) =>
      button({ class: "miss" }, () => table.choose(entry, true), element("b", {}, entry.id), " ", element("span", {}, missText(entry))),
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
 * @param {Best} best
 * @returns {Track[]} Nothing if the path is left out.
 */
function bestTracks({ tiles, lowerBound }) {
  return tiles ? [pathTrack(lowerBound === undefined ? "Optimal path" : "Best path found", tiles)] : [];
}

/**
 * @param {ScriptStep[]} steps
 * @returns {Track}
 */
function scriptTrack(steps) {
  const faults = { "invalid-move": "Invalid move", "invalid-command": "Invalid command" };
  return {
    title: "Script",
    steps: steps.map(([label, effect]) => {
      if (typeof effect === "number") return { label, tile: effect };
      return { label, fault: effect === "exit" ? undefined : `${faults[effect]}: ${label}` };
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
    tags: [badge(status), ...tags.map((tag) => tag && element("span", {}, tag))],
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
