// Making elements. Text only ever enters the page as text nodes, so none of it can become markup.
"use strict";

/** Characters that draw nothing or reorder their neighbours, but for tabs and line ends. */
const UNSEEN = /(?![\t\n])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** Points have up to six decimals, and prices four. */
const NUMBERS = new Intl.NumberFormat("en", { maximumFractionDigits: 6 });

/** Orders text as people do: `p2` before `p10`. */
const compareText = new Intl.Collator("en", { numeric: true }).compare;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) made.setAttribute(name, String(value));
  }
  if (children.length > 0) fill(made, ...children);
  return made;
}

/**
 * Replaces an element's content.
 * @param {Element} parent
 * @param {...Child} children
 */
function fill(parent, ...children) {
  parent.replaceChildren();
  for (const child of children.flat()) {
    if (child) parent.append(typeof child === "string" ? spellOutUnseen(child) : child);
  }
}

/** @param {string} text */
function spellOutUnseen(text) {
  return text.replace(UNSEEN, (unseen) => `\\u{${unseen.charCodeAt(0).toString(16)}}`);
}

/**
 * @param {Attributes} attributes
 * @param {() => void} action
 * @param {...Child} children
 */
function button(attributes, action, ...children) {
  const made = element("button", { type: "button", ...attributes }, ...children);
  made.addEventListener("click", action);
  return made;
}

/**
 * An icon, drawn so that it does not depend on the reader's fonts.
 * @param {string} outline A path in a square of 24.
 */
function icon(outline) {
  const namespace = "http://www.w3.org/2000/svg";
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS(namespace, tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", outline);
  svg.append(path);
  return svg;
}

/**
 * A part of the template.
 * @param {string} id
 */
function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Sets an attribute, or removes it.
 * @param {Element} target
 * @param {string} name
 * @param {string | false} value
 */
function setAttribute(target, name, value) {
  if (value === false) target.removeAttribute(name);
  else target.setAttribute(name, value);
}

/** @param {KeyboardEvent} event */
function isPlainKey(event) {
  return !(event.altKey || event.ctrlKey || event.metaKey || event.defaultPrevented);
}

/** If the first click of a double click changes what is under the pointer, the second does nothing. */
function ignoreStraySecondClicks() {
  /** @type {Element | null} */
  let first = null;
  /** @param {MouseEvent} event */
  const guard = (event) => {
    const control = /** @type {Element} */ (event.target).closest("button, td, label, summary, select, dialog, body");
    if (event.detail <= 1) {
      if (event.type === "mousedown") first = control;
    } else if (control !== first) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener("mousedown", guard, true);
  addEventListener("click", guard, true);
}

/** @param {number} value */
function number(value) {
  return NUMBERS.format(value);
}

/** @param {number} cost */
function money(cost) {
  return `$${number(cost)}`;
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} many
 */
function counted(count, one, many = `${one}s`) {
  return `${number(count)} ${count === 1 ? one : many}`;
}
