import { quoted, rounded, toDigits } from '../../../core/words';
import type { Cell } from '../../../table/column';
import type { ShapleyScale } from './explainer';
import type { Accounting, Reason } from './row-reasons';

const QUANTITIES: Record<ShapleyScale, string> = {
  prediction: 'prediction',
  probability: 'probability of',
  logOdds: 'log odds of',
  votes: 'share of votes for',
  log: 'logarithm of the prediction',
  log1p: 'logarithm of 1 + the prediction',
  sqrt: 'square root of the prediction',
  score: 'model’s score',
};

/** What the contributions add up to: `log odds of “bad”`. */
export const quantityWords = ({ scale, class: level }: Accounting) =>
  level === undefined ? QUANTITIES[scale] : `${QUANTITIES[scale]} ${quoted(level)}`;

export const quantityTitle = (accounting: Accounting) =>
  quantityWords(accounting).replace(/^./, (first) => first.toUpperCase());

export const isShare = ({ scale }: Accounting) => scale === 'probability' || scale === 'votes';

/** A number loses only far decimals, and a year gets no comma. */
export function cellText(cell: Cell): string {
  if (typeof cell !== 'number') return cell ?? 'missing';
  return String(Math.abs(cell) < 1e4 ? toDigits(cell, 6) : Number(cell.toFixed(2)));
}

/** The size of a contribution. That of a share is in percentage points. */
const amountWords = (contribution: number, accounting: Accounting) =>
  isShare(accounting) ? `${rounded(100 * Math.abs(contribution), 3)} points` : rounded(Math.abs(contribution), 3);

/** `“debt” is 41, which raises the log odds of “bad” by 1.2`. */
export function reasonWords({ column, cell, contribution }: Reason, accounting: Accounting): string {
  const value = typeof cell === 'string' ? quoted(cell) : cellText(cell);
  const change = `${contribution > 0 ? 'raises' : 'lowers'} the ${quantityWords(accounting)}`;
  return `${quoted(column)} is ${value}, which ${change} by ${amountWords(contribution, accounting)}`;
}

export const methodWords = ({ method }: Pick<Accounting, 'method'>) =>
  method === 'exact' ? 'exact Shapley values' : 'Shapley values, estimated by sampling';
