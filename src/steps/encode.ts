import * as z from 'zod';
import { checkLimit, LIMITS } from '../core/limits';
import { columnsOption } from '../core/options';
import { counted } from '../core/words';
import { byGroup } from '../numeric/groups';
import { indicesWhere, placesIn, takeCodes, takeNumbers } from '../numeric/indices';
import { sumOf } from '../numeric/vectors';
import { GAP, isGap, numberColumn, type CategoryColumn } from '../table/column';
import { SCALES } from '../table/expression/scales';
import { asCategory, withLevels } from '../table/levels';
import { columnNamed, columnsNamed, rowCountOf, withColumns, type Table } from '../table/table';
import { dummyName, sourcesOf } from './dummies';
import type { EncodedTarget } from './plan';
import { named, requireNewNames } from './shared';
import { defineStep } from './step';

// Among a recipe's steps it only marks its columns, since there is no target yet. A model adds it again after all the
// others, once for each marked input and with `encodes`: see `validation/encoding.ts`.

const FOLDS = 5;
/** Its multiples spread over the folds evenly and without a period, which the rows might share. */
const GOLDEN_RATIO = 0.618_033_988_749_894_9;

/** One column that takes the place of the category. */
interface Encoded {
  name: string;
  /** For each of the `levels`, then for a gap, and last for any other level, which gets the overall mean. */
  means: Float64Array;
  /** For each of the `rowNumbers`, its level's mean without the row's own fold. */
  outOfFold: Float64Array;
}

export interface Encoding {
  levels: readonly string[];
  /** The rows that it learned from. */
  rowNumbers: Int32Array;
  outputs: Encoded[];
}

/** The series to average, with NaN for a gap: the target as it is fitted, or whether it is a class. Of two, the last. */
function seriesOf(training: Table, name: string, { target, classes, scale }: EncodedTarget) {
  if (!classes) {
    const { values } = columnNamed(training, target, 'number');
    const scaled = scale && values.map((value) => (SCALES[scale].allows(value) ? SCALES[scale].apply(value) : NaN));
    return [{ name, values: scaled ?? values }];
  }
  const { codes } = withLevels(asCategory(columnNamed(training, target)), classes);
  const flags = (code: number) => Float64Array.from(codes, (own) => (own === GAP ? NaN : Number(own === code)));
  return classes.length > 2
    ? classes.map((level, code) => ({ name: dummyName(name, level), values: flags(code) }))
    : [{ name, values: flags(1) }];
}

/** Deals the rows to folds level by level, in order of first appearance, so that each level is spread over them all. */
function foldsOf(groups: Int32Array, groupCount: number): Int32Array {
  const { items, starts } = byGroup(groups, groupCount);
  const folds = new Int32Array(groups.length);
  let dealt = 0;
  groups.forEach((group, row) => {
    if (items[starts[group]] !== row) return;
    for (let at = starts[group]; at < starts[group + 1]; at++)
      folds[items[at]] = FOLDS * ((dealt++ * GOLDEN_RATIO) % 1);
  });
  return folds;
}

/** Each group's mean without a fold, as if it had `smoothing` more rows at the overall mean (Micci-Barreca, 2001). */
function smoothedMeans(
  values: Float64Array,
  { groups, groupCount, folds }: { groups: Int32Array; groupCount: number; folds: Int32Array },
  without: number,
  smoothing: number,
) {
  const [sums, counts] = [new Float64Array(groupCount), new Float64Array(groupCount)];
  for (let row = 0; row < values.length; row++) {
    if (folds[row] === without) continue;
    sums[groups[row]] += values[row];
    counts[groups[row]]++;
  }
  const overall = sumOf(sums) / sumOf(counts);
  return sums.map((sum, group) =>
    counts[group] ? (sum + smoothing * overall) / (counts[group] + smoothing) : overall,
  );
}

function learnEncoding(training: Table, name: string, encodes: EncodedTarget, smoothing: number): Encoding {
  const { codes, levels } = asCategory(columnNamed(training, name));
  const series = seriesOf(training, name, encodes);
  const known = indicesWhere(codes.length, (row) => !Number.isNaN(series[0].values[row]));
  const groups = takeCodes(codes, known).map((code) => (code === GAP ? levels.length : code));
  const groupCount = levels.length + 2;
  const dealt = { groups, groupCount, folds: foldsOf(groups, groupCount) };
  const outputs = series.map((each) => {
    const values = takeNumbers(each.values, known);
    const byFold = Array.from({ length: FOLDS }, (_, fold) => smoothedMeans(values, dealt, fold, smoothing));
    const outOfFold = values.map((_, row) => byFold[dealt.folds[row]][groups[row]]);
    return { name: each.name, means: smoothedMeans(values, dealt, -1, smoothing), outOfFold };
  });
  return { levels, rowNumbers: takeCodes(training.rowNumbers, known), outputs };
}

function withEncoding(table: Table, name: string, { levels, rowNumbers, outputs }: Encoding): Table {
  const source = columnNamed(table, name);
  const isSplit = outputs.length > 1;
  if (isSplit)
    requireNewNames(
      table,
      outputs.map((output) => output.name),
    );
  const { codes } = withLevels(asCategory(source), levels);
  const groups = codes.map((code, row) => (code === GAP ? levels.length + Number(!isGap(source, row)) : code));
  const places = placesIn(rowNumbers, table.rowNumbers);
  const made = outputs.map(({ name: own, means, outOfFold }) => ({
    ...numberColumn(
      own,
      Float64Array.from(places, (place, row) => (place < 0 ? means[groups[row]] : outOfFold[place])),
    ),
    ...(isSplit && { partOf: name }),
  }));
  return { ...table, columns: table.columns.flatMap((column) => (column === source ? made : column)) };
}

export const encode = defineStep({
  options: z
    .strictObject({
      kind: z.literal('encode'),
      columns: columnsOption('Columns', ['category', 'number'], {
        description: 'Each model replaces their levels by means of its own target. Elsewhere they stay categories.',
      }),
      smoothing: z.number().min(0).max(1e6).default(10).meta({
        title: 'Smoothing',
        description: 'A level with this many rows is pulled halfway to the overall mean.',
      }),
    })
    .meta({ title: 'Encode by the target', description: 'Let models use a category of many levels as a number.' }),
  keywords: 'target encoding mean impact likelihood high cardinality codes',
  describe: ({ columns }) => `Encode ${named(columns)}`,
  learn(training, { columns: [name], smoothing, encodes }) {
    if (!encodes) return undefined;
    const cells = rowCountOf(training) * (encodes.classes?.length ?? 1);
    checkLimit(cells, LIMITS.madeCells, (count) => `It would make ${count} cells`, 'Merge rare classes');
    return learnEncoding(training, name, encodes, smoothing);
  },
  apply(table, { columns, smoothing }, encoding: Encoding | undefined) {
    if (encoding) return withEncoding(table, columns[0], encoding);
    const marked = columnsNamed(table, columns).map((column): CategoryColumn => ({
      ...asCategory(column),
      encoding: { smoothing },
    }));
    return withColumns(table, marked);
  },
  rows: 'keeps',
  effect: (_before, _after, { columns }) =>
    `${counted(new Set(columns).size, 'column')} will be encoded in each model, by its own target`,
  target: {
    sources: ({ columns, encodes }, name) => ((encodes?.classes?.length ?? 0) > 2 ? sourcesOf(columns, name) : []),
  },
});
