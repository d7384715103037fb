import { chromium } from "playwright-core";
import { findProgram } from "../programs.js";

const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** The shell is the same engine with no browser around it, and needs much less CPU time. */
export const launch = () =>
  chromium.launch({ executablePath: findProgram("CHROMIUM", "chromium-headless-shell", "chromium"), args: FLAGS });
