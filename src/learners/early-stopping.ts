import * as z from 'zod';
import { Problem } from '../core/problem';
import { counted } from '../core/words';
import { indicesWhere, sequence } from '../numeric/indices';
import { randomStream, shuffle } from '../numeric/random';

const WHEN_STOPPING = { when: { earlyStopping: [true] }, advanced: true };

/** For a learner that improves in `rounds`, such as trees or epochs. */
export const stoppingOptions = (rounds: string, patience: number) => ({
  earlyStopping: z
    .boolean()
    .default(false)
    .meta({
      title: 'Stop early',
      description: `Sets some training rows aside, and keeps the number of ${rounds} that predicts them best.`,
    }),
  stoppingShare: z
    .number()
    .min(0.01)
    .max(0.5)
    .default(0.2)
    .meta({
      title: 'Share set aside',
      description: 'Of the training rows. Nothing is fitted to them.',
      ...WHEN_STOPPING,
    }),
  patience: z
    .int()
    .min(1)
    .max(10_000)
    .default(patience)
    .meta({
      title: 'Patience',
      description: `It stops once this many ${rounds} have brought no new best.`,
      ...WHEN_STOPPING,
    }),
});

/**
 * The validation set for early stopping, a stratified random share of the training rows: of each class, rounded down,
 * so that none loses all its rows. `values` are the target's numbers, or its codes if there are classes.
 */
export function validationRows(values: ArrayLike<number>, classCount: number, share: number, seed: number) {
  const groupOf = (row: number) => (classCount ? values[row] : 0);
  const sizes = new Float64Array(Math.max(1, classCount));
  for (let row = 0; row < values.length; row++) sizes[groupOf(row)]++;
  const wanted = sizes.map((size) => Math.floor(share * size));
  const isAside = new Uint8Array(values.length);
  for (const row of shuffle(sequence(values.length), randomStream(seed)))
    isAside[row] = Number(wanted[groupOf(row)]-- > 0);
  const aside = indicesWhere(values.length, (row) => isAside[row]);
  if (aside.length === 0) {
    throw new Problem(
      `With ${counted(values.length, 'training row')}, none is left to stop early on. Set aside a larger share, or turn early stopping off.`,
    );
  }
  return { kept: indicesWhere(values.length, (row) => !isAside[row]), aside };
}
