// Runs the binary in a scratch folder, and opens what it wrote in Chromium.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "puzzlebatch-browser-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));

/** Writes files to a new folder and runs the binary there. Exit code 1 only says that something was found. */
export function puzzlebatch(args, files = {}, cwd = fs.mkdtempSync(path.join(scratch, "run-"))) {
  assert.ok(process.env.PUZZLEBATCH, "set PUZZLEBATCH to the absolute path of the binary");
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(cwd, name)), { recursive: true });
    fs.writeFileSync(path.join(cwd, name), text);
  }
  const env = { ...process.env, PUZZLEBATCH_CACHE: path.join(scratch, "cache") };
  const limits = { maxBuffer: 2 ** 26, timeout: 300_000, killSignal: "SIGKILL" };
  const ran = spawnSync(process.env.PUZZLEBATCH, args, { cwd, env, encoding: "utf8", ...limits });
  assert.ok(ran.status === 0 || ran.status === 1, ran.error ?? ran.stderr);
  return {
    stdout: ran.stdout,
    /** Runs the same command in the same folder, with more files and flags. */
    again: (more, ...flags) => puzzlebatch([...args, ...flags], more, cwd),
    report: path.join(cwd, "out", "report.html"),
    json: (name) => JSON.parse(fs.readFileSync(path.join(cwd, "out", name), "utf8")),
  };
}

/** The program that an environment variable names, or else the first of some that is on the PATH. */
export function findProgram(variable, ...names) {
  const onPath = names.flatMap((name) => process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, name)));
  const found = process.env[variable] ?? onPath.find((file) => fs.existsSync(file));
  assert.ok(found, `install ${names[0]}, or set ${variable}`);
  return found;
}

/** The shell is the same engine with no browser around it, and needs much less CPU time. */
export const launch = () =>
  chromium.launch({ executablePath: findProgram("CHROMIUM", "chromium-headless-shell", "chromium"), args: FLAGS });

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

const DESKTOP = { viewport: { width: 1280, height: 900 }, reducedMotion: "reduce", colorScheme: "light" };

/** Opening a tab takes longer than most tests, so there is one for each kind of device. */
const tabs = new Map();

async function tabFor(browser, device) {
  const key = JSON.stringify(device);
  if (!tabs.has(key)) {
    const [page, complaints] = [await browser.newPage({ ...device, offline: true }), []];
    page.setDefaultTimeout(60_000);
    page.on("console", (message) => complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(error.stack));
    page.on("request", (request) => request.isNavigationRequest() || complaints.push(`fetched ${request.url()}`));
    page.on("dialog", (dialog) => complaints.push(`alerted ${dialog.message()}`) && dialog.dismiss());
    tabs.set(key, { page, complaints });
  }
  return tabs.get(key);
}

/** A new address for each visit, or the browser would restore the last one's scrolling. */
let visits = 0;

/** Opens a report offline for `use`. Any console message, error, alert or other request fails the test. */
export async function visit(browser, { report }, use, settings = {}) {
  const { viewport, reducedMotion, colorScheme, ...device } = { ...DESKTOP, ...settings };
  const { page, complaints } = await tabFor(browser, device);
  complaints.length = 0;
  await page.setViewportSize(viewport);
  await page.emulateMedia({ media: null, reducedMotion, colorScheme });
  const url = `${pathToFileURL(report)}?${++visits}`;
  await page.goto(url);
  assert.deepEqual(complaints, []);
  const result = await use(page);
  assert.deepEqual([page.url(), ...complaints], [url]);
  return result;
}

/** A lane's board as the eye sees it, from where its tiles are drawn once they have stopped. */
export function seenBoard(page, lane = 0) {
  return page.locator(".board > div").nth(lane).evaluate(async (board) => {
    await Promise.all(board.getAnimations({ subtree: true }).map((animation) => animation.finished));
    const frame = board.getBoundingClientRect();
    const side = board.firstElementChild.getBoundingClientRect().width;
    const line = (length) => Array(Math.round(length / side)).fill("_");
    const rows = line(frame.height).map(() => line(frame.width));
    for (const tile of board.children) {
      const { x, y } = tile.getBoundingClientRect();
      rows[Math.round((y - frame.y) / side)][Math.round((x - frame.x) / side)] = tile.querySelector("b").textContent;
    }
    return rows.map((row) => row.join(" ")).join("/");
  });
}

export const texts = (page, selector) => page.locator(selector).allTextContents();
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
