import type { Running } from '../../../core/work';
import { indicesWhere } from '../../../numeric/indices';
import { countGaps, takeColumn } from '../../../table/column';
import { rowWeights, type TreeData } from '../sample';
import { branchAt, leadingClass, ROOT_NODE } from '../tree';
import { complexities, survives } from './complexity';
import { growBinary, type Limits, type BinaryMethod } from './grow';

export interface PruningFold<Options> {
  sample: TreeData;
  options: Options;
  foldOf: Int32Array;
  /** A typical price for each row of the cp table, descending. */
  prices: number[];
}

/** For each price, the sum of the held-out rows' losses and of their squares. */
export interface PruningLosses {
  sums: Float64Array;
  squares: Float64Array;
}

/** Grows a tree without one fold, and scores that fold's rows on it at every price. */
export function* foldLosses<Options extends Limits>(
  fold: number,
  { sample, options, foldOf, prices }: PruningFold<Options>,
  method: BinaryMethod<Options>,
): Running<PruningLosses> {
  const { inputs, target, rowCount } = sample;
  const kept = indicesWhere(rowCount, (row) => foldOf[row] !== fold);
  const rest: TreeData = {
    ...sample,
    rowCount: kept.length,
    inputs: inputs.map((input) => takeColumn(input, kept)),
    target: takeColumn(target, kept),
  };
  const needsSurrogates = inputs.some((input) => input.type === 'category' || countGaps(input) > 0);
  const { tree } = yield* growBinary(rest, needsSurrogates ? options : { ...options, surrogates: 0 }, method, {
    explains: false,
  });
  const complexity = complexities(tree);
  // Risks are sums over rows, so prices shrink with the rows.
  const scale = tree.nodes.weight[ROOT_NODE] / rowCount;
  const weights = rowWeights(sample);
  const losses = { sums: new Float64Array(prices.length), squares: new Float64Array(prices.length) };
  for (const row of indicesWhere(rowCount, (at) => foldOf[at] === fold)) {
    let node = ROOT_NODE;
    for (let i = 0; i < prices.length; i++) {
      while (survives(complexity[node], prices[i] * scale))
        node = tree.nodes.firstChild[node] + branchAt(tree, node, inputs, row);
      const miss =
        target.type === 'number'
          ? target.values[row] - tree.values[node]
          : Number(leadingClass(tree, node) !== target.codes[row]);
      const loss = weights[row] * miss * miss;
      losses.sums[i] += loss;
      losses.squares[i] += loss * loss;
    }
    if (row % 1024 === 0) yield;
  }
  return losses;
}

/** Each price's summed loss over all folds, with its standard error (Breiman et al. 1984, section 11.5). */
export function pooledLosses(folds: readonly PruningLosses[], rowCount: number) {
  return Array.from(folds[0].sums, (_, i) => {
    const loss = folds.reduce((total, { sums }) => total + sums[i], 0);
    const squared = folds.reduce((total, { squares }) => total + squares[i], 0);
    return { loss, error: Math.sqrt(Math.max(0, squared - (loss * loss) / rowCount)) };
  });
}
