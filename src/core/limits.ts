import { Problem } from './problem';
import { whole } from './words';

export const MEGABYTE = 2 ** 20;

/** Past these, work is refused. `docs/limits.md` states them all. */
export const LIMITS = {
  fileBytes: 2000 * MEGABYTE,
  /** Text that must be held whole, which is JSON and ARFF. A string cannot be much longer. */
  textBytes: 500 * MEGABYTE,
  /** How many times its own size a file may unpack to, once that is past `freelyUnpackedBytes`. */
  compression: 250,
  freelyUnpackedBytes: 100 * MEGABYTE,
  lineBytes: 32 * MEGABYTE,
  rows: 50_000_000,
  columns: 100_000,
  cells: 250_000_000,
  /** A sheet's cells are all held, the empty ones too. */
  workbookCells: 50_000_000,
  /** Its sheets, its styles, or a sheet's merged cells. */
  workbookItems: 2_000_000,
  levels: 16_000_000,
  /** In a nested column of one Parquet row group, which is held as objects. */
  nestedValues: 20_000_000,

  recipeBytes: 200 * MEGABYTE,
  jsonDepth: 32,
  steps: 1000,
  analyses: 1000,
  tables: 200,
  /** Those that one result rests on, each counted as often as it is reached. */
  attachments: 200,
  /** The joins and appends that one result rests on, counted in the same way. */
  tableReads: 1000,
  expressionDepth: 200,
  /** New values that are held together: dummies, a formula's computed inputs, or the arguments of `min`. */
  madeCells: 100_000_000,
  dummies: 5000,
  listedCells: 20_000_000,

  interactions: 10_000,
  coefficients: 3000,
  classes: 100,
  /** Rows times classes. */
  probabilities: 50_000_000,
  /** In one comparison, or one vote. */
  learners: 100,
  folds: 10_000,
  repeatedPredictions: 10_000_000,
  trials: 1000,
  /** Folds times trials times inner folds. */
  fits: 1_000_000,
  baggedBytes: 1.5e9,
  /** Each worker holds all of a boosted model to predict with it. */
  boostedBytes: 0.2e9,
  /** Classes times the square of the columns, in quadratic discriminant analysis. */
  covarianceCells: 20_000_000,
  networkCells: 200_000_000,
  explainedRows: 10_000,
  /** For each row of a predicted file, and for all of them. */
  reasonsPerRow: 20,
  reasons: 2_000_000,
  /** Where Shapley values are not exact. */
  sampledColumns: 500,
  sampledPredictions: 100_000_000,

  /** An input's levels times the target's, when inputs are ranked. */
  rankedCells: 2_000_000,
  correlatedColumns: 300,
  clusteredColumns: 500,
  clusteredCells: 50_000_000,
  matrixItems: 5000,
  /** In a graph of nearest neighbours, and those rows times the neighbours of each. */
  neighbourRows: 1_000_000,
  neighbourPairs: 20_000_000,
  /** Of a category in which anomalies are sought. */
  anomalyLevels: 200,
  /** Columns and levels, for the methods that make dummies of them. */
  anomalyWidth: 500,

  series: 100_000,
  /** From the earliest time of any series to the latest. */
  periods: 100_000,
  /** The values of all series and of their inputs. */
  seriesCells: 20_000_000,
  /** Series times periods ahead. */
  forecasts: 2_000_000,
  /** Each level of a category but its first counts as one. */
  forecastInputs: 50,
  /** The items of all baskets, or the words of all texts, with repeats. */
  basketEntries: 100_000_000,
  differentItems: 5_000_000,
  itemsets: 500_000,
  itemsetLength: 20,
  listedRules: 100_000,
  tabledRules: 1_000_000,
  wordGroups: 100,
};

/** `say` words the amount, as in "The recipe has 2,000 steps". */
export function checkLimit(amount: number, most: number, say: (amount: string) => string, wayOut: string): void {
  if (amount > most) throw new Problem(`${say(whole(amount))}, and the limit is ${whole(most)}. ${wayOut}.`);
}

/** `what` leads up to the size, as in "The file has". */
export function checkMegabytes(what: string, bytes: number, most: number, wayOut: string): void {
  if (bytes <= most) return;
  const megabytes = (size: number) => `${whole(Math.ceil(size / MEGABYTE))} MB`;
  throw new Problem(`${what} ${megabytes(bytes)}, and the limit is ${megabytes(most)}. ${wayOut}.`);
}

export const nestsPast = (value: unknown, depth: number): boolean =>
  typeof value === 'object' &&
  value !== null &&
  (depth === 0 || Object.values(value).some((item) => nestsPast(item, depth - 1)));
