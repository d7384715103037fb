// Measurements that run inside a page, in any browser. So they use nothing from outside themselves.

export const ROWS = ".entries td.name, .cell";

/** Describes each text that is cut off or spills out of its box, and each thing that scrolls sideways. */
export function layoutFaults(root) {
  const faults = [];
  const name = (element) => `${element.localName}.${element.className}`;
  const screen = document.documentElement;
  if (screen.scrollWidth > screen.clientWidth) faults.push("the page scrolls sideways");
  for (const element of (root ?? document.body).querySelectorAll("*")) {
    if (!element.checkVisibility() || element.matches(".unseen, input, select")) continue;
    const { overflowX, overflowY } = getComputedStyle(element);
    if (overflowX !== "visible" && element.scrollWidth > element.clientWidth + 1) faults.push(`${name(element)} is too narrow`);
    if (overflowY === "hidden" && element.scrollHeight > element.clientHeight + 1) faults.push(`${name(element)} is too low`);
    for (const text of element.childNodes) {
      if (text.nodeType !== Node.TEXT_NODE || text.data.trim() === "") continue;
      const range = document.createRange();
      range.setStart(text, text.data.search(/\S/));
      range.setEnd(text, text.data.trimEnd().length);
      let box = element;
      while (getComputedStyle(box).display === "inline") box = box.parentElement;
      const [drawn, room] = [range.getBoundingClientRect(), box.getBoundingClientRect()];
      // A space at the end of a wrapped line may hang over the edge.
      const slack = box.closest("pre") ? 9 : 1;
      if (drawn.left < Math.max(room.left, 0) - 1 || drawn.right > Math.min(room.right, screen.clientWidth) + slack) {
        faults.push(`"${text.data.slice(0, 40)}" spills out of ${name(box)}`);
      }
    }
  }
  return [...new Set(faults)];
}

/** A script that opens each of the first rows or cells, steps through it, and gives the faults of all those views. */
export function faultsOfEveryPanel() {
  const measure = (faultsIn, rows) => {
    const [panel, faults] = [document.getElementById("panel"), []];
    for (const row of [...document.querySelectorAll(rows)].slice(0, 18)) {
      row.click();
      panel.querySelector("details")?.setAttribute("open", "");
      faults.push(...faultsIn(panel));
      for (const chip of panel.querySelectorAll(".chip.fault, .chip:last-child")) {
        chip.click();
        faults.push(...faultsIn(panel));
      }
      panel.close();
    }
    return [...new Set(faults)];
  };
  return `(${measure})(${layoutFaults}, "${ROWS}")`;
}

/** How far the first caret in the panel is from the start of a word: across in pixels, and down in lines. */
export function caretOffset(word) {
  const pointed = [...document.querySelectorAll("#panel .pointed")].find((lines) => lines.firstChild.textContent.includes(word));
  const [letter, caret] = [word, "^"].map((wanted, line) => {
    const text = pointed.children[line].firstChild;
    const range = document.createRange();
    range.setStart(text, text.data.indexOf(wanted));
    range.setEnd(text, text.data.indexOf(wanted) + 1);
    return [...range.getClientRects()].at(-1);
  });
  return [Math.abs(Math.round(caret.x - letter.x)), Math.round((caret.y - letter.y) / letter.height)];
}
