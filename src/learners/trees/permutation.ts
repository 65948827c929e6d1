import type { Running } from '../../core/work';
import { sequence, takeCodes, takeNumbers } from '../../numeric/indices';
import { shuffle, type Random } from '../../numeric/random';
import { takeBinned, type Binned } from './binned';
import type { Plan } from './search';
import { leafError } from './target';
import { findLeaves, inputsUsed, type Tree } from './tree';

/** Gives one input of `copy` the values that `source` has in `rows`. */
function copyInput(copy: Binned, { bytes, codes, inputCount }: Binned, input: number, rows: Int32Array): void {
  if (codes[input]) copy.codes[input] = takeCodes(codes[input], rows);
  else for (let i = 0; i < rows.length; i++) copy.bytes[i * inputCount + input] = bytes[rows[i] * inputCount + input];
}

/** How much a tree's mean squared error on `rows` rises when each input is shuffled among them (Breiman 2001). */
export function* errorRises(
  tree: Tree,
  { binned, target }: Plan,
  rows: Int32Array,
  random: Random,
): Running<Float64Array> {
  const rises = new Float64Array(binned.inputCount);
  if (rows.length === 0) return rises;
  const copy = takeBinned(binned, rows);
  const actual = takeNumbers(target.values, rows);
  const all = sequence(rows.length);
  const leafOf = new Int32Array(rows.length);
  function* meanError(): Running<number> {
    yield* findLeaves(tree, copy, all, leafOf);
    return leafOf.reduce((sum, leaf, i) => sum + leafError(target, tree.leaves, leaf, actual[i]), 0) / rows.length;
  }

  const unshuffled = yield* meanError();
  const shuffled = shuffle(rows.slice(), random);
  for (const input of inputsUsed(tree)) {
    copyInput(copy, binned, input, shuffled);
    rises[input] = (yield* meanError()) - unshuffled;
    copyInput(copy, binned, input, rows);
  }
  return rises;
}
