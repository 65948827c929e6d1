import type { Prediction } from '../prediction';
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
    /**
     * Each score, or the number, starts from `starts`. The trees add in turn to those listed in `outputs`. With a `link`,
     * the score is the number's logarithm.
     */
    | { kind: 'sum'; starts: number[]; outputs: number[]; link?: 'log' }
  );

/** Some rows' predictions, built up a tree at a time. */
export interface Combiner {
  /** `leafOf` holds the leaf that each row reaches. */
  add(tree: Member, leafOf: Int32Array): void;
  /** From the trees so far. */
  prediction(): Prediction;
}
