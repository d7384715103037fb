import assert from "node:assert/strict";
import { test } from "node:test";
import { GOAL, HOSTILE, START, boundedRun, csv, largeRun, run, sampleRun, wideRun } from "../samples.js";
import { look, press, seenBoard, texts, visit } from "./support.js";

const sample = sampleRun();

const ids = (page) => texts(page, "tbody .name");
const choose = (page, id) => page.locator("tbody").getByRole("button", { name: id, exact: true }).click();
const costs = (page) => texts(page, ".running-cost");

test("a chosen row shows the start, with each tile's price", () =>
  look(sample, async (page) => {
    await choose(page, "sample");
    assert.equal(await seenBoard(page), START);
    assert.deepEqual(await texts(page, ".tile"), ["1$2", "2$12", "3$7", "4$5", "5$4", "6$19", "7$3", "8$3"]);
  }));

test("with reduced motion nothing plays by itself and nothing slides", () =>
  look(sample, async (page) => {
    await choose(page, "sample");
    assert.equal(await page.getByRole("button", { name: "Play", exact: true }).count(), 1);
    assert.equal(await page.locator(".tile").first().evaluate((tile) => getComputedStyle(tile).transitionDuration), "0s");
  }));

test("buttons, the scrubber and the arrow keys all move through the path", () =>
  look(sample, async (page) => {
    const { path, tile_costs: prices } = sample.json("results.json").entries[0];
    const isAt = async (step) => {
      const spent = path.slice(0, step).reduce((sum, tile) => sum + prices[tile - 1], 0);
      assert.deepEqual(await texts(page, ".running-cost, .counter"), [`$${spent}`, `${step} / ${path.length}`]);
    };
    await choose(page, "sample");
    for (const key of ["ArrowLeft", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
    await isAt(2);
    await press(page, "Step forward");
    await isAt(3);
    await page.getByRole("slider").fill("11");
    await isAt(11);
    await page.getByRole("slider").press("ArrowRight");
    await isAt(12);
    await page.locator(".chip").nth(4).click();
    await isAt(5);
    await press(page, "To the start");
    assert.equal(await seenBoard(page), START);
  }));

test("a script plays beside the optimal path, with its invalid moves marked", () =>
  look(sample, async (page) => {
    await choose(page, "scripted");
    assert.deepEqual(await texts(page, ".lane h3"), ["Optimal path", "Script"]);
    assert.deepEqual(await texts(page, ".chip.fault"), ["✕ down", "✕ hey"]);
    await page.getByRole("slider").fill("2");
    assert.deepEqual(await texts(page, ".caption"), ["✓ At the goal", "✕ “down” would take the blank off the board, so nothing moves"]);
    assert.equal(await page.locator(".board.refused").getAttribute("data-wall"), "down");
    await page.getByRole("slider").fill("3");
    assert.deepEqual(await texts(page, ".caption.bad"), ["✕ “hey” is not a command, so nothing moves"]);
    assert.equal(await seenBoard(page, 1), "1 2 3/4 5 6/7 _ 8");
    await press(page, "To the end");
    assert.equal(await seenBoard(page, 1), GOAL);
    assert.deepEqual(await costs(page), ["$13", "$13"]);
  }));

test("entries with no path show why", () =>
  look(sample, async (page) => {
    await choose(page, "swapped");
    assert.deepEqual([await seenBoard(page, 0), await seenBoard(page, 1)], ["2 1 3/4 5 6/7 8 _", GOAL]);
    await choose(page, "damaged");
    assert.match(await page.locator("#panel").textContent(), /set\.toml:\d+: .*1 1 3\/4 5 6\/7 8 _/);
  }));

test("the summary leads with missed expectations, and counts each status", () =>
  visit(sample, async (page) => {
    const first = await page.locator("#summary > *").first().textContent();
    assert.match(first, /1 of 2 expectations missed.*mistaken expected \$9, found \$2/);
    assert.deepEqual(await texts(page, ".key b"), ["4", "1", "0", "1"]);
    assert.deepEqual(await texts(page, ".figures dd"), ["$1", "$7.5", "$130"]);
    assert.deepEqual(await texts(page, "#panel-title"), ["mistaken"]);
  }));

test("choosing a row plays it, and playback ends on the goal at the stated cost", () =>
  visit(
    sample,
    async (page) => {
      await page.getByLabel("Speed").selectOption("16");
      await choose(page, "sample");
      await page.getByText("✓ At the goal", { exact: true }).waitFor();
      assert.equal(await seenBoard(page), GOAL);
      assert.deepEqual(await costs(page), ["$130"]);
    },
    { reducedMotion: "no-preference" },
  ));

test("the table works by keyboard alone", () =>
  visit(sample, async (page) => {
    await page.getByLabel("Speed").selectOption("16");
    await page.getByRole("button", { name: "Note", exact: true }).focus();
    for (const key of ["Tab", "ArrowUp", "ArrowUp", "End"]) await page.keyboard.press(key);
    assert.deepEqual(await texts(page, "#panel-title, .running-cost"), ["sample", "$130"]);
    for (const key of ["ArrowDown", "Space"]) await page.keyboard.press(key);
    await page.getByText("4 / 4").waitFor();
  }));

test("the table filters by text, by status and from the summary", () =>
  visit(sample, async (page) => {
    for (const [text, expected] of [["elan", ["Élan"]], ["4x2", ["Élan"]], ["S optimal 3x3 ted", ["scripted", "mistaken"]], ["zz", []]]) {
      await page.getByRole("searchbox").fill(text);
      assert.deepEqual(await ids(page), expected);
    }
    assert.ok(await page.getByText("No entry matches.").isVisible());
    await page.locator("[data-count=unsolvable]").click();
    assert.deepEqual(await ids(page), ["swapped"]);
    await page.getByLabel("Show").selectOption("missed");
    assert.deepEqual(await ids(page), ["mistaken"]);
  }));

test("a filter puts the entry of exactly that id first, and takes no number for a size", () =>
  visit(run("set.csv", csv([["id", "start"], ...["1", "13", "3"].map((id) => [id, "123/456/7_8"])])), async (page) => {
    await page.getByRole("searchbox").fill("3");
    assert.deepEqual(await ids(page), ["3", "13"]);
  }));

test("a double click opens the row under the pointer, and the page stays where it is", () =>
  visit(largeRun(40), async (page) => {
    for (const width of [1280, 360]) {
      await page.setViewportSize({ width, height: 500 });
      const row = page.locator("tbody .name").nth(2);
      await row.evaluate((name, block) => name.scrollIntoView({ block }), width === 360 ? "start" : "end");
      const [before, { x, y }] = [await page.evaluate(() => scrollY), await row.boundingBox()];
      await page.mouse.dblclick(x + 20, y + 10, { delay: 30 });
      assert.deepEqual([await texts(page, "#panel-title"), await page.evaluate(() => scrollY)], [["p3"], before]);
      assert.ok((await page.locator(".board").boundingBox()).y < 250);
    }
  }));

test("decimal prices and their sums are exact", () =>
  visit(wideRun(), async (page) => {
    await choose(page, "decimals");
    assert.equal((await texts(page, ".tile small"))[7], "$12.0625");
    await page.getByRole("slider").fill("2");
    assert.deepEqual(await texts(page, ".meter"), ["$0.3 of $12.3625"]);
    assert.match(await page.locator("tr:has([aria-current])").textContent(), /\$12\.3625/);
    assert.equal((await texts(page, ".figures dd"))[0], "$12.3625");
  }));

test("the table sorts numbers as numbers, with empty cells last either way", () =>
  visit(sample, async (page) => {
    await press(page, /^Cost/);
    assert.deepEqual(await ids(page), ["Élan", "mistaken", "scripted", "sample", "swapped", "damaged"]);
    await press(page, /^Cost/);
    assert.deepEqual(await ids(page), ["sample", "scripted", "mistaken", "Élan", "swapped", "damaged"]);
  }));

test("a bounded path is never called optimal", () => {
  const bounded = boundedRun();
  const { cost } = bounded.json("results.json").entries.find((entry) => entry.status === "bounded");
  return visit(bounded, async (page) => {
    assert.deepEqual(await texts(page, ".lane h3"), ["Best path found"]);
    await press(page, "To the end");
    assert.deepEqual(await texts(page, ".running-cost, .caption"), [`$${cost.toLocaleString("en")}`, "✓ At the goal"]);
  });
});

test("hostile titles, ids, boards and commands stay text", () => {
  const entries = HOSTILE.map(
    (text) => `[[puzzle]]\nid = '${text}'\nstart = "123/456/7_8"\nscript = ['${HOSTILE[1]}']\nexpect = 5\n`,
  );
  const set = `title = '${HOSTILE.join("</title>")}'\n${entries.join("")}[[puzzle]]\nid = "bad"\nstart = '${HOSTILE[0]}'\n`;
  return visit(run("set.toml", set), async (page) => {
    assert.deepEqual(await texts(page, "h1"), [HOSTILE.join("</title>")]);
    assert.deepEqual(await ids(page), [...HOSTILE, "bad"]);
    for (const id of HOSTILE) {
      await choose(page, id);
      assert.deepEqual(await texts(page, "#panel-title, .chip.fault"), [id, `✕ ${HOSTILE[1]}`]);
    }
    await choose(page, "bad");
    assert.deepEqual(await texts(page, "#panel pre"), [HOSTILE[0]]);
    assert.equal(await page.locator("img, script").count(), 2);
  });
});

test("10,000 entries are all there, a page at a time", () =>
  visit(largeRun(10_000, 2), async (page) => {
    assert.equal(await page.locator("#left-out").count(), 0);
    assert.equal((await ids(page)).length, 50);
    await press(page, "Next entries");
    assert.equal((await ids(page))[0], "p51");
    await choose(page, "p51");
    await page.keyboard.press("ArrowUp");
    assert.deepEqual(await texts(page, "[aria-current]"), ["p50"]);
    await page.getByRole("searchbox").fill("p10000");
    assert.deepEqual(await ids(page), ["p10000"]);
  }));

test("past its size the page says what it left out, and keeps the problems", () => {
  const rows = Array.from({ length: 10_500 }, (_, index) => [`p${index + 1}`, "1 2/_ 3", index === 10_499 ? 7 : 1]);
  return visit(run("set.csv", csv([["id", "start", "expect"], ...rows])), async (page) => {
    assert.match(await page.locator("#left-out").textContent(), /10,000 of the 10,500 entries and leaves out 500/);
    assert.deepEqual(await texts(page, "#panel-title"), ["p10500"]);
    assert.equal((await texts(page, ".key b"))[0], "10,500");
  });
});
