import type { Detector } from '../../clusters/anomalies/detector';
import { isolationForest } from '../../clusters/anomalies/isolation';
import { localOutlierFactor } from '../../clusters/anomalies/lof';
import { mahalanobis } from '../../clusters/anomalies/mahalanobis';
import { takeItems } from '../../clusters/distances';
import { openSpace, placeRows, skippedColumnNotes, spaceColumnsOf, type Space } from '../../clusters/space';
import { checkLimit, LIMITS } from '../../core/limits';
import { Problem } from '../../core/problem';
import { counted, quoted, quotedList } from '../../core/words';
import type { Work } from '../../core/work';
import { indicesWhere, putNumbers, sequence, takeCodes } from '../../numeric/indices';
import { sumBy } from '../../numeric/summary';
import { countGaps, type Column } from '../../table/column';
import { rowCountOf, takeRows, type Table } from '../../table/table';
import { completeRows } from '../complete-rows';
import type { AnalysisContext } from '../context';
import { scoresGaps, type AnomalyOptions } from './options';

export const DETECTORS: Record<AnomalyOptions['method'], Detector<unknown>> = {
  isolation: isolationForest,
  lof: localOutlierFactor,
  mahalanobis,
};

const levelsIn = (column: Column) => (column.type === 'category' ? column.levels.length : 1);

/** The columns that rows are judged on. */
export function judgedColumns(table: Table, { columns, truth }: Pick<AnomalyOptions, 'columns' | 'truth'>): Column[] {
  if (columns?.length && columns.every((name) => name === truth))
    throw new Problem(`${quoted(truth!)} holds the known anomalies. Choose other columns to judge the rows on.`);
  return spaceColumnsOf(table, { columns: columns?.filter((name) => name !== truth), truth, distance: 'gower' });
}

/** Rough nanoseconds for a fit. It refuses one that is past a limit. */
export function fitCost(table: Table, options: AnomalyOptions): number {
  const [columns, detector] = [judgedColumns(table, options), DETECTORS[options.method]];
  for (const column of columns) {
    const say = (amount: string) => `${quoted(column.name)} has ${amount} levels`;
    checkLimit(levelsIn(column), LIMITS.anomalyLevels, say, 'Leave it out, or lump its rare levels first');
  }
  const rows = rowCountOf(table);
  const width = detector.makesDummies ? sumBy(columns, levelsIn) : columns.length;
  if (detector.makesDummies) {
    const say = (amount: string) => `There are ${amount} columns and levels to measure`;
    checkLimit(width, LIMITS.anomalyWidth, say, 'Choose fewer, or an isolation forest');
  }
  const say = (amount: string) => `There are ${amount} cells to judge`;
  checkLimit(rows * width, LIMITS.clusteredCells, say, 'Choose fewer columns or rows');
  return detector.cost({ rows, width }, options);
}

function gapNotes(columns: Column[], unscored: number): string[] {
  const gappy = columns.filter(countGaps).map(({ name }) => name);
  return [
    ...(unscored ? [`Left out: ${counted(unscored, 'row')} with no value in any of the columns.`] : []),
    ...(gappy.length ? [`A row with a gap in ${quotedList(gappy)} is judged on the values that it has.`] : []),
  ];
}

export async function fitDetector(table: Table, options: AnomalyOptions, work: Work) {
  fitCost(table, options);
  const [columns, detector] = [judgedColumns(table, options), DETECTORS[options.method]];
  const usable = scoresGaps(options) ? { rows: sequence(rowCountOf(table)), notes: [] } : completeRows(columns);
  const names = columns.map(({ name }) => name);
  const judged = takeRows({ columns, rowNumbers: table.rowNumbers }, usable.rows);
  const [opening, fitting] = work.split([1, 10]);
  const { space, points, rows } = await openSpace(
    judged,
    { columns: names, distance: 'gower', standardize: false },
    opening,
  );
  const { model, scores, notes } = await detector.fit(points, space.axes, options, fitting);
  return {
    space,
    model,
    points,
    scores,
    rows: takeCodes(usable.rows, rows),
    notes: [
      ...skippedColumnNotes(table, options),
      ...(scoresGaps(options) ? gapNotes(columns, rowCountOf(table) - rows.length) : usable.notes),
      ...notes,
    ],
  };
}

export type AnomalyFit = Awaited<ReturnType<typeof fitDetector>>;

/** What a fit depends on. */
export function fitKey({ steps }: AnalysisContext, options: AnomalyOptions) {
  const { method, columns, truth, neighbours, standardize, trees, sampleSize, seed } = options;
  return [
    'anomalies',
    steps,
    method,
    columns,
    scoresGaps(options),
    truth,
    neighbours,
    standardize,
    trees,
    sampleSize,
    seed,
  ];
}

/** The score of each row of any table that has the columns, or NaN. */
export async function scoreRows(
  { space, model }: { space: Space; model: unknown },
  table: Table,
  options: AnomalyOptions,
  work: Work,
) {
  const detector = DETECTORS[options.method];
  const { rows, points } = placeRows(space, table);
  const usable = indicesWhere(
    rows.length,
    (item) => scoresGaps(options) || points.coordinates.every((values) => !Number.isNaN(values[item])),
  );
  const scores = usable.length ? await detector.score(model, takeItems(points, usable), work) : new Float64Array();
  const finite = scores.map((score) => (Number.isFinite(score) ? score : NaN));
  return putNumbers(finite, takeCodes(rows, usable), rowCountOf(table));
}
