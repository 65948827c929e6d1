import { Problem } from '../../core/problem';
import { quoted, whole } from '../../core/words';

export const MEGABYTE = 2 ** 20;

/** A file that is read block by block. */
export const MOST_BYTES = 2000 * MEGABYTE;
/** Text that must be held whole, which is JSON, ARFF and a workbook's XML. A string cannot be much longer. */
export const MOST_TEXT_BYTES = 500 * MEGABYTE;
export const MOST_ROW_BYTES = 32 * MEGABYTE;
const MOST_CELLS = 250_000_000;
const MOST_LEVELS = 16_000_000;
const MOST_COLUMNS = 100_000;

const tooLarge = (what: string, most: string) =>
  new Problem(`${what}, and Assay reads at most ${most}. Save fewer rows or columns and open that.`);

export function checkBytes(what: string, bytes: number, most: number): void {
  if (bytes > most) throw tooLarge(`${what} ${whole(Math.ceil(bytes / MEGABYTE))} MB`, `${whole(most / MEGABYTE)} MB`);
}

export function checkLevels(name: string, levels: number): void {
  if (levels > MOST_LEVELS) throw tooLarge(`${quoted(name)} has too many different texts`, whole(MOST_LEVELS));
}

export function checkShape(rows: number, columns: number): void {
  if (columns > MOST_COLUMNS) throw tooLarge(`The table has at least ${whole(columns)} columns`, whole(MOST_COLUMNS));
  if (rows * columns > MOST_CELLS) {
    throw tooLarge(`The table has at least ${whole(rows * columns)} cells`, whole(MOST_CELLS));
  }
}
