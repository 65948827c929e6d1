import { checkLimit, LIMITS } from '../core/limits';
import { counted, whole } from '../core/words';
import type { LearnerOptions } from '../learners/registry';
import { partition } from '../numeric/groups';
import { sequence } from '../numeric/indices';
import { randomStream, shuffle } from '../numeric/random';
import { extent } from '../numeric/summary';
import { GAP, type CategoryColumn } from '../table/column';
import { takeTraining, type Training } from '../table/frame';

/** Takes one row of each level that the draw lost, since a learner can predict only the levels that it has met. */
function keepLevels({ codes, levels }: CategoryColumn, copies: Int32Array, order: Int32Array): void {
  const isMet = new Uint8Array(levels.length);
  for (const row of order) if (copies[row] > 0 && codes[row] !== GAP) isMet[codes[row]] = 1;
  for (const row of order) if (codes[row] !== GAP && !isMet[codes[row]]) isMet[codes[row]] = copies[row] = 1;
}

/**
 * The rows that the learner is fitted to, in their order. Oversampling repeats each class's rows, as evenly as it can,
 * up to the size of the commonest. Undersampling draws from each as many as the rarest has.
 */
export function resampled(training: Training, options: LearnerOptions): Training {
  const { target, inputs, rowCount } = training;
  if (!options.resample || target.type === 'number') return training;
  const random = randomStream('seed' in options ? options.seed : 1, rowCount);
  const classes = partition(target.codes, target.levels.length).filter(({ length }) => length > 0);
  const size = extent(classes.map(({ length }) => length))[options.resample === 'over' ? 1 : 0];
  checkLimit(
    Math.max(0, size * classes.length - rowCount) * Math.max(inputs.length, classes.length),
    LIMITS.madeCells,
    (count) => `Oversampling would add ${count} cells`,
    'Undersample, or use class weights',
  );
  const copies = new Int32Array(rowCount);
  for (const rows of classes) {
    shuffle(rows, random);
    for (let drawn = 0; drawn < size; drawn++) copies[rows[drawn % rows.length]]++;
  }
  if (options.resample === 'under') {
    const order = shuffle(sequence(rowCount), random);
    for (const input of inputs) if (input.type === 'category') keepLevels(input, copies, order);
  }
  const taken = new Int32Array(copies.reduce((sum, count) => sum + count, 0));
  for (let row = 0, end = 0; row < rowCount; row++) taken.fill(row, end, (end += copies[row]));
  return taken.length === rowCount ? training : takeTraining(training, taken);
}

/** What resampling did to a reported fit. */
export function resamplingNotes(given: Training, drawn: Training, isCalibrated: boolean): string[] {
  if (drawn === given) return [];
  const isOver = drawn.rowCount > given.rowCount;
  return [
    [
      `The ${counted(given.rowCount, 'training row')} were ${isOver ? 'over' : 'under'}sampled to ${whole(drawn.rowCount)}, to make the classes equally common.`,
      ...(isOver ? ['The copies flatter the fit’s own tests and errors, so judge by held-out rows.'] : []),
      ...(isCalibrated ? [] : ['The probabilities of rare classes run high unless you calibrate them.']),
    ].join(' '),
  ];
}
