import assert from "node:assert/strict";
import { test } from "node:test";
import { layoutFaults } from "../layout.js";
import { handout, setOf, walks, wideHandout } from "../samples.js";
import { PHONE, texts, visit } from "./support.js";

const pageCount = async (page, format) => (await page.pdf({ format })).toString("latin1").match(/\/Type\s*\/Page\b/g).length;

test("each student's four 15-puzzles take one page, on A4 and on Letter", () => {
  const sets = Object.fromEntries([1, 2, 3].map((student) => [`sets/student${student}.csv`, setOf(walks(4, 10 + student))]));
  return visit(handout("sets", sets), async (page) => {
    assert.deepEqual(await texts(page, ".student"), ["student1", "student2", "student3"]);
    assert.deepEqual([await pageCount(page, "A4"), await pageCount(page, "Letter")], [3, 3]);
  });
});

test("long ids, dear tiles and large boards fit, and decimals are exact", () =>
  visit(
    wideHandout(),
    async (page) => {
      assert.ok((await texts(page, "dd")).includes("1 1 1 1 1 0.1 0.2 12.0625"));
      assert.deepEqual(await page.evaluate(layoutFaults), []);
    },
    PHONE,
  ));

test("a 20x20 board has each number on one line, at a size that can be read", () => {
  const rows = Array.from({ length: 20 }, (_, row) => Array.from({ length: 20 }, (_, column) => 20 * row + column).join(" "));
  return visit(handout("set.csv", { "set.csv": `start,tile_costs\n${rows.join("/")},heavy\n` }), async (page) => {
    const sizes = await page.$$eval("td, td small", (cells) => cells.map((cell) => parseFloat(getComputedStyle(cell).fontSize)));
    assert.ok(Math.min(...sizes) >= 10);
    const lines = await page.$$eval("td:not(:empty)", (cells) =>
      cells.map((cell) => {
        const range = document.createRange();
        range.selectNodeContents(cell.firstChild);
        return range.getClientRects().length;
      }),
    );
    assert.equal(Math.max(...lines), 1);
    assert.deepEqual(await page.evaluate(layoutFaults), []);
  });
});
