import { LIMITS } from '../../core/limits';
import type { MemberLearners, MemberOptions } from '../combined/members';
import type { Learner } from '../learner';

type Size = Parameters<Learner<unknown>['cost']>[0];

export const USUAL_EFFORT = 2;
export const MOST_EFFORT = 4;

/** The inner folds test about this many rows. */
export const testedRowsAt = (effort: number) => 1500 * 2 ** (effort - 1);

interface Candidate {
  /** The least effort at which it is tried. */
  effort: number;
  /** The inputs as they are, as numbers and dummies, or as those with their tails drawn in. */
  reads: 'raw' | 'encoded' | 'tamed';
  options(size: Size): MemberOptions | false;
  /** Trees for all the rows, where fewer do to judge it. */
  finalTrees?: number;
}

const always = (options: MemberOptions) => () => options;

const radial = (cost: number, reach: number) => (size: Size) => ({
  kind: 'svm',
  cost,
  gamma: 1 / (reach * Math.max(1, size.width - 1)),
});

/** Small tables take as many steps as large ones, up to a point. */
const layers = (hidden: number[], l2: number) => (size: Size) => ({
  kind: 'network',
  hidden,
  l2,
  epochs: Math.max(10, Math.min(100, Math.round(1e5 / size.rows))),
});

const PORTFOLIO = {
  Baseline: { effort: 1, reads: 'raw', options: always({ kind: 'baseline' }) },
  Boosting: { effort: 1, reads: 'raw', options: always({ kind: 'boosting' }) },
  'Ridge regression': { effort: 1, reads: 'tamed', options: always({ kind: 'ridge' }) },
  'Shallow boosting': { effort: 2, reads: 'raw', options: always({ kind: 'boosting', maxDepth: 2, learningRate: 0.08 }) },
  'Extra trees': { effort: 2, reads: 'raw', options: always({ kind: 'extra-trees', trees: 40 }), finalTrees: 150 },
  'Smooth SVM': { effort: 2, reads: 'tamed', options: radial(1, 2) },
  'Close SVM': { effort: 2, reads: 'tamed', options: radial(8, 1) },
  'Neural network': { effort: 2, reads: 'tamed', options: layers([32], 0.003) },
  'Random forest': { effort: 2, reads: 'raw', options: always({ kind: 'forest', trees: 40 }), finalTrees: 150 },
} satisfies Record<string, Candidate>;

export const CANDIDATE_NAMES = Object.keys(PORTFOLIO) as (keyof typeof PORTFOLIO)[];

export interface Entrant extends Pick<Candidate, 'reads'> {
  name: string;
  /** Its options on the inner folds, and on all the rows. */
  trial: MemberOptions;
  final: MemberOptions;
  /** Rough nanoseconds for one fit. */
  cost: number;
}

interface Choice {
  effort: number;
  only?: readonly string[];
  seed: number;
}

/** The candidates that the effort affords on a table of this size. The baseline is the first. */
export function entrantsFor(members: MemberLearners, size: Size, { effort, only, seed }: Choice): Entrant[] {
  return Object.entries<Candidate>(PORTFOLIO).flatMap(([name, candidate], place) => {
    const given = candidate.effort <= effort && (!only || !place || only.includes(name)) && candidate.options(size);
    if (!given) return [];
    const usual = members.options.parse(given);
    const trial = 'seed' in usual ? { ...usual, seed } : usual;
    const learner = members.learnerFor(trial);
    if (learner.takesDesign && size.width > LIMITS.coefficients) return [];
    const final = candidate.finalTrees ? { ...trial, trees: candidate.finalTrees } : trial;
    return [{ name, reads: candidate.reads, trial, final, cost: learner.cost(size, trial) }];
  });
}
