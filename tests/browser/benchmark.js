// How large reports are, and the CPU time that opening them takes. See docs/reference/reports.md for how to run it.
import fs from "node:fs";
import { pathToFileURL } from "node:url";
import { launch } from "./chromium/launch.js";
import { largeCheck, largeRun } from "./samples.js";

const [ROUNDS, MOVES] = [7, 24];
const reports = {
  "10 entries": largeRun(10, MOVES),
  "3 students x 10 entries": largeCheck(3, 10, MOVES),
  "10,000 entries": largeRun(10_000, MOVES),
  "300 students x 100 entries": largeCheck(300, 100, MOVES),
};

const browser = await launch();
const page = await browser.newPage({ offline: true });
const session = await browser.newBrowserCDPSession();

async function cpuSeconds() {
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

/** Of all the browser's processes, until the end of a frame that holds the report. */
async function secondsToOpen(url) {
  const before = await cpuSeconds();
  await page.goto(url);
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
  return (await cpuSeconds()) - before;
}

for (const [name, { report }] of Object.entries(reports)) {
  const times = [];
  while (times.length < ROUNDS) times.push(await secondsToOpen(`${pathToFileURL(report)}?${times.length}`));
  const median = times.sort((one, other) => one - other)[ROUNDS >> 1];
  console.log(`${name}: ${(fs.statSync(report).size / 1e3).toFixed(0)} kB, ${median.toFixed(2)} s`);
}
await browser.close();
