import type { Running } from '../../core/work';
import { shuffle, type Random } from '../../numeric/random';
import { findLeaves } from './leaves';
import type { GrowthPlan } from './plan';
import { leafError } from './target';
import { inputsUsed, type PackedTree } from './tree';

/**
 * Permutation importance: how much a tree's mean squared error on `rows` rises when each input is shuffled among them
 * (Breiman 2001).
 */
export function* permutationImportance(
  tree: PackedTree,
  { binned, target }: GrowthPlan,
  rows: Int32Array,
  random: Random,
): Running<Float64Array> {
  const rises = new Float64Array(binned.inputCount);
  if (rows.length === 0) return rises;
  const partners = shuffle(rows.slice(), random);
  const leafOf = new Int32Array(binned.rowCount);
  function* meanError(input?: number): Running<number> {
    yield* findLeaves(tree, binned, rows, leafOf, input === undefined ? undefined : { input, partners });
    return (
      rows.reduce((sum, row) => sum + leafError(target, tree.leaves, leafOf[row], target.values[row]), 0) / rows.length
    );
  }

  const unshuffled = yield* meanError();
  for (const input of inputsUsed(tree)) rises[input] = (yield* meanError(input)) - unshuffled;
  return rises;
}
