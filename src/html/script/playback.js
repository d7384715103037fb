// Plays one or two lanes in step, under one set of controls.
"use strict";

const MILLISECONDS_A_MOVE = 320;
/** How many moves' time a refused step stays, so that its caption can be read. */
const MOVES_A_FAULT = 5;
const SPEEDS = [0.5, 1, 2, 4, 16];
const PLAY_ICON = "M8 5l11 7-11 7z";
const PAUSE_ICON = "M7 5h2v14H7zM15 5h2v14h-2z";

class Playback {
  /** Kept from one entry to the next. */
  static speed = 1;

  /**
   * @param {Puzzle} puzzle
   * @param {Track[]} tracks
   */
  constructor(puzzle, tracks) {
    this.lanes = tracks.map((track) => new Lane(puzzle, track, (position) => this.jump(position)));
    this.length = Math.max(...tracks.map((track) => track.steps.length));
    // Playing pauses where the first lane ends, since that is the moment that the reader came to see.
    this.pauseAt = tracks[0].pausesAtEnd ? tracks[0].steps.length : this.length;
    this.position = 0;
    /** @type {number | undefined} */
    this.timer = undefined;

    this.toggler = button({ class: "tool primary" }, () => this.toggle());
    this.scrubber = element("input", { type: "range", min: 0, max: this.length, "aria-label": "Step" });
    this.scrubber.addEventListener("input", () => this.jump(this.scrubber.valueAsNumber));
    this.counter = element("span", { class: "counter" });
    this.announcer = element("span", { class: "unseen", role: "status" });
    const lanes = element("div", { class: lanesStyle(puzzle) }, this.lanes.map((lane) => lane.root));
    this.root = element("div", { class: "playback" }, lanes, this.length > 0 && this.controls(), this.announcer);
    this.seek(0);
    this.pause();
  }

  controls() {
    /**
     * @param {string} label
     * @param {string} key
     * @param {string} outline
     */
    const tool = (label, key, outline) =>
      button({ class: "tool", "aria-label": label, title: label }, () => this.press(key), icon(outline));
    const speeds = menu("Speed", SPEEDS.map((speed) => [String(speed), `${speed}×`]), () => {
      Playback.speed = Number(speeds.value);
    });
    speeds.value = String(Playback.speed);
    return element(
      "div",
      { class: "transport" },
      element("div", { class: "scrubber" }, this.scrubber, this.counter),
      tool("To the start", "Home", "M7 6v12M17 6l-6 6 6 6"),
      tool("Step back", "ArrowLeft", "M15 6l-6 6 6 6"),
      this.toggler,
      tool("Step forward", "ArrowRight", "M9 6l6 6-6 6"),
      tool("To the end", "End", "M17 6v12M7 6l6 6-6 6"),
      speeds,
    );
  }

  /**
   * @param {string} key
   * @returns {boolean} Whether the key is one of the playback's.
   */
  press(key) {
    /** @type {Record<string, number | undefined>} */
    const targets = { Home: 0, ArrowLeft: this.position - 1, ArrowRight: this.position + 1, End: this.length };
    const target = targets[key];
    if (target !== undefined) this.jump(target);
    else if (key === " ") this.toggle();
    return target !== undefined || key === " ";
  }

  /** @param {number} position */
  seek(position) {
    this.position = Math.max(0, Math.min(position, this.length));
    this.root.style.setProperty("--slide", `${Math.min(200, (0.8 * MILLISECONDS_A_MOVE) / Playback.speed)}ms`);
    for (const lane of this.lanes) lane.seek(this.position);
    this.scrubber.valueAsNumber = this.position;
    fill(this.counter, `${number(this.position)} / ${number(this.length)}`);
  }

  /** @param {number} position */
  jump(position) {
    this.seek(position);
    this.pause();
  }

  toggle() {
    if (this.timer === undefined) this.play();
    else this.pause();
  }

  play() {
    if (this.length === 0) return;
    if (this.position === this.length) this.seek(0);
    const advance = () => {
      this.seek(this.position + 1);
      const moves = this.lanes.some((lane) => lane.hasFaultAt(this.position)) ? MOVES_A_FAULT : 1;
      if (this.position === this.length || this.position === this.pauseAt) this.pause();
      else this.timer = setTimeout(advance, (moves * MILLISECONDS_A_MOVE) / Playback.speed);
    };
    this.timer = setTimeout(advance, MILLISECONDS_A_MOVE);
    this.labelToggler("Pause", PAUSE_ICON);
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.labelToggler("Play", PLAY_ICON);
    fill(this.announcer, this.lanes.map((lane) => `${lane.caption.textContent}, ${lane.cost.textContent} so far. `));
  }

  /**
   * @param {string} label
   * @param {string} outline
   */
  labelToggler(label, outline) {
    this.toggler.title = label;
    this.toggler.setAttribute("aria-label", label);
    fill(this.toggler, icon(outline));
  }
}
