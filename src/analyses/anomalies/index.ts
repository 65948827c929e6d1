import { Problem } from '../../core/problem';
import { quoted, whole } from '../../core/words';
import type { Work } from '../../core/work';
import { areaUnderRoc, averagePrecision, rankByScore } from '../../metrics/ranking';
import { histogram } from '../../numeric/histogram';
import { countBelow, indicesWhere, takeCodes, takeNumbers } from '../../numeric/indices';
import { ascendingOrder } from '../../numeric/sort';
import { orNull, quantile } from '../../numeric/summary';
import { countGaps, GAP, numberColumn, takeColumn } from '../../table/column';
import { distinctUpTo } from '../../table/distinct';
import { asCategory, dropUnusedLevels } from '../../table/levels';
import { columnNamed, indexOfRow, rowCountOf, type Table } from '../../table/table';
import { positiveIn } from '../../validation/two-classes';
import { defineAnalysis } from '../analysis';
import type { Attachment } from '../attachment';
import { nothingSuitable, suggestLabel, usefulColumns } from '../choose';
import { draw, identify } from '../map/drawing';
import { isListed, perRow } from '../per-row';
import { fitCost, fitDetector, fitKey, scoreRows, type AnomalyFit } from './fit';
import { anomalyOptions, DETECTOR_LABELS, type AnomalyOptions } from './options';
import { reasonsOf, type Reason } from './reasons';

const MOST_SUGGESTED = 30;
const MOST_SUGGESTED_LEVELS = 50;
/** A listed row keeps this many of its reasons. */
const MAIN_REASONS = 3;

/** How well the scores rank the rows that are known to be anomalies. */
function againstTruth(table: Table, { rows, scores }: AnomalyFit, highest: Int32Array, options: AnomalyOptions) {
  if (options.truth === undefined) return undefined;
  const column = columnNamed(table, options.truth, 'category', 'number');
  if (distinctUpTo(column, 2) !== 2)
    throw new Problem(
      `${quoted(column.name)} must have just two values to tell the known anomalies. Choose another column, or make one with a condition.`,
    );
  const classes = dropUnusedLevels(asCategory(column));
  const positive = positiveIn(classes, { positive: options.positive, hasStakes: false });
  const codes = takeCodes(classes.codes, rows);
  const known = indicesWhere(codes.length, (item) => codes[item] !== GAP);
  const ranking = rankByScore(takeNumbers(scores, known), takeCodes(codes, known), positive);
  return {
    auc: orNull(areaUnderRoc(ranking)),
    averagePrecision: orNull(averagePrecision(ranking)),
    positive: classes.levels[positive],
    share: orNull(ranking.positives.at(-1)! / known.length),
    listed: Array.from(highest, (item) => classes.levels[codes[item]] ?? null),
  };
}

/** The rows on the two columns of numbers that do most to make one of them odd, shaded by their scores. */
async function planeOf(table: Table, fit: AnomalyFit, reasons: Reason[], label: string | undefined, work: Work) {
  const numbers = reasons.filter(({ type, value }) => type === 'number' && value !== null).slice(0, 2);
  if (numbers.length < 2) return null;
  const [x, y] = numbers.map(({ column }) => takeColumn(columnNamed(table, column, 'number'), fit.rows).values);
  const items = indicesWhere(x.length, (item) => !Number.isNaN(x[item]) && !Number.isNaN(y[item]));
  const axes = [x, y].map((values) => takeNumbers(values, items));
  const { cloud } = await draw(table, { rows: takeCodes(fit.rows, items) }, axes, { label }, work);
  return { cloud, columns: numbers.map(({ column }) => column), at: numbers.map(({ value }) => Number(value)) };
}

const attachment: Attachment<AnomalyOptions, Pick<AnomalyFit, 'space' | 'model'>> = {
  outputs: { score: { into: 'anomaly' } },
  fitOf: () => ({ kind: 'anomalies' }),
  inputs: ({ columns = [], truth }) => columns.filter((name) => name !== truth),
  async learn(training, options, work, { whole: context }) {
    const fit = (own: Work) => fitDetector(training, options, own);
    const { space, model } = await (context ? context.cached(fitKey(context, options), work, fit) : fit(work));
    return { space, model };
  },
  apply: async (learned, table, { into, options }, work) => [
    numberColumn(into, await scoreRows(learned, table, options, work)),
  ],
};

export const anomalies = defineAnalysis({
  options: anomalyOptions,
  group: 'Patterns',
  keywords: 'outliers outlier detection unusual fraud novelty isolation forest LOF local outlier factor Mahalanobis',
  describe: ({ method }) => `Anomalies by ${DETECTOR_LABELS[method].replace(/^[IL]/, (first) => first.toLowerCase())}`,
  suggest(table, focus) {
    const useful = usefulColumns(table).filter(
      (column) => column.type !== 'category' || column.levels.length <= MOST_SUGGESTED_LEVELS,
    );
    const label = suggestLabel(table);
    const usable = useful.filter(({ name }) => name !== label);
    if (usable.length === 0) throw nothingSuitable('A search for anomalies', 'a column that varies');
    const full = usable.filter((column) => column.name === focus || countGaps(column) <= rowCountOf(table) / 2);
    const columns = (full.length ? full : usable).slice(0, MOST_SUGGESTED).map(({ name }) => name);
    return { kind: 'anomalies' as const, columns, withGaps: true, label };
  },
  async cost(options, context, shared) {
    const cost = fitCost(await context.prepared(), options);
    return context.isCached(fitKey(context, options)) ? 0 : shared(cost);
  },
  async run(options, context) {
    const table = await context.prepared();
    const [fitting, explaining, drawing] = context.work.split([18, 1, 1]);
    const fit = await context.cached(fitKey(context, options), fitting, (own) => fitDetector(table, options, own));
    const { rows, scores } = fit;
    const order = ascendingOrder(scores.map((score) => -score));
    const highest = order.slice(0, options.top);
    const index = options.row === undefined ? undefined : indexOfRow(table, options.row);
    const asked = index === undefined ? -1 : rows.indexOf(index);
    const chosen = asked < 0 ? order[0] : asked;
    const [inFull, ...reasons] = await reasonsOf(table, fit, Int32Array.of(chosen, ...highest), options, explaining);
    const truth = againstTruth(table, fit, highest, options);

    const { rowOf, nameOf, isNamed } = identify(table, { rows }, options.label);
    const about = (item: number) => ({ row: rowOf(item), label: isNamed ? nameOf(item) : null, score: scores[item] });
    const sorted = takeNumbers(scores, order).reverse();
    const unscored = options.row !== undefined && asked < 0;
    return {
      rows: rows.length,
      columns: fit.space.axes.map(({ name }) => name),
      scores: isListed(rowCountOf(table), context.viewed) ? perRow(table, rows, (item) => scores[item]) : null,
      medianScore: quantile(sorted, 0.5),
      highest: Array.from(highest, rowOf),
      oddest: reasons.map((own, at) => ({
        ...about(highest[at]),
        reasons: own.slice(0, MAIN_REASONS).filter(({ share }) => share > 0),
      })),
      explained: {
        ...about(chosen),
        rank: order.indexOf(chosen) + 1,
        odderThan: countBelow(sorted, scores[chosen]) / rows.length,
        reasons: inFull,
      },
      auc: truth?.auc ?? null,
      averagePrecision: truth?.averagePrecision ?? null,
      positive: truth?.positive ?? null,
      notes: [
        ...fit.notes,
        ...(unscored ? [`Row ${whole(options.row!)} is not among the scored rows, so the oddest is explained.`] : []),
      ],
      view: {
        histogram: histogram(sorted),
        truth: truth ? { share: truth.share, listed: truth.listed } : null,
        plane: context.viewed ? await planeOf(table, fit, inFull, options.label, drawing) : null,
      },
    };
  },
  attachment,
});
