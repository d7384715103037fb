// What the Rust code beside this folder puts in the page, and the types that the scripts share.

interface Puzzle {
  width: number;
  /** The tile in each cell, with 0 for the blank. */
  start: number[];
  goal: number[];
  /** The first is tile 1's. */
  prices: number[];
}

/** The cheapest path known. */
interface Best {
  cost: number;
  length: number;
  /** Absent if there are too many to play. */
  tiles?: number[];
  /** Absent if the path is proved optimal. */
  lowerBound?: number;
}

interface Spread {
  least: number;
  median: number;
  most: number;
  from: number;
  step: number;
  bins: number[];
}

type Count = [statusOrVerdict: string, count: number, meaning?: string];

// The page of `run`.

interface ResultsData {
  summary: {
    counts: Count[];
    expected: number;
    met: number;
    missed: number;
    costs: Spread | null;
    leftOut: string | null;
  };
  entries: Entry[];
}

interface Entry {
  position: number;
  id: string;
  status: string;
  puzzle?: Puzzle;
  written?: string;
  best?: Best;
  expect?: number | "unsolvable";
  missed?: true;
  script?: { outcome: string; cost: number; steps?: ScriptStep[] };
  note?: string;
}

type ScriptStep = [command: string, effect: number | "invalid-move" | "invalid-command" | "exit"];

// The page of `check` and `grade`.

interface MarksData {
  summary: {
    counts: Count[];
    marks: Spread | null;
    hardest: { column: number; failed: number; judged: number }[];
    leftOut: string | null;
  };
  students: Student[];
  ids: string[];
  /** For each student. Here and in `rows`, null stands for what there was no room for. */
  notes: (string | null)[];
  /** For each student, the cells' places in `summary.counts` and in `details`. */
  rows: [verdicts: number[], details: (number | null)[]][];
  details: Detail[];
  questions: { worth: number; extraCredit?: true; hidden?: true; puzzle?: Puzzle; best?: Best }[];
}

type Student = [name: string, points: number, most: number, pending: number];

interface Detail {
  question: number;
  points: number;
  text: string;
  path?: { tiles: number[] | null; stuck?: number };
  difference?: Difference;
  message?: string;
}

interface Difference {
  step: number;
  command: string | null;
  expected: string;
  printed: string;
}

// Between the scripts.

type Tone = "good" | "warn" | "bad" | "calm" | "fatal" | "plain";
type Nouns = [one: string, many: string];
type Attributes = Record<string, string | number | undefined>;
type OneChild = Node | string | false | null | undefined;
type Child = OneChild | OneChild[];

interface Step {
  label: string;
  /** The tile that slides, if any does. */
  tile?: number;
  fault?: string;
  /** A tile that was asked to slide, and could not. */
  stuck?: number;
}

interface Track {
  title: string;
  steps: Step[];
  pausesAtEnd?: boolean;
}

interface PanelContent {
  title: string;
  tags: Child;
  before: Child;
  puzzle?: Puzzle;
  tracks?: Track[];
  /** By default it does. */
  playsAtOnce?: boolean;
  after?: Child;
}

interface Column {
  title: string;
  style: string;
  key: (entry: Entry) => number | string | undefined;
  cell: (entry: Entry) => Child;
}

interface Cell {
  student: number;
  entry: number;
}

interface Lines {
  rows: number[];
  columns: number[];
}
