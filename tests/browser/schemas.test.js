import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import { boundedRun, sampleCheck, sampleGrade, sampleRun } from "./samples.js";
import { puzzlebatch } from "./programs.js";

const ajv = new Ajv({ allErrors: true, allowUnionTypes: true });
const schemaText = (name) => fs.readFileSync(new URL(`../../schemas/${name}.schema.json`, import.meta.url), "utf8");
for (const name of ["results", "verdicts"]) ajv.addSchema(JSON.parse(schemaText(name)), name);

const keysIn = (value) =>
  value && typeof value === "object"
    ? Object.entries(value).flatMap(([key, inner]) => [...(Array.isArray(value) ? [] : [key]), ...keysIn(inner)])
    : [];

/** The schemas allow new fields, so this also checks that they describe each field written today. */
function assertConforms(schema, document) {
  assert.ok(ajv.validate(schema, document), ajv.errorsText());
  const described = new Set(keysIn(JSON.parse(schemaText(schema.split("#")[0]))));
  assert.deepEqual(keysIn(document).filter((key) => !described.has(key)), []);
}

test("results.json fits its schema, with entries of every status", () => {
  const documents = [sampleRun(), boundedRun()].map((ran) => ran.json("results.json"));
  for (const document of documents) assertConforms("results", document);
  const statuses = new Set(documents.flatMap(({ entries }) => entries.map(({ status }) => status)));
  assert.deepEqual([...statuses].sort(), ["bounded", "invalid", "optimal", "unsolvable"]);
});

test("what solve --json prints fits its schema", () => {
  for (const board of ["7418362_5", "21345678_", "12345678_"]) {
    assertConforms("results#/$defs/solve", JSON.parse(puzzlebatch(["solve", board, "--json"]).stdout));
  }
});

test("verdicts.json fits its schema, from check and from grade", () => {
  for (const ran of [sampleCheck(), sampleGrade()]) assertConforms("verdicts", ran.json("verdicts.json"));
});

test("the schema refuses an optimal entry with no path, and another format version", () => {
  const document = sampleRun().json("results.json");
  assert.equal(ajv.validate("results", { ...document, format_version: 2 }), false);
  document.entries[0].path = null;
  assert.equal(ajv.validate("results", document), false);
});
