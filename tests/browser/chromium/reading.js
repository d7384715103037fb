// How the pages read: in light and dark, on a phone, in print, and to assistive technology.
import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { ROWS, faultsOfEveryPanel, layoutFaults } from "../layout.js";
import { largeCheck, largeRun, reviewCheck, sampleGrade, sampleRun, sampleTest, wideCheck, wideRun } from "../samples.js";
import { PHONE, look, press, texts, visit } from "./support.js";

const reports = { run: sampleRun(), check: reviewCheck(), grade: sampleGrade(), test: sampleTest() };

async function violations(page, options) {
  const audit = async (more) => {
    const sheets = document.adoptedStyleSheets.splice(0);
    const { violations, passes } = await window.axe.run({ preload: false, resultTypes: ["violations"], ...more });
    document.adoptedStyleSheets = sheets;
    return { violations, passed: passes.map(({ id }) => id) };
  };
  const found = await page.evaluate(audit, options);
  assert.ok(found.passed.includes("color-contrast"));
  return found.violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}

for (const [command, report] of Object.entries(reports)) {
  test(`the page of ${command} passes an accessibility audit in light and in dark`, () =>
    look(report, async (page) => {
      await page.evaluate(axe.source);
      assert.deepEqual(await violations(page, {}), []);
      await page.emulateMedia({ colorScheme: "dark" });
      assert.deepEqual(await violations(page, { runOnly: ["color-contrast", "link-in-text-block"] }), []);
      await page.emulateMedia({ colorScheme: "light" });
    }));

  test(`on the page of ${command}, Tab reaches every control, and nothing moves if motion is reduced`, () =>
    look(report, async (page) => {
      // A table and a grid are one stop each, and the slider stands for the strip of moves.
      const controls = page.locator(":is(button:enabled, input, select, textarea, summary):not(tbody *, .chip):visible");
      await controls.evaluateAll((all) => (window.unreached = new Set(all)));
      await page.evaluate(() => addEventListener("focusin", ({ target }) => window.unreached.delete(target)));
      const stops = (await controls.count()) + (await page.locator("[tabindex='0'], pre, .scroller").count());
      for (let stop = 0; stop < stops; stop++) await page.keyboard.press("Tab");
      assert.deepEqual(await page.evaluate(() => [...window.unreached].map((control) => control.outerHTML)), []);

      await page.locator(ROWS).first().click();
      assert.equal(await page.getByRole("button", { name: "Pause" }).count(), 0);
      const moving = await page.evaluate(() =>
        [...document.querySelectorAll("*")].filter((view) => {
          const { transitionDuration, animationName, scrollBehavior } = getComputedStyle(view);
          return transitionDuration !== "0s" || animationName !== "none" || scrollBehavior !== "auto";
        }),
      );
      assert.deepEqual(moving, []);
    }));
}

const hardToFit = { "wide run": wideRun(), "wide check": wideCheck(), "many columns": largeCheck(4, 30), "one solver": largeCheck(1, 13) };

for (const [name, report] of Object.entries({ ...reports, ...hardToFit })) {
  test(`at 360 px no text is clipped and nothing scrolls sideways in any view: ${name}`, () =>
    visit(
      report,
      async (page) => {
        assert.ok(await page.locator("#panel").isHidden());
        assert.deepEqual(await page.evaluate(layoutFaults), []);
        await page.locator(ROWS).first().tap();
        assert.ok(await page.locator(".board").first().isVisible());
        await press(page, "Close");
        assert.ok(await page.locator("#panel").isHidden());
        assert.deepEqual(await page.evaluate(faultsOfEveryPanel()), []);
      },
      PHONE,
    ));
}

test("two paths keep their titles, and their boards stay put, while they play", () =>
  visit(hardToFit["wide check"], async (page) => {
    for (const width of [1060, 360]) {
      await page.setViewportSize({ width, height: 800 });
      await page.getByTitle(/: illegal-move$/).click();
      const boxes = () => page.locator(".lane h3, .board, .transport").evaluateAll((all) => all.map((view) => view.getBoundingClientRect().toJSON()));
      const atStart = await boxes();
      await page.keyboard.press("End");
      assert.deepEqual(await texts(page, ".lane h3"), ["Answer", "Optimal path"]);
      assert.deepEqual(await boxes(), atStart);
      assert.deepEqual(await page.evaluate(`(${layoutFaults})(document.getElementById("panel"))`), []);
    }
  }));

test("print has every row and no controls, in dark ink whatever the screen's colours", () =>
  visit(
    largeRun(120),
    async (page) => {
      await page.evaluate(() => addEventListener("beforeprint", () => (window.printed = document.querySelectorAll("tbody tr").length)));
      await page.pdf();
      assert.equal(await page.evaluate(() => window.printed), 120);
      await page.emulateMedia({ media: "print" });
      assert.equal(await page.locator("input:visible, select:visible, .tool:visible").count(), 0);
      assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(255, 255, 255)");
    },
    { colorScheme: "dark" },
  ));

test("without scripts the page says what it is and what to do", () =>
  visit(
    reports.run,
    async (page) => {
      assert.deepEqual(await texts(page, "h1"), ["Week 3"]);
      assert.ok(await page.getByText("open it in a browser").isVisible());
    },
    { javaScriptEnabled: false },
  ));
