import { group } from 'd3-array';
import { quotedList } from '../../../core/words';
import { indicesWhere } from '../../../numeric/indices';
import { GAP, isGap, type CategoryColumn, type Column, type NumberColumn } from '../../column';
import { TOTAL_WORD } from './footer';
import { marginTerms } from './margins';
import type { RowPattern } from './patterns';

const WORD = `(?:sub[- ]?|zwischen|sous-|mezi)?(?:${TOTAL_WORD})|ergebnis|小計|小计`;
const LABEL = new RegExp(`^(?:grand |overall )?(?:${WORD})(?!\\p{L})|(?<!\\p{L})(?:${WORD})\\W{0,2}$`, 'iu');

/** Labels stand at the left of a report, in a column of no more texts than this. */
export const LABEL_COLUMNS = 8;
const MOST_LABELS = 50_000;
/** How many other totals a total may span, beside spanning the whole table. */
const MOST_SPANNED = 60;
/** Past these, the rows are not grouped in search of margins. */
const MOST_CELLS_CROSSED = 2_000_000;
/** Shown totals are often rounded. With no label to go by, a sum must be exact. */
const [ROUNDING, EXACT] = [2e-3, 1e-9];

export const holdsTotalLabels = (texts: readonly string[]) =>
  texts.length <= MOST_LABELS && texts.some((text) => LABEL.test(text));

/** For each of the `totals`, how many of the other rows just above or below it add up to its value: 0 if none do. */
function termsOf({ values }: NumberColumn, totals: Int32Array, tolerance: number): number[] {
  // Running sums of the other rows, up to each total and then to the end.
  const running = [{ sum: 0, size: 0, terms: 0 }];
  for (let at = 0, row = 0; at <= totals.length; at++, row++) {
    let { sum, size, terms } = running[at];
    for (; row < (totals[at] ?? values.length); row++) {
      if (Number.isNaN(values[row])) continue;
      sum += values[row];
      size += Math.abs(values[row]);
      terms++;
    }
    running.push({ sum, size, terms });
  }
  return Array.from(totals, (row, at) => {
    const here = running[at + 1];
    const ends = [running[0], ...running.slice(Math.max(0, at - MOST_SPANNED), at + MOST_SPANNED), running.at(-1)!];
    const fitting = ends.filter(
      ({ sum, size, terms }) =>
        Math.abs(Math.sign(here.terms - terms) * (here.sum - sum) - values[row]) <=
        tolerance * Math.abs(here.size - size),
    );
    const terms = Math.max(0, ...fitting.map((end) => Math.abs(here.terms - end.terms)));
    // Zeros add up by chance.
    return values[row] === 0 ? Math.min(1, terms) : terms;
  });
}

/** For each of the `totals`, how many rows it adds up. One column is enough in a row that has a blank, as means and codes do not add. */
function rowsAddedUp(columns: readonly Column[], totals: Int32Array, tolerance: number): number[] {
  const numbers = columns.filter((column) => column.type === 'number');
  const byColumn = numbers.map((column) => termsOf(column, totals, tolerance));
  return Array.from(totals, (row, at) => {
    const terms = byColumn.filter((_, j) => !isGap(numbers[j], row)).map((own) => own[at]);
    const adding = terms.filter((count) => count > 0).length;
    // A report that has subtotals has several, so a lone one amid full rows may be a firm that adds up by chance.
    const isLone = totals.length === 1 && row > 0;
    const hasBlank = columns.some((column) => isGap(column, row));
    const needed = tolerance === EXACT ? terms.length : hasBlank ? 1 : isLone ? terms.length : terms.length / 2;
    return adding >= needed ? Math.max(0, ...terms) : 0;
  });
}

/** Whether a label's rows are sums, which those of a firm called Total are not. A few may miss, as where a cell is withheld. */
const addsUp = (terms: readonly number[]) =>
  !terms.includes(0) || 3 * terms.filter((count) => count > 1).length >= 2 * terms.length;

interface Labels {
  column: CategoryColumn;
  at: number;
}

function labelledTotals(columns: readonly Column[], all: readonly Labels[], rowCount: number) {
  const labelled = all
    .filter(({ column }) => holdsTotalLabels(column.levels))
    .map((labels) => ({ ...labels, isTotal: labels.column.levels.map((level) => LABEL.test(level)) }));
  if (labelled.length === 0) return undefined;
  const totals = indicesWhere(rowCount, (row) => labelled.some(({ column, isTotal }) => isTotal[column.codes[row]]));
  // A lone total in the last row is the footer's.
  if (totals.length > MOST_LABELS || totals[0] === rowCount - 1) return undefined;
  let terms = totals.length > rowCount / 2 + 1 ? Array.from(totals, () => 0) : rowsAddedUp(columns, totals, ROUNDING);
  if (totals.length > 1 && terms.includes(0) && rowCount * columns.length <= MOST_CELLS_CROSSED) {
    const margins = labelled.map(({ column, isTotal }) => marginTerms(columns, column, isTotal, ROUNDING));
    terms = terms.map((count, i) => Math.max(count, ...margins.map((margin) => margin.get(totals[i]) ?? 0)));
  }
  if (!terms.some((count) => count > 1)) return undefined;
  const counts = labelled.flatMap(({ column: { codes, levels }, at, isTotal }) =>
    Array.from(
      group(totals.keys(), (i) => codes[totals[i]]),
      ([code, own]) => (isTotal[code] ? [{ at, label: levels[code], terms: own.map((i) => terms[i]) }] : []),
    ).flat(),
  );
  const found = counts.filter((label) => addsUp(label.terms));
  if (!found.some((label) => label.terms.some((count) => count > 1))) return undefined;
  const labelsOf = (some: typeof counts) => quotedList([...new Set(some.map(({ label }) => label))], 3);
  const kept = counts.filter((label) => !addsUp(label.terms));
  return {
    skips: found.map(({ at, label }) => [[at, label] as const]),
    what: `such as ${labelsOf(found)}`,
    kept: kept.length ? labelsOf(kept) : undefined,
  };
}

/** A report is small. In a larger table, looking behind every blank would cost more than it finds. */
const MOST_CELLS_UNLABELLED = 200_000;

function unlabelledTotals(columns: readonly Column[], all: readonly Labels[], rowCount: number) {
  for (const { column, at } of rowCount * columns.length > MOST_CELLS_UNLABELLED ? [] : all) {
    const totals = indicesWhere(rowCount, (row) => column.codes[row] === GAP);
    if (totals.length < 2 || totals.length > rowCount / 2) continue;
    const terms = rowsAddedUp(columns, totals, EXACT);
    if (terms.every((count) => count > 0) && terms.filter((count) => count > 1).length > 1)
      return { skips: [[[at, ''] as const]], what: `which have no ${quotedList([column.name])}` };
  }
  return undefined;
}

/** The rows that add up the rows beside them, words for them, and the like labels of rows that do not. An empty column without a heading is undefined. */
export function findSubtotals(
  read: readonly (Column | undefined)[],
  rowCount: number,
): { skips: RowPattern[]; what: string; kept?: string } | undefined {
  const columns = read.filter((column) => column !== undefined);
  const labels = read
    .slice(0, LABEL_COLUMNS)
    .flatMap((column, at) => (column?.type === 'category' ? [{ column, at }] : []));
  return labelledTotals(columns, labels, rowCount) ?? unlabelledTotals(columns, labels, rowCount);
}
