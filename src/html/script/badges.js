// Statuses and verdicts. Each has a sign of its own, so that colour never has to tell them apart.
"use strict";

/** @type {Record<string, [sign: string, tone: Tone]>} */
const LOOKS = {
  optimal: ["✓", "good"],
  unsolvable: ["∅", "calm"],
  bounded: ["≤", "warn"],
  invalid: ["!", "bad"],
  missed: ["≠", "bad"],

  correct: ["✓", "good"],
  suboptimal: [">", "warn"],
  "wrong-cost": ["$", "warn"],
  "illegal-move": ["✕", "bad"],
  "not-at-goal": ["≠", "bad"],
  "false-unsolvable": ["F", "bad"],
  "missed-unsolvable": ["U", "bad"],
  unreadable: ["?", "bad"],
  missing: ["–", "plain"],
  unproven: ["≤", "calm"],
  skipped: ["/", "plain"],
  "build-failed": ["B", "fatal"],
  timeout: ["T", "fatal"],
  crashed: ["!", "fatal"],
  "output-limit": ["O", "fatal"],
  "memory-limit": ["M", "fatal"],
  "wrong-transcript": ["Δ", "bad"],
  "wrong-wording": ["W", "warn"],
  review: ["R", "calm"],
  "wrong-format": ["¶", "warn"],
  "wrong-value": ["V", "bad"],
  inadmissible: ["↑", "bad"],
  inconsistent: ["~", "bad"],
  "too-weak": ["↓", "warn"],
  "wrong-search": ["S", "warn"],
};

/** @param {string} name A status or a verdict. */
function sign(name) {
  const [text, tone] = LOOKS[name];
  return element("span", { class: `sign ${tone}`, "aria-hidden": "true" }, text);
}

/**
 * @param {string} name A status or a verdict.
 * @param {string} label
 */
function badge(name, label = name) {
  return element("span", { class: "badge" }, sign(name), label);
}

/**
 * A message in a tinted box.
 * @param {Tone} tone
 * @param {...Child} children
 */
function notice(tone, ...children) {
  return element("div", { class: `notice ${tone}` }, ...children);
}
