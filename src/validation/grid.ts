import { complaint } from '../core/complaint';
import { titleOf } from '../core/kinds';
import { LIMITS } from '../core/limits';
import { Problem } from '../core/problem';
import { quoted, quotedList, whole } from '../core/words';
import type { Extent } from '../learners/learner';
import { learnerFor, learnerOptions, type LearnerOptions } from '../learners/registry';
import { USUAL_TUNE, type TuneOptions } from '../learners/shared-options';
import { randomStream } from '../numeric/random';

/** One combination of the grid's values, and the learner that has them. */
export interface GridPoint {
  values: Record<string, unknown>;
  learner: LearnerOptions;
}

/** Every combination of places in lists of these sizes, the first varying fastest; or `trials` distinct random ones. */
function combinations(sizes: readonly number[], { trials = Infinity, seed }: TuneOptions): number[][] {
  const total = sizes.reduce((product, size) => product * size, 1);
  if (trials < total) {
    const random = randomStream(seed);
    const drawn = new Map<string, number[]>();
    while (drawn.size < trials) {
      const places = sizes.map((size) => random.below(size));
      drawn.set(places.join(), places);
    }
    return [...drawn.values()];
  }
  if (total > LIMITS.trials) {
    throw new Problem(
      `The grid has ${whole(total)} combinations, and the limit is ${whole(LIMITS.trials)}. Set a number of random trials, or list fewer values.`,
    );
  }
  return sizes.reduce<number[][]>(
    (made, size) => Array.from({ length: size }, (_, place) => made.map((places) => [...places, place])).flat(),
    [[]],
  );
}

/** JSON has no undefined, so in a grid null asks for an option's default. */
export const asOptions = (values: GridPoint['values']) =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, value ?? undefined]));

/** The learner at one point of its grid, without its tuning and its steps. */
export function withValues(options: LearnerOptions, values: GridPoint['values']): LearnerOptions {
  // The learner's steps are already part of the question, and carry links that a recipe does not.
  const parsed = learnerOptions.safeParse(
    { ...options, tune: undefined, steps: undefined, ...asOptions(values) },
    { reportInput: true },
  );
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new Problem(
    `The grid cannot try ${JSON.stringify(values)}: ${issue.path.join('.') || 'it'} ${complaint(issue)}.`,
  );
}

/** The points to try, each checked by the learner's own schema. */
export function gridPoints(options: LearnerOptions, tune: TuneOptions, extent: Extent): GridPoint[] {
  const learner = learnerFor(options);
  const tunable = [
    ...Object.keys(learner.options.shape).filter((name) => name !== 'kind' && name !== 'positive'),
    'classWeights',
    'resample',
  ];
  const grid = Object.entries(tune.grid ?? learner.space?.(extent) ?? {});
  const unknown = grid.find(([name]) => !tunable.includes(name));
  if (unknown || grid.length === 0) {
    const fault = unknown
      ? `${titleOf(learner)} has no option ${quoted(unknown[0])} to tune`
      : 'The grid to tune is empty';
    throw new Problem(`${fault}. List values for any of ${quotedList(tunable, 30)}.`);
  }
  const sizes = grid.map(([, values]) => values.length);
  return combinations(sizes, tune.grid ? tune : { ...tune, trials: tune.trials ?? USUAL_TUNE.trials }).map((places) => {
    const values = Object.fromEntries(grid.map(([name, list], i) => [name, list[places[i]]]));
    return { values, learner: withValues(options, values) };
  });
}
