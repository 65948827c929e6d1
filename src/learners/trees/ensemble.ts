import type { Binning } from './binned';
import type { Member, Aggregation, Combiner } from './combiner';
import { WeightedMedians } from './medians';
import { AdditiveScores } from './sums';
import { MeanPrediction, SammeVotes } from './averaging';

export interface Ensemble {
  binning: Binning;
  rule: Aggregation;
  trees: Member[];
  /** Those that were grown after `trees`, and dropped when the last of them showed a drift. */
  dropped?: Member[];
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
