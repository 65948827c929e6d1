import type { Prediction } from '../learner';
import type { Binning } from './binned';
import { WeightedMedians } from './medians';
import { AdditiveScores } from './sums';
import { MeanPrediction, SammeVotes } from './averaging';
import type { LeafFormat } from './target';
import type { PackedTree } from './tree';

export interface Member extends PackedTree {
  weight: number;
}

/** How trees make one prediction. `present` lists the classes that the training rows have. */
export type Aggregation = LeafFormat &
  (
    | { kind: 'mean' | 'median' }
    | { kind: 'votes'; present: number[] }
    /** Each score, or the number, starts from `starts`. The trees add in turn to those listed in `outputs`. */
    | { kind: 'sum'; starts: number[]; outputs: number[] }
  );

export interface Ensemble {
  binning: Binning;
  rule: Aggregation;
  trees: Member[];
  /** Those that were grown after `trees`, and dropped when the last of them showed a drift. */
  dropped?: Member[];
}

/** Some rows' predictions, built up a tree at a time. */
export interface Combiner {
  /** `leafOf` holds the leaf that each row reaches. */
  add(tree: Member, leafOf: Int32Array): void;
  /** From the trees so far. */
  prediction(): Prediction;
}

export function combinerFor(rule: Aggregation, rowCount: number): Combiner {
  if (rule.kind === 'sum') return new AdditiveScores(rule, rowCount);
  if (rule.kind === 'votes') return new SammeVotes(rule, rowCount);
  return rule.kind === 'mean' ? new MeanPrediction(rule, rowCount) : new WeightedMedians(rule, rowCount);
}

/** Each round has its own seed and ignores those after it, so the first rounds are the smaller ensemble. */
export function firstRounds(model: Ensemble, count: number): Ensemble {
  const grown = [...model.trees, ...(model.dropped ?? [])];
  const wanted = count * treesPerRound(model.rule);
  return wanted >= grown.length ? model : { ...model, trees: grown.slice(0, wanted), dropped: undefined };
}

/** A round counts as one tree, though with several classes gradient boosting grows one for each. */
export const treesPerRound = (rule: Aggregation) => (rule.kind === 'sum' ? rule.outputs.length : 1);
