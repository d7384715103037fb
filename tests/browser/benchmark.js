// How long large reports take to open, beside a small one. See docs/reports.md for how to run it.
import fs from "node:fs";
import { largeCheck, largeRun } from "./samples.js";
import { launch, visit } from "./support.js";

const [ROUNDS, MOVES] = [5, 24];
const reports = {
  "10 entries": largeRun(10, MOVES),
  "10,000 entries": largeRun(10_000, MOVES),
  "300 students x 100 entries": largeCheck(300, 100, MOVES),
};

/** Milliseconds from the start of navigation to the end of a frame that holds the report. */
const untilDrawn = (page) =>
  page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(() => resolve(performance.now())))));

const browser = await launch();
let smallest;
for (const [name, report] of Object.entries(reports)) {
  const times = [];
  while (times.length < ROUNDS) times.push(await visit(browser, report, untilDrawn));
  const median = times.sort((one, other) => one - other)[ROUNDS >> 1];
  smallest ??= median;
  const megabytes = fs.statSync(report.report).size / 1e6;
  console.log(`${name}: ${megabytes.toFixed(1)} MB, ${median.toFixed(0)} ms, ${(median / smallest).toFixed(1)}x the first`);
}
await browser.close();
