import { quoted, rounded } from '../../core/words';
import type { ClassScores } from '../../metrics/catalog';
import type { Stakes } from '../../metrics/profit';
import type { ValidationOptions } from '../../validation/options';
import { columnHeading } from '../explore/wording';
import type { TableBlock, TableColumn } from '../presentation';
import { scoresByRow } from './scores';

const FEW_CLASSES = 8;
const MOST_MISTAKES = 10;

/** How classes were called, and on which rows. */
export interface ClassScoring {
  classes: readonly string[];
  positive: string;
  cutoff: number;
  profit?: Stakes;
  validation: ValidationOptions;
  /** "held-out rows". */
  rowsWords: string;
}

/** `cells` holds each cell's row numbers, by actual and then predicted class. */
export function confusionTable(
  title: string,
  { confusion }: ClassScores,
  cells: Int32Array[] | undefined,
  { classes, positive, cutoff, validation }: ClassScoring,
): TableBlock {
  const rule =
    classes.length === 2
      ? `A row is called ${quoted(positive)} when its probability is above ${rounded(cutoff)}.`
      : 'The likeliest class is called.';
  const isRepeated = 'repeats' in validation && validation.repeats > 1;
  const counts = isRepeated
    ? 'Counts are means over the repeats. A cell selects its rows in the first.'
    : 'A cell selects its rows.';
  return {
    type: 'table',
    title,
    caption: `${rule} The shaded calls are right. ${counts}`,
    columns: [
      { title: 'Actual', format: 'text' },
      ...classes.map((name): TableColumn => ({
        title: `Predicted ${name}`,
        format: isRepeated ? 'number' : 'count',
        explain: `The rows of each actual class that were called ${name}.`,
      })),
    ],
    rows: classes.map((actual, k) => ({
      cells: [actual, ...classes.map((predicted) => confusion[actual][predicted])],
      stressed: k + 1,
      selects: cells && [
        undefined,
        ...cells.slice(k * classes.length, (k + 1) * classes.length).map((rows) => (rows.length ? rows : undefined)),
      ],
    })),
  };
}

/** With more classes than a confusion table shows at a glance, its greatest wrong cells. */
export function mistakeTables(
  classes: readonly string[],
  { confusion }: ClassScores,
  cells?: Int32Array[],
): TableBlock[] {
  if (classes.length <= FEW_CLASSES) return [];
  const mistakes = classes
    .flatMap((actual, k) =>
      classes.map((called, j) => ({
        actual,
        called,
        count: confusion[actual][called],
        rows: cells?.[k * classes.length + j],
      })),
    )
    .filter(({ actual, called, count }) => actual !== called && count > 0)
    .sort((a, b) => b.count - a.count)
    .slice(0, MOST_MISTAKES);
  const rows = mistakes.map(({ actual, called, count, rows: own }) => ({
    cells: [actual, called, count],
    selects: [undefined, undefined, own],
  }));
  const columns = [
    columnHeading('Actual'),
    columnHeading('Predicted'),
    columnHeading('Rows', 'number', 'The rows of the actual class that were given the predicted one.'),
  ];
  return rows.length ? [{ type: 'table', title: 'Commonest mistakes', columns, rows }] : [];
}

export function byClassTable(classes: readonly string[], { byClass, confusion }: ClassScores): TableBlock {
  const sets = classes.map((name) => {
    const rows = Object.values(confusion[name]).reduce((sum, count) => sum + count, 0);
    return { name, scores: { rows, ...byClass![name] } };
  });
  return {
    ...scoresByRow('By class', 'Class', ['sensitivity', 'ppv', 'f1'], sets),
    caption: 'Each class in turn is the positive one.',
  };
}
