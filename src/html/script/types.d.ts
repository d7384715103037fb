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
    /** How many failures have none of the `causes`. */
    unexplained: number;
    /** Of one program: its total and worst CPU time, and its mean and worst ratio to the least cost. */
    runs: { cpu: [number, number] | null; ratio: [number, number] | null };
    command: string;
    /** A checksum of the boards and prices. */
    puzzles: string;
    leftOut: string | null;
  };
  /** Names and ids are whole, since an overrides file must repeat them. */
  students: Student[];
  ids: string[];
  alerts: [student: string | null, text: string][];
  /** `text` is a place in `texts`: a known cause, or else a detail that several students share. */
  causes: { text: number; isDetail: boolean; students: number; answers: number }[];
  /** Those that the marks already hold, also for students and entries that are left out. */
  overrides: Override[];
  /** The cells with the verdict `review` and no points yet, or whose answer changed after an override. */
  waiting: (Doubt & Cell)[];
  /** For each entry, if there is one student and a program was run. */
  timings: (Timing | null)[];
  /** For each student. Here and in `rows`, null stands for what there was no room for. */
  notes: (string | null)[];
  /** For each student, the cells' places in `summary.counts`, as letters from `a`, and in `details`. */
  rows: [verdicts: string, details: (number | null)[]][];
  details: [question: number, points: number, text: string, own: number | null, readAs: number | null, path: number[], extras: Extras][];
  /** What details share. A path is null if it has too many moves to play. */
  texts: string[];
  paths: (number[] | null)[];
  questions: Question[];
}

interface Question {
  worth: number;
  extraCredit?: true;
  hidden?: true;
  puzzle?: Puzzle;
  best?: Best;
  /** The least cost, where it is taken on trust. */
  trusted?: number;
  unsolvable?: true;
}

/** `adjustment` says why the points are not the sum of the entries', or is empty. */
type Student = [name: string, points: number, most: number, pending: number, adjustment: string, parts: [name: string, points: number, most: number][]];

interface Detail extends Extras {
  question: number;
  points: number;
  text: string;
  /** Places in `texts`: the student's own, and how it was read. */
  own?: number;
  readAs?: number;
  /** The legal moves, as a place in `paths`, and then any tile that could not move next. */
  path?: number[];
}

interface Extras {
  /** Places in `texts`: the likely mistake, and how to run the program again. */
  cause?: number;
  repeat?: number;
  difference?: Difference;
  message?: string;
}

interface Difference {
  step: number;
  command: string | null;
  /** The board before the step, a row a line, if it is known. */
  before: string;
  expected: string;
  printed: string;
  /** The lines that cost marks, from 0. */
  wrongExpected: number[];
  wrongPrinted: number[];
}

type Timing = [cpuSeconds: number | null, wallSeconds: number | null, peakBytes: number | null, costRatio: number | null];

/** A row of an overrides file. An empty id stands for the student's total, and empty points for those judged. */
type Override = [student: string, id: string, points: string, note: string, adjust?: string];

// Between the scripts.

type Tone = "good" | "warn" | "bad" | "calm" | "fatal" | "plain";
type Nouns = [one: string, many: string];
type Choice = [value: string, text: string];
type SortKey = number | string | undefined;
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
  /** The direction in which the blank was asked to leave the board. */
  wall?: string;
}

interface Track {
  title: string;
  steps: Step[];
  pausesAtEnd?: boolean;
}

interface PanelContent {
  title: string;
  tags: OneChild[];
  before: Child;
  puzzle?: Puzzle;
  tracks?: Track[];
  /** By default it does. */
  playsAtOnce?: boolean;
  after?: Child;
}

interface Column<Row> {
  title: string;
  style: string;
  key: (entry: Row) => SortKey;
  cell: (entry: Row) => Child;
}

/** What a text filter matches besides a name. */
interface Searched {
  text?: string;
  size?: string;
}

/** What a table lists. */
interface Listed<Row> {
  rows: Row[];
  columns: Column<Row>[];
  style?: string;
  kinds: Choice[];
  isOfKind: (entry: Row, kind: string) => boolean;
  searchLabel: string;
  idOf: (entry: Row) => string;
  searched: (entry: Row) => Searched;
}

interface Cell {
  student: number;
  entry: number;
}

/** What an override is for: a cell or, with no entry, a student's total. */
interface Target {
  student: number;
  entry?: number;
}

/** `group` and `suggestion` are places in `texts`, and `points` are the suggested ones. */
interface Doubt extends Target {
  group?: number;
  suggestion?: number;
  points?: number;
}

/** An override that was entered in the page. */
interface Draft {
  row: Override;
  /** What the page showed of the mark at the time. */
  basis: string;
  isSaved: boolean;
  /** The puzzles that it was for. */
  about?: string;
  /** What older files and marks have held in its place. */
  earlier?: Override[];
}

interface Lines {
  rows: number[];
  columns: number[];
}
