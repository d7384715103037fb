import assert from "node:assert/strict";
import { test } from "node:test";
import { caretOffset } from "../layout.js";
import { GOAL, HOSTILE, check, csv, largeCheck, sampleCheck, sampleGrade } from "../samples.js";
import { look, press, seenBoard, texts, visit } from "./support.js";

const [sample, graded] = [sampleCheck(), sampleGrade()];

const rowNames = (page) => texts(page, "tbody th");
const cell = (page, student, id) => page.getByTitle(`${student}, ${id}: `);

test("the grid holds the verdicts of verdicts.json, and the totals", () =>
  look(sample, async (page) => {
    const { students } = sample.json("verdicts.json");
    const expected = students.flatMap(({ student, verdicts }) => verdicts.map(({ id, verdict }) => `${student}, ${id}: ${verdict}`));
    assert.deepEqual(await page.locator(".cell").evaluateAll((cells) => cells.map(({ title }) => title)), expected);
    assert.deepEqual((await texts(page, "td.total")).sort(), ["0 / 6", "5 / 6", "6 / 6"]);
  }));

test("every verdict in the schema has a sign of its own", async () => {
  const { default: schema } = await import("../../../schemas/verdicts.schema.json", { with: { type: "json" } });
  const verdicts = schema.$defs.verdict.properties.verdict.enum;
  await look(sample, async (page) => {
    assert.deepEqual(await page.evaluate("pageData.summary.counts.map(([name]) => name)"), verdicts);
    const signs = await page.evaluate("pageData.summary.counts.map(([name]) => LOOKS[name][0])");
    assert.equal(new Set(signs).size, verdicts.length);
  });
});

test("a game's cell shows the transcript's difference, and programs' output stays text", () =>
  look(graded, async (page) => {
    await cell(page, "miscounts", "short").click();
    assert.equal((await texts(page, "del"))[0], "Number of tiles out of position: 1");
    assert.deepEqual(await texts(page, "ins"), [HOSTILE[0]]);
    await cell(page, "unbuilt", "short").click();
    assert.ok((await page.locator("#panel").textContent()).includes(HOSTILE[0]));
    assert.equal(await page.locator("script").count(), 2);
  }));

test("only the lines that cost marks are marked, and with --strict their spaces show", async () => {
  await look(graded, async (page) => {
    await cell(page, "spaces", "short").click();
    assert.deepEqual(await texts(page, "ins"), ["Number of tiles out of position: 2"]);
  });
  await visit(sampleGrade("--strict"), async (page) => {
    await cell(page, "spaces", "short").click();
    assert.match(await page.locator("#panel .notice").innerText(), /printed "5 6 {2}7 8/);
    const dots = (line) => [...line.children].filter((space) => getComputedStyle(space, "::before").content === '"·"').length;
    assert.deepEqual([(await texts(page, "del"))[0], await page.locator("del").first().evaluate(dots)], ["5 6 7 8", 3]);
    assert.deepEqual([(await texts(page, "ins"))[0], await page.locator("ins").first().evaluate(dots)], ["5 6  7 8·", 4]);
  });
});

test("the summary has the spread of marks, and the entries most often failed", () =>
  visit(sample, async (page) => {
    assert.deepEqual(await texts(page, ".figures dd"), ["0%", "83%", "100%"]);
    assert.equal((await texts(page, ".ranking button"))[0], "sample 2 of 3");
    await page.locator(".ranking button").first().click();
    assert.deepEqual((await rowNames(page)).sort(), ["jumps", "stops"]);
    assert.equal(await page.locator(".cell").count(), 2);
  }));

test("an entry picked in the summary stays the only one until the reader types, and an exact name comes first", () => {
  const set = csv([["id", "start"], ["13", "1 2/_ 3"], ["3", "1 2/_ 3"]]);
  const answers = "student,id,answer\ns11,13,5\ns11,3,5\ns1,13,1\ns1,3,5\n";
  return visit(check("set.csv", set, answers), async (page) => {
    const columns = () => texts(page, "thead .level");
    await page.locator(".ranking button").first().click();
    await page.getByLabel("Order").selectOption("Highest first");
    await page.getByLabel("Show").selectOption("");
    assert.deepEqual(await columns(), ["3"]);
    await page.getByRole("searchbox", { name: "Entry" }).fill(" 3");
    assert.deepEqual(await columns(), ["3", "13"]);
    await page.getByLabel("Order").selectOption("Lowest first");
    await page.getByRole("searchbox", { name: "Student" }).fill("s1");
    assert.deepEqual(await rowNames(page), ["s1", "s11"]);
  });
});

test("choosing a cell plays the student's path up to the illegal move, and stops there", () =>
  visit(
    sample,
    async (page) => {
      await page.getByLabel("Speed").selectOption("16");
      await cell(page, "jumps", "sample").click();
      await page.getByRole("button", { name: "Play", exact: true }).waitFor();
      assert.equal((await texts(page, ".caption"))[0], "✕ Tile 7 cannot move: it is not beside the blank");
      assert.equal(await seenBoard(page), "7 4 1/8 _ 3/2 5 6");
      assert.deepEqual(await texts(page, ".tile.stuck b, .counter"), ["7", "4 / 19"]);
      assert.match((await texts(page, ".reading"))[0], /Tiles moved: 5 6 3Could not move: 7$/);
      await press(page, "To the end");
      assert.equal(await seenBoard(page, 1), GOAL);
      assert.deepEqual(await texts(page, ".running-cost"), ["$30", "$130"]);
    },
    { reducedMotion: "no-preference" },
  ));

test("the grid filters by student, entry and verdict, and sorts by marks", () =>
  visit(sample, async (page) => {
    await page.getByLabel("Order").selectOption("Lowest first");
    assert.deepEqual(await rowNames(page), ["stops", "jumps", "right"]);
    await page.getByLabel("Show").selectOption("illegal-move");
    assert.deepEqual(await texts(page, "tbody th, .cell"), ["jumps", "✕"]);
    await page.getByLabel("Show").selectOption("");
    await page.getByRole("searchbox", { name: "Student" }).fill("STOP");
    await page.getByRole("searchbox", { name: "Entry" }).fill("script");
    assert.deepEqual(await texts(page, "tbody th, .cell"), ["stops", "$"]);
  }));

test("the grid works by keyboard alone", () =>
  visit(sample, async (page) => {
    await page.getByLabel("Order").selectOption("Lowest first");
    await page.getByLabel("Order").focus();
    for (const key of ["Tab", "ArrowUp", "ArrowUp", "Home", "ArrowRight", "Enter", "ArrowRight"]) await page.keyboard.press(key);
    assert.deepEqual(await texts(page, "#panel-title, .counter"), ["stops · scripted", "1 / 2"]);
    for (const key of ["Escape", "ArrowDown", "Space"]) await page.keyboard.press(key);
    assert.deepEqual(await texts(page, "#panel-title"), ["jumps · scripted"]);
  }));

test("failures with no known cause are grouped where students fail in the very same way", () => {
  const answers = "student,answer\nsame1,7 = $1\nsame2,7 = $1\nalone,4 = $1\n";
  return visit(check("set.csv", "start\n123/456/_78\n", answers), async (page) => {
    assert.match((await texts(page, ".cause")).join("|"), /^1\. the same failure: after 1 move [^|]* 2 students 2 answers$/);
    await page.locator(".cause").click();
    assert.deepEqual(await rowNames(page), ["same1", "same2"]);
  });
});

test("a compiler's caret stays under its column, at any width", () =>
  visit(graded, async (page) => {
    for (const width of [1280, 360]) {
      await page.setViewportSize({ width, height: 800 });
      await cell(page, "long-line", "short").click();
      assert.deepEqual(await page.evaluate(caretOffset, "misspelt"), [0, 1]);
    }
  }));

test("hostile names and answers stay text", () => {
  const set = csv([["id", "start"], [HOSTILE[0], "123/456/7_8"]]);
  const answers = csv([["student", "id", "answer"], ...HOSTILE.map((text) => [text, HOSTILE[0], text])]);
  return visit(check("set.csv", set, answers), async (page) => {
    assert.deepEqual((await rowNames(page)).sort(), [...HOSTILE].sort());
    for (const name of HOSTILE) {
      await cell(page, name, HOSTILE[0]).click();
      assert.deepEqual(await texts(page, "#panel-title"), [`${name} · ${HOSTILE[0]}`]);
    }
    assert.equal(await page.locator("img, script").count(), 2);
  });
});

test("one solver's many entries run down the page", () =>
  visit(largeCheck(1, 60), async (page) => {
    await page.getByLabel("Show").selectOption("wrong-cost");
    assert.deepEqual((await rowNames(page)).slice(0, 2), ["p3", "p6"]);
    await cell(page, "student-1", "p6").click();
    assert.deepEqual(await texts(page, "#panel-title"), ["student-1 · p6"]);
  }));

test("300 students with 100 entries are all there, a page at a time, and all print", () =>
  visit(largeCheck(300, 100), async (page) => {
    assert.equal(await page.locator("#left-out").count(), 0);
    assert.equal(await page.locator(".cell").count(), 50 * 100);
    // In one go, so that the browser does not lay out all the cells.
    const cellsAfter = (events) => events.map((name) => dispatchEvent(new Event(name)) && document.querySelectorAll(".cell").length);
    assert.deepEqual(await page.evaluate(cellsAfter, ["beforeprint", "afterprint"]), [300 * 100, 50 * 100]);
    await page.getByPlaceholder("Student").fill("student-300");
    await cell(page, "student-300", "p100").click();
    assert.match(await page.locator("#panel .notice").textContent(), /306/);
  }));
