// The cards at the top of the page. Their figures cover the whole run, also what the page leaves out.
"use strict";

/**
 * @param {string} title
 * @param {...Child} children
 */
function card(title, ...children) {
  return element("section", { class: "card" }, element("h2", {}, title), ...children);
}

/**
 * Figures, each with a caption.
 * @param {[caption: string, figure: string][]} pairs
 */
function figures(pairs) {
  const items = pairs.map(([caption, figure]) =>
    element("div", {}, element("dt", {}, caption), element("dd", {}, figure)),
  );
  return element("dl", { class: "figures" }, items);
}

/**
 * A bar split by status or verdict, and a key whose items filter the listing.
 * @param {Count[]} counts
 * @param {(name: string) => void} filter
 */
function breakdown(counts, filter) {
  const slices = counts
    .filter(([, count]) => count > 0)
    .map(([name, count]) => element("span", { class: LOOKS[name][1], style: `flex-grow:${count}` }));
  const items = counts.map(([name, count, meaning]) =>
    button(
      { class: "row-button", "data-count": name, title: meaning, disabled: count === 0 ? "" : undefined },
      () => filter(name),
      badge(name),
      " ",
      element("b", {}, number(count)),
    ),
  );
  return [element("div", { class: "stack" }, slices), element("div", { class: "key" }, items)];
}

/**
 * A card with a histogram.
 * @param {string} title
 * @param {Spread} spread
 * @param {(value: number) => string} format
 * @param {Nouns} counts What the bars count.
 */
function spreadCard(title, spread, format, counts) {
  const tallest = Math.max(...spread.bins);
  const widestLabel = format(spread.from + spread.step * spread.bins.length);
  const labelEvery = Math.ceil((spread.bins.length * widestLabel.length) / 30);
  /** @type {string[]} */
  const descriptions = [];
  const bars = spread.bins.map((count, index) => {
    const from = spread.from + index * spread.step;
    const range = from + spread.step > spread.most ? "and up" : `to under ${format(from + spread.step)}`;
    const description = `${format(from)} ${range}: ${counted(count, ...counts)}`;
    descriptions.push(description);
    return element(
      "div",
      { class: "bin", title: description },
      element("span", { class: "bin-count" }, count > 0 && (count < 1e4 ? `${count}` : `${Math.round(count / 1e3)}k`)),
      element("span", { class: "bin-bar", style: `--share:${count / tallest}`, hidden: count > 0 ? undefined : "" }),
      element("span", { class: "bin-label" }, index % labelEvery === 0 && format(from)),
    );
  });
  const range = figures([
    ["lowest", format(spread.least)],
    ["median", format(spread.median)],
    ["highest", format(spread.most)],
  ]);
  return element(
    "section",
    { class: "card" },
    element("header", {}, element("h2", {}, title), range),
    element("div", { class: "histogram", role: "img", "aria-label": descriptions.join("; ") }, bars),
  );
}

/**
 * @param {string} title
 * @param {string} reason Why there is nothing to show.
 */
function emptyCard(title, reason) {
  return card(title, element("p", { class: "muted" }, reason));
}

/** @param {string | null} text What the page leaves out. */
function leftOutNotice(text) {
  return text && notice("warn", element("p", { id: "left-out" }, text));
}
