import { defineTask, type Work } from '../../core/work';
import { blocksOf, sequence } from '../../numeric/indices';
import type { Frame } from '../../table/frame';
import { predictInBlocks } from '../blocks';
import type { Prediction } from '../prediction';
import { binFrame, binHere, type Binned } from './binned';
import { combinerFor, type Ensemble } from './ensemble';
import { checkClasses } from './limits';
import { findLeaves } from './leaves';
import type { PackedTree } from './tree';

/** Rows times trees in one unit of work. */
const UNIT_VISITS = 1 << 18;
const VISIT_COST = 40;
const BLOCK_ROWS = 2048;
/** A median keeps a block's rows once for each tree. */
const MOST_KEPT = 1 << 22;

const reachLeaves = defineTask('trees/reach', function* (trees: Pick<PackedTree, 'nodes'>[], binned: Binned) {
  const rows = sequence(binned.rowCount);
  const reached = trees.map(() => new Int32Array(binned.rowCount));
  for (const [at, tree] of trees.entries()) yield* findLeaves(tree, binned, rows, reached[at]);
  return reached;
});

/** Each tree in turn, with the leaf that each row reaches. A tree goes to one worker, so none holds the whole model. */
export async function* leavesReached({ binning, trees }: Ensemble, frame: Frame, work: Work) {
  const [binningWork, treeWork] = work.split([frame.inputs.length, 3 * trees.length]);
  const shared = await binFrame(frame, binning, binningWork);
  const units = blocksOf(trees.length, Math.min(64, Math.ceil(UNIT_VISITS / frame.rowCount))).map(([start, end]) =>
    trees.slice(start, end).map(({ nodes }) => ({ nodes })),
  );
  const cost = frame.rowCount * trees.length * VISIT_COST;
  let next = 0;
  for await (const reached of treeWork.stream(reachLeaves, { units, count: units.length, shared, cost })) {
    for (const leafOf of reached) {
      yield { tree: trees[next++], leafOf };
      await work.pause();
    }
  }
}

/** For large trees: they are shared out among the workers. */
export async function predictByTrees(model: Ensemble, frame: Frame, work: Work): Promise<Prediction> {
  checkClasses(frame.rowCount, model.rule.classCount);
  const combiner = combinerFor(model.rule, frame.rowCount);
  for await (const { tree, leafOf } of leavesReached(model, frame, work)) combiner.add(tree, leafOf);
  return combiner.prediction();
}

const predictBlock = defineTask('trees/predict', function* (frame: Frame, { binning, rule, trees }: Ensemble) {
  const binned = binHere(frame, binning);
  const rows = sequence(frame.rowCount);
  const leafOf = new Int32Array(frame.rowCount);
  const combiner = combinerFor(rule, frame.rowCount);
  for (const tree of trees) {
    yield* findLeaves(tree, binned, rows, leafOf);
    combiner.add(tree, leafOf);
  }
  return combiner.prediction();
});

/** For small trees: the rows are shared out among the workers. */
export async function predictByRows(model: Ensemble, frame: Frame, work: Work): Promise<Prediction> {
  const { rule, trees } = model;
  checkClasses(frame.rowCount, rule.classCount);
  const size = {
    outputs: Math.max(1, rule.classCount),
    blockRows: Math.min(BLOCK_ROWS, rule.kind === 'median' ? Math.ceil(MOST_KEPT / trees.length) : Infinity),
    cost: frame.rowCount * (trees.length + frame.inputs.length) * VISIT_COST,
  };
  return predictInBlocks(predictBlock, model, frame, size, work);
}
