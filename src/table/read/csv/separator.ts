import { commonest, extentOf } from '../layout';
import { parseNumber } from '../numbers';

/** The first rows of a file as one separator splits them. */
export interface Split {
  rows: string[][];
  hasOpenQuote: boolean;
}

/** Of those that fit equally well, the earlier is the less likely to be part of the text. */
const CANDIDATES = ['\t', ';', ',', '|'];

const shareOf = <Item>(items: readonly Item[], test: (item: Item) => unknown) =>
  items.filter(test).length / (items.length || 1);

const isNumber = (text: string, decimal: '.' | ',' = '.') => !Number.isNaN(parseNumber(text, decimal));

/** Up to 2, for a separator that splits every row, and all of them alike. */
function fitOf({ rows, hasOpenQuote }: Split): number {
  const usual = commonest(rows.map(({ length }) => length).filter((length) => length > 1));
  const cutsQuotes = shareOf(rows, (row) => row.some((cell) => cell.startsWith('"') !== cell.endsWith('"')));
  const fit = shareOf(rows, ({ length }) => length > 1) + shareOf(rows, ({ length }) => length === usual);
  return fit * (1 - cutsQuotes / 4) * (hasOpenQuote ? 0.75 : 1);
}

/** One heading above numbers like 1,5 or 1,200, or above text of which only some has commas. */
function isOneColumn([first, ...body]: readonly string[][], separator: string): boolean {
  if (first.length > 1) return false;
  const areNumbers = body.every((row) => isNumber(row.join(), ',') || isNumber(row.join()) || row.length === 1);
  return (
    (separator === ',' && areNumbers && body.every((row) => row.length === 1 || /^-?\d/.test(row[1]))) ||
    (body.at(-1)?.length === 1 && shareOf(body, ({ length }) => length > 1) < 0.5)
  );
}

/** Spaces separate only where they line up a column of numbers. Otherwise they are part of the text. */
function isSpaced(rows: readonly string[][]): boolean {
  const [first, ...body] = rows.map((row) => row.slice(0, extentOf(row)));
  const usual = commonest(body.map(({ length }) => length));
  if (usual < 2 || first.length < Math.max(2, usual - 1) || shareOf(body, ({ length }) => length === usual) < 0.9)
    return false;
  const holdsNumbers = first.some((_, at) => shareOf(body, (row) => isNumber(row[usual - 1 - at] ?? '')) > 0.5);
  return holdsNumbers && (usual > 2 || body.every((row) => !isNumber(row.join(' '))));
}

/** The separator that splits the first rows most evenly, and whether another does as well. */
export function guessSeparator(splitBy: (separator: string) => Split): { separator: string; rival?: string } {
  const usedRows = (separator: string) => {
    const { rows, hasOpenQuote } = splitBy(separator);
    return { separator, rows: rows.filter((row) => row.length > 1 || row[0]), hasOpenQuote };
  };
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
