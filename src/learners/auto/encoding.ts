import { defineTask, runOne, type Work } from '../../core/work';
import { log1p } from '../../numeric/portable';
import { sortedPresent } from '../../numeric/sort';
import { quantile, saturated } from '../../numeric/summary';
import { GAP, numberColumn, type NumberColumn } from '../../table/column';
import type { Frame, Variable } from '../../table/frame';
import { levelCounts } from '../../table/levels';

/** A level or a gap in fewer rows gets no column. */
const FEWEST_ROWS = 5;
const MOST_DUMMIES = 40;
/** A number's tails are drawn in beyond this many of its spreads from the median. */
const KNEE = 2;
const CELL_COST = 60;

/** A column made of one input: a dummy for a level or a gap, or the number in spreads from its median, and 0 for a gap. */
type Feature = { input: number } & ({ code: number } | { median: number; spread: number });

/** How inputs of any kind become complete numbers and dummies, for the learners that need those. */
export type Encoding = Feature[];

function featuresOf(variable: Variable, input: number, rowCount: number): Feature[] {
  if (variable.type === 'category') {
    const counts = [...levelCounts(variable)];
    const gaps = rowCount - counts.reduce((sum, count) => sum + count, 0);
    const all = [...counts.map((count, code) => ({ code, count })), { code: GAP, count: gaps }];
    const present = all.filter(({ count }) => count > 0).sort((a, b) => b.count - a.count);
    const common = present.filter(({ count }) => count >= FEWEST_ROWS).slice(0, MOST_DUMMIES);
    return (present.length > 2 ? common : present.slice(1)).map(({ code }) => ({ input, code }));
  }
  const sorted = sortedPresent(variable.values);
  const width = (tail: number) => quantile(sorted, 1 - tail) / 2 - quantile(sorted, tail) / 2;
  // For normal values the first is their standard deviation.
  const spread = width(0.16) || width(0.02) || width(0);
  const hasGaps = sorted.length > 0 && rowCount - sorted.length >= FEWEST_ROWS;
  return [
    ...(spread > 0 ? [{ input, median: quantile(sorted, 0.5), spread }] : []),
    ...(hasGaps ? [{ input, code: GAP }] : []),
  ];
}

const learnTask = defineTask('auto/learn-encoding', function* ({ inputs, rowCount }: Frame) {
  const encoding: Encoding = [];
  for (const [at, input] of inputs.entries()) {
    encoding.push(...featuresOf(input, at, rowCount));
    yield;
  }
  return encoding;
});

/** Linear near zero, and logarithmic in the tails. */
const tamed = (score: number) =>
  Math.abs(score) <= KNEE ? score : Math.sign(score) * (KNEE + log1p(saturated(Math.abs(score)) - KNEE));

function columnOf(name: string, variable: Variable, feature: Feature): Variable {
  if ('code' in feature) {
    const codes =
      variable.type === 'category'
        ? variable.codes.map((code) => Number(code === feature.code))
        : Int32Array.from(variable.values, (value) => Number(Number.isNaN(value)));
    return { type: 'category', name, codes, levels: ['no', 'yes'] };
  }
  const scores = (variable as NumberColumn).values.map((value) => (value - feature.median) / feature.spread || 0);
  return numberColumn(name, scores.map(tamed));
}

const encodeTask = defineTask('auto/encode', function* ({ frame, encoding }: { frame: Frame; encoding: Encoding }) {
  const inputs: Variable[] = [];
  for (const [at, feature] of encoding.entries()) {
    inputs.push(columnOf(`x${at}`, frame.inputs[feature.input], feature));
    yield;
  }
  return { rowCount: frame.rowCount, inputs, terms: inputs.map((_, at) => [at]), intercept: true };
});

export const learnEncoding = (frame: Frame, work: Work) =>
  runOne(work, learnTask, frame, frame.rowCount * frame.inputs.length * CELL_COST);

export const encode = (frame: Frame, encoding: Encoding, work: Work): Promise<Frame> =>
  runOne(work, encodeTask, { frame, encoding }, frame.rowCount * encoding.length * CELL_COST);
