// All the tests in Chromium, in one process, so that they share a browser and their samples. Each file also runs alone.
import "./chromium/results.js";
import "./chromium/marks.js";
import "./chromium/review.js";
import "./chromium/reading.js";
import "./chromium/handout.js";
import "./chromium/settling.js";
