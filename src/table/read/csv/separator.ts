import type { SettingCheck } from '../evidence';
import { commonest, filledLengthOf } from '../layout/rows';
import { parseNumber } from '../numbers';

/** The first rows of a file as one separator splits them. */
export interface Split {
  rows: string[][];
  hasOpenQuote: boolean;
}

/** Of those that fit equally well, the earlier is the less likely to be part of the text. */
const CANDIDATES = ['\t', ';', ',', '|'];

const shareOf = <Item>(items: readonly Item[], test: (item: Item) => unknown) =>
  items.filter((item) => test(item)).length / (items.length || 1);

const isNumber = (text: string, decimal: '.' | ',' = '.') => !Number.isNaN(parseNumber(text, decimal));

/** Up to 2, for a separator that splits every row, and all of them alike. */
function fitOf({ rows, hasOpenQuote }: Split): number {
  const usual = commonest(rows.map(({ length }) => length).filter((length) => length > 1));
  const cutsQuotes = shareOf(rows, (row) => row.some((cell) => cell.startsWith('"') !== cell.endsWith('"')));
  const fit = shareOf(rows, ({ length }) => length > 1) + shareOf(rows, ({ length }) => length === usual);
  return fit * (1 - cutsQuotes / 4) * (hasOpenQuote ? 0.75 : 1);
}

/** One heading above numbers like 1,5 or 1,200, or above text of which only a cell here and there splits. */
function isOneColumn([first, ...body]: readonly string[][], separator: string): boolean {
  if (first.length > 1) return false;
  const splits = body.filter(({ length }) => length > 1);
  const isOneNumber = (row: string[]) => /^\d/.test(row[1]) && (isNumber(row.join(), ',') || isNumber(row.join()));
  if (separator === ',' && splits.every(isOneNumber)) return true;
  const span = body.indexOf(splits.at(-1)!) - body.indexOf(splits[0]) + 1;
  const standTogether = splits.length > 1 && splits.length === span && body.length - body.indexOf(splits.at(-1)!) < 5;
  return 2 * splits.length < body.length && !standTogether;
}

/** Spaces separate only where they line up a column of numbers. In "Tier 1" and "12 400" they are part of the cell. */
function isSpaced(rows: readonly string[][]): boolean {
  const [first, ...body] = rows.map((row) => row.slice(0, filledLengthOf(row)));
  const usual = commonest(body.map(({ length }) => length));
  const isEven = shareOf(body, ({ length }) => length === usual) >= 0.9 && first.length >= Math.max(2, usual - 1);
  const columns = Array.from({ length: usual }, (_, at) => body.map((row) => row[at] ?? ''));
  const [numbers, words] = [true, false].map((wanted) =>
    columns.filter((cells) => shareOf(cells, isNumber) > 0.5 === wanted),
  );
  if (usual < 2 || !isEven || numbers.length === 0) return false;
  if (numbers.length === 1 && words.every((cells) => new Set(cells).size === 1)) return false;
  return !body.every((row) => isNumber(row.join(' ')));
}

type Splitter = (separator: string) => Split;

function withoutEmptyRows({ rows, hasOpenQuote }: Split): Split {
  return { rows: rows.filter((row) => row.length > 1 || row[0]), hasOpenQuote };
}

/** The separator that splits the first rows most evenly, and whether another does as well. */
export function guessSeparator(splitBy: Splitter): { separator: string; rival?: string } {
  const usedRows = (separator: string) => ({ separator, ...withoutEmptyRows(splitBy(separator)) });
  const [best, next] = CANDIDATES.map(usedRows)
    .map((split) => ({ ...split, fit: fitOf(split) }))
    .sort((a, b) => b.fit - a.fit);
  if (best.fit > 0 && !isOneColumn(best.rows, best.separator)) {
    // Commas inside the cells of a file of tabs or semicolons are too common to raise a doubt.
    return {
      separator: best.separator,
      rival: next.fit === best.fit && next.separator !== ',' ? next.separator : undefined,
    };
  }
  const { rows } = usedRows(' ');
  return { separator: rows.length > 1 && isSpaced(rows) ? ' ' : 'none' };
}

/** Whether another separator splits the first rows more evenly than the one that is given. */
export function checkSeparator(splitBy: Splitter, given: string): SettingCheck[] {
  if (given === 'none') return [];
  const { separator } = guessSeparator(splitBy);
  const [fit, otherFit] = [given, separator].map((each) => fitOf(withoutEmptyRows(splitBy(each))));
  if (otherFit <= fit) return [];
  const text = `The separator is set to ${JSON.stringify(given)}, but ${JSON.stringify(separator)} fits the rows better.`;
  const harm = fit === 0 ? 'So each row is read as one cell.' : undefined;
  return [{ setting: 'separator', sign: `${separator} ${fit === 0}`, conflict: { text, harm } }];
}
