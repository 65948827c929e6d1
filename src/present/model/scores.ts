import { percent, rounded, whole } from '../../core/words';
import { metricOf, scoreOf, type MetricName, type Scores } from '../../metrics/catalog';
import type { ClassScores } from '../../metrics/classes';
import type { ValidationOptions } from '../../validation/options';
import type { Datum, TableBlock, TableColumn } from '../presentation';

export function metricColumn(name: MetricName, title = metricOf(name).title): TableColumn {
  const { isShare, explain } = metricOf(name);
  return { title, format: isShare ? 'percent' : 'number', explain };
}

export const scoreDatum = (scores: Scores, name: MetricName): Datum =>
  scoreOf(scores, name) ?? {
    reason: scores.rows
      ? (metricOf(name).undefinedWhen ?? 'The predictions are too large to score.')
      : 'No row could be scored.',
  };

/** "RMSE 1,130", "accuracy 91.2%". */
export function scoreWords(name: MetricName, value: number | null): string {
  const { title, isShare } = metricOf(name);
  const inSentence = /^[A-Z][a-z]/.test(title) ? title[0].toLowerCase() + title.slice(1) : title;
  return `${inSentence} ${value === null ? 'undefined' : isShare ? percent(value) : rounded(value, 3)}`;
}

/** "2,557 held-out rows", "1,436 rows held out in 5 folds". */
export function testWords(validation: ValidationOptions, rows: number): string {
  return validation.kind === 'folds'
    ? `${whole(rows)} rows held out in ${validation.k} folds`
    : `${whole(rows)} held-out rows`;
}

/** One row for each metric, one column for each set of rows. */
export function scoresTable(
  metrics: readonly MetricName[],
  sets: { title: string; explain: string; scores: Scores }[],
): TableBlock {
  return {
    type: 'table',
    title: 'Scores',
    columns: [
      { title: 'Metric', format: 'text' },
      ...sets.map(({ title, explain }): TableColumn => ({ title, explain, format: 'number' })),
    ],
    rows: [
      { cells: ['Rows', ...sets.map(({ scores }) => scores.rows)], format: 'count' },
      ...metrics.map((name) => {
        const { title, format, explain } = metricColumn(name);
        return { cells: [title, ...sets.map(({ scores }) => scoreDatum(scores, name))], format, explain };
      }),
    ],
  };
}

export function confusionTable(title: string, classes: readonly string[], { confusion }: ClassScores): TableBlock {
  return {
    type: 'table',
    title,
    caption: 'Each row is an actual class, and each column what it was predicted to be.',
    columns: [
      { title: 'Actual', format: 'text' },
      ...classes.map((name): TableColumn => ({ title: `Predicted ${name}`, format: 'count' })),
    ],
    rows: classes.map((actual) => ({ cells: [actual, ...classes.map((predicted) => confusion[actual][predicted])] })),
  };
}
