import { checkLimit, LIMITS } from '../../core/limits';
import { takeCodes } from '../../numeric/indices';
import { GAP, lengthOf, type CategoryColumn } from '../column';
import { asCategory, categoryOf } from '../levels';
import { valueAsColumn, type Value } from './value';

/** Any value as text: a number by its digits, and a date as in ISO 8601. */
export const spelled = (value: Value): CategoryColumn =>
  asCategory(valueAsColumn(value, '', (value.type === 'category' ? value.codes : value.values).length));

/** Told the length of each text before it is made. */
type Reserve = (characters: number) => void;

/** A text made from each row's texts. A gap among them gives a gap, and so does an empty result. */
export function combineTexts(
  operands: readonly CategoryColumn[],
  combine: (texts: string[], reserve: Reserve) => string,
): CategoryColumn {
  let total = 0;
  const reserve: Reserve = (characters) =>
    checkLimit(
      (total += characters),
      LIMITS.textBytes,
      (count) => `The texts need at least ${count} characters`,
      'Make them shorter',
    );
  const texts = operands.map(({ codes, levels }) => levels[codes[0]]);
  const made = () => (texts.some((text) => text === undefined) ? null : combine(texts, reserve) || null);
  const varying = [...operands.keys()].filter((at) => lengthOf(operands[at]) !== 1);
  if (varying.length !== 1) {
    return categoryOf('', lengthOf(operands[varying[0] ?? 0]), (row) => {
      for (const at of varying) texts[at] = operands[at].levels[operands[at].codes[row]];
      return made();
    });
  }
  // Among constants, each level is worked on once.
  const { codes, levels } = operands[varying[0]];
  const byLevel = categoryOf('', levels.length + 1, (code) => {
    texts[varying[0]] = levels[code];
    return made();
  });
  return {
    ...byLevel,
    codes: takeCodes(
      byLevel.codes,
      codes.map((code) => (code === GAP ? levels.length : code)),
    ),
  };
}

export function concatenated(texts: string[], reserve: Reserve): string {
  reserve(texts.reduce((sum, { length }) => sum + length, 0));
  return texts.join('');
}

export function replaced([text, part, replacement]: string[], reserve: Reserve): string {
  const pieces = part ? text.split(part) : [text];
  reserve(text.length + (pieces.length - 1) * (replacement.length - part.length));
  return pieces.join(replacement);
}

/** Characters are code points, as in R and SQL. */
const charactersOf = (text: string) => (/[\ud800-\udfff]/.test(text) ? Array.from(text) : text);

export const characterCount = (text: string) => charactersOf(text).length;

/** From 1, with both ends in. */
export function substring([text, from, to = 'Infinity']: string[]): string {
  const part = charactersOf(text).slice(Math.max(0, Math.floor(Number(from)) - 1), Math.max(0, Number(to)));
  return typeof part === 'string' ? part : part.join('');
}
