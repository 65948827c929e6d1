import { counted, rounded, whole } from '../../core/words';
import { metricOf, metricsIn, scoreOf, type MetricName, type Scores } from '../../metrics/catalog';
import type { Spread } from '../../validation/measure';
import { isRolling, type ValidationOptions } from '../../validation/options';
import { formatterFor } from '../format';
import type { Datum, StatsBlock, TableBlock, TableColumn } from '../presentation';

export function metricColumn(name: MetricName, title = metricOf(name).title): TableColumn {
  const { isShare, better, explain } = metricOf(name);
  const isOutOfOne = better === 'higher' && name !== 'profit';
  return {
    title,
    format: name === 'ksPValue' ? 'pValue' : isShare ? 'percent' : isOutOfOne ? 'score' : 'number',
    explain,
    hasSymbol: title === metricOf(name).title,
  };
}

export function metricAxis(metric: MetricName) {
  const { title, isShare } = metricOf(metric);
  return { title, format: isShare ? ('percent' as const) : undefined };
}

export const TIME_COLUMN: TableColumn = {
  title: 'Time',
  format: 'seconds',
  explain: 'On the clock, to tune, fit and predict over all folds.',
};

export const scoreDatum = (scores: { rows: number }, name: MetricName): Datum =>
  scoreOf(scores, name) ?? {
    reason: scores.rows
      ? (metricOf(name).undefinedWhen ?? 'The predictions are too large to score.')
      : 'No row could be scored.',
  };

/** "RMSE 1,130", "accuracy 91.2%". */
export function scoreWords(name: MetricName, value: number | null): string {
  const { title, format } = metricColumn(name);
  const inSentence = /^[A-Z][a-z]/.test(title) ? title[0].toLowerCase() + title.slice(1) : title;
  if (value === null) return `no ${inSentence}`;
  return `${inSentence} ${format === 'number' ? rounded(value, 3) : formatterFor(format, [])(value)}`;
}

/** "2,557 held-out rows", "1,436 rows held out in 5 folds (3 repeats)". */
export function testWords(validation: ValidationOptions, rows: number): string {
  const repeated = 'repeats' in validation && validation.repeats > 1 ? ` (${validation.repeats} repeats)` : '';
  if (validation.kind === 'date') {
    const rolling = isRolling(validation) ? ' (rolling origin)' : '';
    return `${counted(rows, 'held-out row')} from ${validation.column} ${validation.from} on${rolling}`;
  }
  return validation.kind === 'folds'
    ? `${whole(rows)} rows held out in ${whole(validation.k)} folds${repeated}`
    : `${counted(rows, 'held-out row')}${repeated}`;
}

/** The few metrics that say most about these scores. */
export function leadingMetrics(scores: Scores): MetricName[] {
  if ('rmse' in scores) return ['rmse', 'mae', 'wmape', 'r2'];
  if ('macroF1' in scores) return ['auc', 'accuracy', 'macroF1', 'kappa'];
  return ['auc', 'accuracy', 'sensitivity', 'ppv', ...('profit' in scores ? (['profit'] as const) : [])];
}

/** Those that show how the errors differ from one group of rows to another. */
export function groupMetrics(scores: Scores): MetricName[] {
  if ('rmse' in scores) return ['rmse', 'mae', 'wmape', 'bias', 'r2'];
  if ('macroF1' in scores) return ['accuracy', 'macroF1', 'logLoss'];
  const profit = 'profit' in scores ? (['profit'] as const) : [];
  return ['accuracy', 'sensitivity', 'specificity', 'ppv', 'auc', 'logLoss', ...profit];
}

export const headline = (title: string, scores: Scores): StatsBlock => ({
  type: 'stats',
  title,
  stats: leadingMetrics(scores).map((name) => ({ ...metricColumn(name), value: scoreDatum(scores, name) })),
});

const SPREAD_EXPLAINED = 'The standard deviation of the score over the folds or repeats, each scored alone.';

/** Blank for a metric whose spread is not taken. */
function spreadDatum({ metrics }: Spread, name: MetricName, part: 'sd' | 'least' | 'greatest'): Datum {
  const spread = metrics[name];
  return spread === null ? { reason: 'The score is undefined in at least one fold.' } : (spread?.[part] ?? null);
}

const SPREAD_PARTS = [
  { part: 'sd', title: 'SD over folds', explain: SPREAD_EXPLAINED },
  { part: 'least', title: 'Lowest', explain: 'The lowest score of any fold or repeat.' },
  { part: 'greatest', title: 'Highest', explain: 'The highest score of any fold or repeat.' },
] as const;

/** One row for each metric, one column for each set of rows, and then the test scores' spread. */
export function scoresTable(sets: { title: string; explain: string; scores: Scores }[], spread?: Spread): TableBlock {
  const parts = spread ? SPREAD_PARTS : [];
  return {
    type: 'table',
    title: 'Scores',
    columns: [
      { title: 'Metric', format: 'text', namesStatistics: true },
      ...[...sets, ...parts].map(({ title, explain }): TableColumn => ({ title, explain, format: 'number' })),
    ],
    rows: [
      {
        cells: ['Rows', ...sets.map(({ scores }) => scores.rows), ...parts.map(() => null)],
        format: 'count',
        explain: 'How many rows were scored; with repeats, in each.',
      },
      ...metricsIn(sets[0].scores).map((name) => {
        const { title, format, explain } = metricColumn(name);
        const spreads = parts.map(({ part }) => spreadDatum(spread!, name, part));
        return { cells: [title, ...sets.map(({ scores }) => scoreDatum(scores, name)), ...spreads], format, explain };
      }),
    ],
  };
}

/** One row for each named set of scores. */
export function scoresByRow(
  title: string,
  heading: string,
  metrics: readonly MetricName[],
  sets: { name: string; scores: { rows: number }; rowNumbers?: Int32Array }[],
): TableBlock {
  return {
    type: 'table',
    title,
    columns: [
      { title: heading, format: 'text' },
      { title: 'Rows', format: 'count', explain: 'How many of the scored rows these are.' },
      ...metrics.map((name) => metricColumn(name)),
    ],
    rows: sets.map(({ name, scores, rowNumbers }) => ({
      cells: [name, scores.rows, ...metrics.map((metric) => scoreDatum(scores, metric))],
      selects: [undefined, rowNumbers],
    })),
  };
}
