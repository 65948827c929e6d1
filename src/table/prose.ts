import type { Column } from './column';
import { FEW_GROUPS } from './role';
import { tokenize } from './tokenize';

const SAMPLE = 200;
/** A name or a label is seldom so long. */
const WORDS_IN_PROSE = 5;
/** Enough of a text to tell. */
const OPENING = 300;
/** Addresses and keys have many parts too, but are ASCII without a space. */
const CODE = /^[!-~]*$/;

/** Whether a column is free text, such as comments: many different values, which are mostly several words long. */
export function isProse(column: Column): boolean {
  if (column.type !== 'category' || column.levels.length <= FEW_GROUPS) return false;
  const { levels } = column;
  const count = Math.min(SAMPLE, levels.length);
  const texts = Array.from({ length: count }, (_, at) => levels[Math.floor((at * levels.length) / count)]);
  const long = texts.filter((text) => !CODE.test(text) && tokenize(text.slice(0, OPENING)).length >= WORDS_IN_PROSE);
  return 2 * long.length >= count;
}
