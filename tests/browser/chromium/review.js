// Settling marks in the page, and what it shows to that end.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { layoutFaults } from "../layout.js";
import { HOSTILE, check, csv, lateCheck, reviewAnswers, reviewCheck, sampleTest } from "../samples.js";
import { press, texts, visit } from "./support.js";

const FIFTH = '=student5, "Five"';
const fields = (page, title, within = "#review") => page.locator(within).getByRole("group", { name: title }).getByRole("textbox");
const values = (page, title, within) => fields(page, title, within).evaluateAll((all) => all.map(({ value }) => value));
const markOf = (ran, name, id) => ran.json("verdicts.json").students.find(({ student }) => student === name).verdicts.find((mark) => mark.id === id);

async function saved(page, within = "#review") {
  const [download] = await Promise.all([page.waitForEvent("download"), page.locator(`${within} .action`).press("Enter")]);
  assert.equal(download.suggestedFilename(), "overrides.csv");
  return fs.readFileSync(await download.path(), "utf8");
}

test("answers that wait for review come first, a text stands beside its reading, and a shared mistake is listed once", () =>
  visit(reviewCheck(), async (page) => {
    assert.deepEqual((await texts(page, "h2")).slice(0, 3), ["Before you use these marks", "R2 answers wait for your review", "Verdicts"]);
    assert.deepEqual(await texts(page, "#review pre"), ["5.63529E+18\n", "5.63529E+18\n"]);
    assert.match(await page.locator(".review-item").first().textContent(), /Key: \$130 in 19 moves/);
    await page.getByTitle("student1, swapped: ").click();
    assert.match((await texts(page, ".tags"))[0], /Key: unsolvable$/);
    assert.deepEqual((await texts(page, "tbody th")).slice(0, 2).sort(), [FIFTH, "student4"]);
    await page.getByTitle("student1, mistaken: ").click();
    assert.match((await texts(page, ".reading"))[0], /^As writtenright right\nRead as.*blank.*Tiles moved: 7 8$/);
    await page.getByTitle("student1, sample: ").click();
    assert.deepEqual(await texts(page, ".reading pre"), ["5635287413528741256 = $130\n"]);
    assert.match((await texts(page, ".cause")).join("|"), /^1\. the moves were counted[^|]* 3 students 3 answers$/);
    await page.locator(".cause").click();
    assert.deepEqual(await texts(page, "tbody th, .cell"), ["student1", "$", "student2", "$", "student3", "$"]);
  }));

test("points and notes are typed by keyboard, outlast a reload, and are saved in a file that check takes", async () => {
  const ran = reviewCheck();
  const file = await visit(ran, async (page) => {
    await page.locator("#review").getByRole("button", { name: `${FIFTH} · sample` }).focus();
    for (const text of ["0,5", '@home: é, "so"']) {
      await page.keyboard.press("Tab");
      await page.keyboard.type(text);
    }
    await page.reload();
    assert.deepEqual(await values(page, `${FIFTH} · sample`), ["0,5", '@home: é, "so"']);
    assert.deepEqual(await texts(page, "#review h2, #review .save p"), ["R1 answer waits for your review", "1 change not saved yet."]);
    assert.equal(await page.locator(".cell.overridden").getAttribute("title"), `${FIFTH}, sample: review`);

    await page.getByTitle("student2, scripted: ").click();
    await page.locator("#panel summary").click();
    await fields(page, "student2 · total", "#panel").first().fill("1,000");
    assert.deepEqual(await texts(page, "#review .save p"), ["First correct the points of student2 · total."]);
    await fields(page, "student2 · total", "#panel").first().fill("4.");
    return saved(page);
  });
  assert.equal(file, `\ufeffstudent,id,points,note\r\n"'=student5, ""Five""","sample",0.5,"'@home: é, ""so"""\r\n"student2","",4,""\r\n`);

  const marked = ran.again({ "overrides.csv": file }, "--overrides", "overrides.csv");
  assert.equal(markOf(marked, FIFTH, "sample").points, 0.5);
  assert.equal(marked.json("verdicts.json").students.find(({ student }) => student === "student2").points, 4);
  const second = await visit(marked, async (page) => {
    assert.deepEqual(await texts(page, "#review h3, #review .save p"), ["student4 · sample", ""]);
    assert.ok((await texts(page, "td.total")).includes("4 / 6 (overridden, from 1)"));
    await page.getByTitle(`${FIFTH}, sample: `).click();
    assert.deepEqual(await values(page, `${FIFTH} · sample`, "#panel"), ["0.5", '@home: é, "so"']);
    assert.match((await texts(page, ".tags"))[0], /0\.5 of 1 pointoverridden/);
    for (const field of await fields(page, `${FIFTH} · sample`, "#panel").all()) await field.fill("");
    return saved(page);
  });
  assert.match(second, /"student2","",4,""/);
  assert.equal(markOf(ran.again({ "overrides.csv": second }, "--overrides", "overrides.csv"), FIFTH, "sample").pending, 1);
});

test("points entered for an answer that has changed since are shown, and not saved", async () => {
  const ran = reviewCheck();
  await visit(ran, (page) => fields(page, "student4 · sample").first().fill("1"));
  await visit(ran.again({ "answers.csv": reviewAnswers("56") }), async (page) => {
    assert.match((await texts(page, "#review .override p")).at(-1), /has changed since you entered 1,/);
    await fields(page, `${FIFTH} · sample`).first().fill("0");
    assert.doesNotMatch(await saved(page), /student4/);
  });
});

test("points that were saved do not undo a later override", async () => {
  const ran = reviewCheck();
  const file = await visit(ran, (page) => fields(page, "student4 · sample").first().fill("0.5").then(() => saved(page)));
  await visit(ran.again({ "overrides.csv": file.replace("0.5", "0.75") }, "--overrides", "overrides.csv"), async (page) => {
    await fields(page, `${FIFTH} · sample`).first().fill("0");
    assert.match(await saved(page), /"student4","sample",0\.75,/);
  });
});

test("a total shows what lateness cost, and an extension gives it back", async () => {
  const ran = lateCheck();
  const file = await visit(ran, async (page) => {
    assert.deepEqual(await texts(page, "td.total"), ["0.9 / 1 (late: 1 less 10%)", "1 / 1"]);
    await page.locator("#panel summary").click();
    await fields(page, "· total", "#panel").first().fill("Extension");
    return saved(page, "#panel");
  });
  const { students } = ran.again({ "overrides.csv": file }, "--overrides", "overrides.csv").json("verdicts.json");
  assert.deepEqual(students.map(({ points }) => points), [1, 1]);
});

test("an override whose answer has changed waits for review again", () => {
  const first = reviewCheck().again({ "overrides.csv": "student,id,points,note\nstudent4,sample,1,\n" }, "--overrides", "overrides.csv");
  return visit(first.again({ "answers.csv": reviewAnswers("56") }), async (page) => {
    assert.deepEqual(await values(page, "student4 · sample"), ["1", ""]);
    assert.match(await page.locator("#review").textContent(), /2 answers wait.*for an earlier answer/s);
  });
});

test("names and ids of any length and kind reach their own marks through the file", async () => {
  const [names, id] = [[...HOSTILE, "'+quoted", "\u200b-unseen", "Ünï 学生", "long".repeat(60)], `=${"i".repeat(250)}`];
  const ran = check("set.toml", `[[puzzle]]\nid = "${id}"\nstart = "1 2/_ 3"\n`, csv([["student", "answer"], ...names.map((name) => [name, "5"])]));
  const file = await visit(ran, async (page) => {
    await page.evaluate(() => {
      document.querySelectorAll(".cell").forEach((cell, index) => {
        cell.click();
        const points = document.querySelector("#panel .override input");
        points.value = `0.${index + 1}`;
        points.dispatchEvent(new Event("input", { bubbles: true }));
      });
    });
    return saved(page, "#panel");
  });
  assert.doesNotMatch(file, /(^|,)"\u200b?[=+\-@]/m);
  const { students } = ran.again({ "overrides.csv": file }, "--overrides", "overrides.csv").json("verdicts.json");
  assert.deepEqual(students.map(({ points }) => points), names.map((_, index) => (index + 1) / 10));
});

test("the page of test has its failures first and its totals, and sorts by time and by the ratio to the least cost, also on a phone", () =>
  visit(sampleTest(), async (page) => {
    await page.setViewportSize({ width: 360, height: 740 });
    assert.deepEqual(await texts(page, "tbody td:first-child"), ["3", "1", "2"]);
    assert.match((await texts(page, ".figures")).join(" "), /^CPU time: total[\d.]+ sworst[\d.]+ s Cost ratio: mean1\.667×worst3\.000×$/);
    await press(page, /^Wall time/);
    assert.equal((await texts(page, "tbody .name")).at(-1), "slow");
    for (let times = 0; times < 2; times++) await press(page, /^Cost ratio/);
    assert.deepEqual(await texts(page, "tbody td:last-child"), ["3.000×", "1.000×", "1.000×"]);
    assert.match((await texts(page, "tbody tr"))[0], /suboptimal[\d.]+ s[\d.]+ s[\d.]+ MiB/);
    assert.deepEqual(await page.evaluate(layoutFaults), []);
    await page.locator("tbody .name").first().click();
    assert.deepEqual(await texts(page, ".lane h3"), ["Answer", "Optimal path"]);
  }));
