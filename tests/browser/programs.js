// Finds programs, and runs the binary in a scratch folder.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "puzzlebatch-browser-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));

/** Writes files to a new folder and runs the binary there. Exit code 1 only says that something was found. */
export function puzzlebatch(args, files = {}, cwd = fs.mkdtempSync(path.join(scratch, "run-"))) {
  assert.ok(process.env.PUZZLEBATCH, "set PUZZLEBATCH to the absolute path of the binary");
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(cwd, name)), { recursive: true });
    fs.writeFileSync(path.join(cwd, name), text);
  }
  const env = { ...process.env, PUZZLEBATCH_CACHE: path.join(scratch, "cache") };
  const limits = { maxBuffer: 2 ** 26, timeout: 300_000, killSignal: "SIGKILL" };
  const ran = spawnSync(process.env.PUZZLEBATCH, args, { cwd, env, encoding: "utf8", ...limits });
  assert.ok(ran.status === 0 || ran.status === 1, ran.error ?? ran.stderr);
  return {
    stdout: ran.stdout,
    /** Runs the same command in the same folder, with more files and flags. */
    again: (more, ...flags) => puzzlebatch([...args, ...flags], more, cwd),
    report: path.join(cwd, "out", "report.html"),
    json: (name) => JSON.parse(fs.readFileSync(path.join(cwd, "out", name), "utf8")),
  };
}

/** The program that an environment variable names, or else the first of some that is on the PATH. */
export function findProgram(variable, ...names) {
  const onPath = names.flatMap((name) => process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, name)));
  const found = process.env[variable] ?? onPath.find((file) => fs.existsSync(file));
  assert.ok(found, `install ${names[0]}, or set ${variable}`);
  return found;
}
