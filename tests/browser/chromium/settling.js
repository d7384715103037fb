import { testSettling } from "../settling.js";
import { newTab } from "./support.js";

testSettling("Chromium", newTab);
