// Settling marks and fitting the screen, tried alike in each browser. So these use only the calls that
// Playwright and Puppeteer share.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { caretOffset } from "./layout.js";
import { puzzlebatch } from "./programs.js";
import { check, csv, largeRun, reviewCheck, run, sampleGrade, sampleRun } from "./samples.js";

const texts = (page, selector) => page.$$eval(selector, (all) => all.map(({ textContent }) => textContent));
const click = (page, selector) => page.$eval(selector, (view) => view.click());
const state = async (page) => (await texts(page, ".save p"))[0];
const FOURTH = '#review [aria-label^="student4"] input';
const FIFTH = '#review [aria-label^="=student5"] input';

function enter(page, selector, text) {
  return page.$eval(selector, (field, value) => Object.assign(field, { value }).dispatchEvent(new Event("input", { bubbles: true })), text);
}

/** The file that the button saves, if it saves one. */
function saved(page) {
  return page.evaluate(() => {
    let file;
    URL.createObjectURL = (blob) => (file = blob) && "";
    HTMLAnchorElement.prototype.click = () => {};
    document.querySelector(".action").click();
    return file?.text();
  });
}

function isInView(page, selector) {
  return page.$eval(selector, (view) => {
    const { left, right, top, bottom } = view.getBoundingClientRect();
    return [left + 2, right - 2].every((x) => view.contains(document.elementFromPoint(x, (top + bottom) / 2)));
  });
}

/** `newPage` opens a tab of a given size, which shares its storage with the others. */
export function testSettling(browser, newPage) {
  const scenario = (name, play) =>
    test(`in ${browser}, ${name}`, async () => {
      const pages = [];
      const open = async ({ report }, width = 1280, height = 900) => {
        pages.push(await newPage({ width, height }));
        await pages.at(-1).goto(pathToFileURL(report).href);
        return pages.at(-1);
      };
      await play(open).finally(() => Promise.all(pages.map((page) => page.close())));
    });

  scenario("one click settles a group, what is open comes first, and a doubtful path plays", async (open) => {
    const answers = Array.from({ length: 30 }, (_, at) => [`student${at}`, at < 20 ? "LL" : at < 25 ? "DULL" : "ask me"]);
    const ran = check("set.csv", "id,start,tile_costs\np1,123456_78,heavy\n", csv([["student", "answer"], ...answers]));
    const page = await open(ran);
    assert.deepEqual(await texts(page, ".group > p b"), ["25 answers: ", "5 answers: "]);
    assert.deepEqual((await texts(page, ".meter span"))[0], "of $15");
    await click(page, ".group-action");
    assert.deepEqual(await texts(page, ".group > p b"), ["5 answers: ", "25 answers: "]);
    await enter(page, '[aria-label="Points for all"]', "0.5");
    await enter(page, '[aria-label="Note for all"]', "See me.");
    await click(page, ".group-action:last-child");
    const { students } = ran.again({ "overrides.csv": await saved(page) }, "--overrides", "overrides.csv").json("verdicts.json");
    assert.deepEqual(students.map(({ points, pending }) => [points, pending]), answers.map((_, at) => [at < 20 ? 1 : at < 25 ? 0 : 0.5, 0]));
  });

  scenario("a saved mark that is emptied is not saved yet, and an older download undoes no newer decision", async (open) => {
    const ran = reviewCheck();
    const page = await open(ran);
    await enter(page, FOURTH, "0.5");
    const older = await saved(page);
    await enter(page, FOURTH, "");
    assert.equal(await state(page), "1 change not saved yet.");
    assert.match(await saved(page), /"student4","sample",auto,/);
    await enter(page, FOURTH, "1");
    await saved(page);
    ran.again({ "overrides.csv": older }, "--overrides", "overrides.csv");
    await page.reload();
    assert.match(await saved(page), /"student4","sample",1,/);
  });

  scenario("a tab with an older page says so, and saves nothing", async (open) => {
    const ran = reviewCheck();
    const first = await open(ran);
    await enter(first, FOURTH, "0.5");
    await open(ran.again({ "overrides.csv": await saved(first) }, "--overrides", "overrides.csv"));
    await enter(first, FIFTH, "1");
    for (let tries = 0; tries < 100 && !/out of date/.test(await state(first)); tries++) await sleep(50);
    assert.equal(await saved(first), undefined);
    await first.reload();
    assert.match(await saved(first), /"student4","sample",0\.5,.*"sample",1,/s);
  });

  scenario("another set with the same title starts with no overrides", async (open) => {
    const ran = check("set.csv", "start\n1234567_8\n", "student,answer\na,Unsolvable.\n");
    const page = await open(ran);
    await enter(page, "details .override input", "1");
    assert.match(await saved(page), /"a","",1,/);
    ran.again({ "set.csv": "start\n123456_78\n" });
    await page.reload();
    assert.equal(await saved(page), undefined);
  });

  scenario("decimal costs sort by value, and the keys then act on the focused row", async (open) => {
    const rows = ["9.38", "9.0204", "10"].map((price) => [`at-${price}`, "1 2/_ 3", `1 1 ${price}`, price, "right"]);
    const page = await open(run("set.csv", csv([["id", "start", "tile_costs", "expect", "script"], ...rows])));
    for (const title of ["Expected", "Script"]) {
      await page.$$eval("th button", (all, wanted) => all.find((it) => it.textContent === wanted).click(), title);
      assert.deepEqual(await texts(page, "tbody .name"), ["at-9.0204", "at-9.38", "at-10"]);
    }
    await page.bringToFront();
    await page.focus("tbody button");
    assert.deepEqual(await texts(page, "#panel-title"), ["at-9.0204"]);
  });

  scenario("a dear answer where the least cost is 0 has the worst ratio", async (open) => {
    const ran = puzzlebatch(["test", "set.csv", "--run", "sh -c 'echo 1 1 3; : {start}'", "--out", "out"], { "set.csv": "start,tile_costs\n1 2/_ 3,1 1 0\n" });
    assert.match(ran.stdout, /worst inf/);
    assert.match((await texts(await open(ran), ".figures")).at(-1), /worst∞$/);
  });

  scenario("two wide boards have prices that can be read", async (open) => {
    const cells = [...Array.from({ length: 98 }, (_, at) => at + 1), 0, 99];
    const page = await open(run("set.csv", csv([["start", "tile_costs", "script"], [cells.join(" "), "heavy", "right"]])), 1366, 650);
    assert.ok((await page.$eval(".tile small", (price) => parseFloat(getComputedStyle(price).fontSize))) >= 9);
    assert.ok(await isInView(page, ".tool.primary"));
  });

  for (const [width, height] of [[1366, 650], [1024, 768]]) {
    scenario(`at ${width}×${height} Play, the last column and a compiler's caret are in view`, async (open) => {
      const page = await open(sampleRun(), width, height);
      assert.ok(await page.$eval(".scroller", (view) => view.scrollWidth <= view.clientWidth));
      await click(page, "tbody tr:nth-child(2) button");
      assert.ok(await isInView(page, ".tool.primary"));
      const graded = await open(sampleGrade(), width, height);
      await click(graded, '[title^="long-line"]');
      assert.deepEqual(await graded.evaluate(caretOffset, "misspelt"), [0, 1]);
      assert.ok(await graded.$$eval("#panel pre", (all) => all.every((view) => view.scrollWidth <= view.clientWidth)));
    });
  }

  scenario("the next page of a list starts at its top on a phone", async (open) => {
    const page = await open(largeRun(120), 360, 740);
    await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    await click(page, '[aria-label="Next entries"]');
    assert.ok(await isInView(page, "tbody .name"));
  });
}
