import { pairCount } from '../../clusters/distances';
import { Problem } from '../../core/problem';
import { quoted, rounded } from '../../core/words';
import type { Running } from '../../core/work';
import { extent } from '../../numeric/summary';
import { cellBetween, pairWords, type MatrixItem } from './layout';
import type { Conversion } from './options';

/** Differences under this share of a value are rounding. */
const ROUNDING = 1e-9;

/** Whether every cell above the diagonal, or below it, is empty or zero. */
function isBlankHalf(items: MatrixItem[], half: 'upper' | 'lower'): boolean {
  for (let i = 0; i < items.length; i++)
    for (let j = i + 1; j < items.length; j++)
      if (half === 'upper' ? cellBetween(items[i], items[j]) : cellBetween(items[j], items[i])) return false;
  return true;
}

/** One value for each pair, NaN if it has none: the mean of its two cells, or whichever is given. */
function* pairValues(items: MatrixItem[]): Running<{ values: Float64Array; notes: string[] }> {
  const values = new Float64Array(pairCount(items.length));
  // Some programs fill a triangle's other half with zeros, and averaging those in would halve every value.
  const [noUpper, noLower] = [isBlankHalf(items, 'upper'), isBlankHalf(items, 'lower')];
  let widest = { gap: 0, words: '' };
  for (let i = 0, at = 0; i < items.length; i++) {
    for (let j = i + 1; j < items.length; j++) {
      const above = noUpper && !noLower ? NaN : cellBetween(items[i], items[j]);
      const below = noLower && !noUpper ? NaN : cellBetween(items[j], items[i]);
      values[at++] = Number.isNaN(above) ? below : Number.isNaN(below) ? above : (above + below) / 2;
      const gap = Math.abs(above - below);
      if (gap > widest.gap && gap > ROUNDING * Math.abs(above))
        widest = { gap, words: `${pairWords(items[i], items[j])}: ${rounded(above)} and ${rounded(below)}` };
    }
    yield;
  }
  const note = `The matrix is asymmetric, so each pair’s two values were averaged. They differ most for ${widest.words}.`;
  return { values, notes: widest.gap ? [note] : [] };
}

export const diagonalOf = (items: MatrixItem[]) => items.map((item) => cellBetween(item, item));

/** Whether each item is at least as like itself as it is like any other, and some more so. */
export function peaksOnDiagonal(items: MatrixItem[]): boolean {
  const diagonal = diagonalOf(items);
  return (
    diagonal.some((value) => value > 0) &&
    items.every((item, i) => !items.some((other) => cellBetween(item, other) > diagonal[i]))
  );
}

type Rule = (value: number, i: number, j: number) => number;

function similarityRule(items: MatrixItem[], values: Float64Array, conversion: Conversion): Rule {
  const diagonal = diagonalOf(items);
  const refuse = (why: string) => {
    throw new Problem(`${why} Convert the similarities by subtraction instead.`);
  };
  if (conversion === 'subtract') {
    const largest = extent([extent(values)[1], ...diagonal])[1];
    return (value) => largest - value;
  }
  if (conversion === 'reciprocal')
    return (value, i, j) =>
      value > 0 && 1 / value < Infinity
        ? 1 / value
        : refuse(
            `The similarity of ${pairWords(items[i], items[j])} is ${rounded(value)}, but 1 / s needs it above 0.`,
          );
  const lacking = items.find((_, i) => Number.isNaN(diagonal[i]));
  if (lacking) refuse(`This conversion needs the diagonal, and ${quoted(lacking.name)} has no similarity to itself.`);
  return (value, i, j) => {
    const square = diagonal[i] + diagonal[j] - 2 * value;
    return square >= -ROUNDING * Math.abs(value)
      ? Math.sqrt(Math.max(0, square))
      : refuse(`${pairWords(items[i], items[j])} are more like each other than like themselves, so the root fails.`);
  };
}

function distanceRule(items: MatrixItem[]): Rule {
  const wayOut = 'If the table holds similarities, say so in the options.';
  if (peaksOnDiagonal(items))
    throw new Problem(`The largest values lie on the diagonal, where distances would be 0. ${wayOut}`);
  return (value, i, j) => {
    if (value >= 0) return value;
    throw new Problem(`The distance between ${pairWords(items[i], items[j])} is negative. ${wayOut}`);
  };
}

/** The distance of every pair. Without a `conversion` the cells are distances already. */
export function* squareDistances(items: MatrixItem[], conversion?: Conversion) {
  const { values, notes } = yield* pairValues(items);
  const rule = conversion ? similarityRule(items, values, conversion) : distanceRule(items);
  for (let i = 0, at = 0; i < items.length; i++) {
    for (let j = i + 1; j < items.length; j++, at++) {
      if (Number.isNaN(values[at]))
        throw new Problem(
          `The matrix has no value for ${pairWords(items[i], items[j])}. Fill it in, or filter out one of their rows.`,
        );
      values[at] = rule(values[at], i, j);
    }
    yield;
  }
  if (!conversion && diagonalOf(items).some(Boolean))
    notes.push('The diagonal is not 0 throughout. It was ignored: an item is at no distance from itself.');
  return { values, notes };
}
