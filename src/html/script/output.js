// Text in which columns and spaces matter: an answer, a compiler's message, a game's lines.
"use strict";

/** A line whose first mark points at the line above, after any margin that a compiler draws. */
const POINTER_LINE = /^[\s|~-]*\^/;
const SHORT_TEXT = 60;

/**
 * @param {string} title
 * @param {...Child} content
 */
function titled(title, ...content) {
  return element("div", { class: "titled" }, element("h3", {}, title), ...content);
}

/**
 * Text as it was written. The style sheet keeps a caret under its column.
 * @param {string} text
 */
function preformatted(text) {
  const lines = text.split(/\r?\n/);
  const views = [];
  for (let at = 0; at < lines.length; at++) {
    const line = element("span", {}, `${lines[at]}\n`);
    const isPointedAt = POINTER_LINE.test(lines[at + 1] ?? "");
    views.push(isPointedAt ? element("span", { class: "pointed" }, line, element("span", {}, `${lines[++at]}\n`)) : line);
  }
  // The keyboard must be able to scroll a long text, and need not stop at a short one.
  const mayScroll = lines.length > 1 || text.length > SHORT_TEXT;
  return element("pre", { class: "output", tabindex: mayScroll ? 0 : undefined }, views);
}

/** @param {Difference} difference */
function differenceView({ step, command, before, expected, printed, wrongExpected, wrongPrinted }) {
  const [wanted, got] = [expected, printed].map((text) => (text === "" ? [] : text.split("\n")));
  const moment = step === 0 ? "before the first command" : `after command ${number(step)}${command ? `, “${command}”` : ""}`;
  const views = [markedLines(wanted, wrongExpected, "del"), markedLines(got, wrongPrinted, "ins")];
  return element(
    "div",
    { class: "difference" },
    step > 0 && before && titled("The board before", element("pre", {}, element("span", {}, before))),
    titled(`Expected ${moment}`, views[0]),
    titled("Printed", views[1]),
    element("p", { class: "hints" }, "Only the marked lines cost marks. In them, each dot is a space."),
  );
}

/**
 * @param {string[]} lines
 * @param {number[]} wrong The places of those that cost marks.
 * @param {"del" | "ins"} tag
 */
function markedLines(lines, wrong, tag) {
  if (lines.length === 0) return element("p", { class: "muted" }, "Nothing.");
  const views = lines.map((line, index) => {
    if (!wrong.includes(index)) return element("span", {}, line);
    const parts = line.split(/([^\S\n])/).map((part, at) => (at % 2 === 0 ? part : spaceView(part)));
    return element(tag, { class: tag === "del" ? "good" : "bad" }, parts);
  });
  return element("pre", {}, views);
}

/** @param {string} space Any character that looks like one. Only a true space is drawn as a dot. */
function spaceView(space) {
  if (space === " ") return element("span", { class: "space" }, space);
  return space === "\t" ? "\\t" : `\\u{${space.charCodeAt(0).toString(16)}}`;
}
