import { keyed } from '../../../core/records';
import { counted, quotedList, whole } from '../../../core/words';
import type { Work } from '../../../core/work';
import { correlationInterval, correlationPValue } from '../../../numeric/inference/correlation-test';
import { extent, orNull } from '../../../numeric/summary';
import type { NumberColumn } from '../../../table/column';
import { distinctUpTo } from '../../../table/distinct';
import { pearsonMatrix } from './pearson';
import { spearmanMatrix } from './spearman';

const MOST_LISTED = 20;

interface Pair {
  r: number | null;
  pValue: number | null;
  rows: number;
}

function notesOn(columns: NumberColumn[], pairs: (Pair & { columns: string[] })[], rowCount: number): string[] {
  const notes: string[] = [];
  const [fewest, most] = extent(pairs.map(({ rows }) => rows));
  if (fewest < rowCount) {
    const range = fewest === most ? whole(most) : `${whole(fewest)} to ${whole(most)}`;
    notes.push(`Each pair uses the rows that have both of its columns: ${range} of ${counted(rowCount, 'row')}.`);
  }
  const constants = new Set(columns.filter((column) => distinctUpTo(column, 1) < 2).map(({ name }) => name));
  if (constants.size) notes.push(`A column that does not vary has no correlation: ${quotedList([...constants])}.`);
  const lost = pairs.filter((pair) => pair.r === null && !pair.columns.some((name) => constants.has(name)));
  if (lost.length) {
    notes.push(
      `There is no correlation for ${counted(lost.length, 'pair')} whose shared rows are too few, ` +
        `constant or too large to square, such as ${quotedList(lost[0].columns)}.`,
    );
  }
  return notes;
}

/** Every pair of two or more columns with its test, and the strongest with their intervals. */
export async function correlate(columns: NumberColumn[], method: 'pearson' | 'spearman', work: Work) {
  const names = columns.map(({ name }) => name);
  const measure = method === 'pearson' ? pearsonMatrix : spearmanMatrix;
  const { r, rows } = await measure(
    columns.map(({ values }) => values),
    work,
  );
  const lower: Pair[][] = [];
  for (const i of names.keys()) {
    lower.push(
      Array.from({ length: i }, (_, j) => {
        const at = i * names.length + j;
        return { r: orNull(r[at]), pValue: orNull(correlationPValue(r[at], rows[at])), rows: rows[at] };
      }),
    );
    await work.pause();
  }
  const all = lower.flatMap((row, i) => row.map((pair, j) => ({ columns: [names[j], names[i]], ...pair })));
  // Any two points lie on a line, so a pair needs a p-value to count as strong.
  const strongest = all
    .flatMap(({ r, pValue, ...pair }) => (r === null || pValue === null ? [] : [{ ...pair, r, pValue }]))
    .sort((a, b) => Math.abs(b.r) - Math.abs(a.r))
    .slice(0, MOST_LISTED);
  return {
    columns: names,
    pairs: keyed(names, (_, i) =>
      keyed(names.toSpliced(i, 1), (_, other) => (other < i ? lower[i][other] : lower[other + 1][i])),
    ),
    strongest: strongest.map((pair) => ({
      ...pair,
      interval: correlationInterval(pair.r, pair.rows, method === 'spearman'),
    })),
    notes: notesOn(columns, all, columns[0].values.length),
  };
}
