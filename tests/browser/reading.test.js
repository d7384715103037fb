// How the pages read: in light and dark, on a phone, in print, and to assistive technology.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import axe from "axe-core";
import { largeRun, sampleCheck, sampleGrade, sampleRun } from "./samples.js";
import { PHONE, launch, press, texts, visit } from "./support.js";

const browser = await launch();
after(() => browser.close());
const reports = { run: sampleRun(), check: sampleCheck(), grade: sampleGrade() };

async function violations(page) {
  await page.evaluate(axe.source);
  const found = await page.evaluate(() => window.axe.run({ preload: false }));
  return found.violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}

for (const [command, report] of Object.entries(reports)) {
  for (const colorScheme of ["light", "dark"]) {
    test(`the page of ${command} passes an accessibility audit in ${colorScheme}`, () =>
      visit(browser, report, async (page) => assert.deepEqual(await violations(page), []), { colorScheme }));
  }

  test(`the page of ${command} fits a phone, where the panel opens over it`, () =>
    visit(
      browser,
      report,
      async (page) => {
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
        assert.ok(await page.locator("#panel").isHidden());
        await page.locator(".entries td.name, .cell").first().tap();
        assert.ok(await page.locator(".board").first().isVisible());
        assert.ok(await page.locator("#panel").evaluate((panel) => panel.scrollWidth <= panel.clientWidth));
        await press(page, "Close");
        assert.ok(await page.locator("#panel").isHidden());
      },
      PHONE,
    ));
}

test("print has every row and no controls, in dark ink whatever the screen's colours", () =>
  visit(
    browser,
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
    browser,
    reports.run,
    async (page) => {
      assert.deepEqual(await texts(page, "h1"), ["Week 3"]);
      assert.ok(await page.getByText("open it in a browser").isVisible());
    },
    { javaScriptEnabled: false },
  ));
