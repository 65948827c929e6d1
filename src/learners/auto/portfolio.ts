import { LIMITS } from '../../core/limits';
import { pow } from '../../numeric/portable';
import type { MemberLearners, MemberOptions } from '../combined/members';
import type { Testing } from '../inner-folds';
import type { Learner } from '../learner';

type Size = Parameters<Learner<unknown>['cost']>[0];

export const USUAL_EFFORT = 2;
export const MOST_EFFORT = 4;

/** Into how many inner folds the rows are cut, and about how many of them are tested. */
export const testingAt = (effort: number): Testing => ({
  folds: effort > USUAL_EFFORT ? 5 : 3,
  rows: 1500 * 2 ** (effort - 1),
});

interface Candidate {
  /** The least effort at which it is tried. */
  effort: number;
  /** The inputs as they are, or as numbers and dummies. */
  reads: 'raw' | 'encoded';
  options(size: Size): MemberOptions | false;
  /** What differs in the fit to all the rows. */
  final?: Partial<MemberOptions>;
}

/** `trees` is the most: the folds find how many. Each class takes trees of its own. */
const boosting = (effort: number, options: object, mostClasses = Infinity): Candidate => ({
  effort,
  reads: 'raw',
  options: ({ classes }) => classes <= mostClasses && { kind: 'boosting', minLeaf: 2, ...options },
});

/** A few trees do to judge it by. */
const bag = (effort: number, kind: string): Candidate => ({
  effort,
  reads: 'raw',
  options: () => ({ kind, trees: 30 }),
  final: { trees: 100 },
});

const onNumbers = (effort: number, options: Candidate['options']): Candidate => ({ effort, reads: 'encoded', options });

/** The penalty is so many rows' worth, so that it fades as rows grow. */
const ridge = (effort: number, penalty: number) =>
  onNumbers(effort, ({ rows }) => ({ kind: 'ridge', lambda: penalty / Math.max(1, rows) }));

const radial = (effort: number, cost: number, reach: number) =>
  onNumbers(effort, ({ width }) => ({ kind: 'svm', cost, gamma: 1 / (reach * Math.max(1, width - 1)) }));

/** It sees about `seen` rows in all its epochs. */
const network = (effort: number, hidden: number[], seen: number, dropout = 0) =>
  onNumbers(effort, ({ rows }) => ({
    kind: 'network',
    hidden,
    dropout,
    l2: 5 / Math.max(1, rows),
    learningRate: 0.007,
    decay: 0.003,
    epochs: Math.max(8, Math.min(150, Math.round(seen / rows))),
  }));

const PORTFOLIO = {
  Baseline: { effort: 1, reads: 'raw', options: () => ({ kind: 'baseline' }) },
  Boosting: boosting(1, {
    trees: 400,
    maxDepth: 5,
    learningRate: 0.07,
    columnShare: 0.3,
    rowShare: 0.8,
    leafPenalty: 2,
  }),
  'Ridge regression': ridge(1, 10),
  'Randomized boosting': boosting(
    2,
    { trees: 450, cuts: 'random', learningRate: 0.09, columnShare: 0.5, rowShare: 1 },
    8,
  ),
  'Extra trees': bag(2, 'extra-trees'),
  SVM: radial(2, 6, 1),
  'Neural network': network(2, [48], 6e4),
  'Slow boosting': boosting(3, { trees: 2000, learningRate: 0.03, minLeaf: 10 }),
  'Shallow boosting': boosting(3, { trees: 1000, maxDepth: 2, learningRate: 0.1 }),
  'Smooth SVM': radial(3, 1, 2),
  'Deep network': network(3, [64, 32], 2e5, 0.1),
  'Strong ridge': ridge(3, 100),
  'Quadratic discriminant': onNumbers(
    3,
    ({ classes }) => classes > 1 && { kind: 'discriminant', covariance: 'separate', shrinkage: 0.2 },
  ),
  'Random forest': bag(3, 'forest'),
  'Deep boosting': boosting(4, { trees: 2000, maxDepth: 9, learningRate: 0.03, leafPenalty: 5 }),
  'Slow randomized boosting': boosting(4, {
    trees: 3000,
    cuts: 'random',
    maxDepth: 7,
    learningRate: 0.04,
    columnShare: 0.8,
  }),
  'Close SVM': radial(4, 20, 0.3),
  'Stiff SVM': radial(4, 50, 8),
  'Wide network': network(4, [128, 64], 6e5, 0.1),
  'Nearest neighbours': onNumbers(4, () => ({ kind: 'knn', k: 10 })),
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

/** At the usual effort, no other kind of model may cost more than this share of the first boosting. Each step up triples it. */
const ALLOWANCE = 0.5;
/** Nanoseconds that any table affords. */
const LEAST_ALLOWANCE = 2e8;

/** The candidates that the effort affords on a table of this size. The baseline is the first. */
export function entrantsFor(members: MemberLearners, size: Size, { effort, only, seed }: Choice): Entrant[] {
  const offered = Object.entries<Candidate>(PORTFOLIO).flatMap(([name, candidate]): Entrant[] => {
    const given = candidate.effort <= effort && candidate.options(size);
    if (!given) return [];
    const usual = members.options.parse(given);
    const trial = 'seed' in usual ? { ...usual, seed } : usual;
    const learner = members.learnerFor(trial);
    if (learner.takesDesign && size.width > LIMITS.coefficients) return [];
    return [
      { name, reads: candidate.reads, trial, final: { ...trial, ...candidate.final }, cost: learner.cost(size, trial) },
    ];
  });
  const [baseline, yardstick] = offered;
  const allowance = Math.max(LEAST_ALLOWANCE, ALLOWANCE * yardstick.cost) * pow(3, effort - USUAL_EFFORT);
  const isAffordable = ({ trial, cost }: Entrant) => trial.kind === 'boosting' || cost <= allowance;
  return offered.filter(
    (entrant) => entrant === baseline || (isAffordable(entrant) && (only?.includes(entrant.name) ?? true)),
  );
}
