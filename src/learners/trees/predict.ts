import { defineTask, type Work } from '../../core/work';
import { blocksOf, sequence } from '../../numeric/indices';
import type { Frame } from '../../table/frame';
import type { Prediction } from '../learner';
import { binFrame, type Binned, type Binning } from './binned';
import { checkClasses } from './limits';
import { Tally, type Outcome } from './target';
import { findLeaves, type Tree } from './tree';

export interface Ensemble {
  binning: Binning;
  outcome: Outcome;
  trees: Tree[];
}

/** Rows times trees in one unit of work. */
const UNIT_VISITS = 1 << 18;
const VISIT_COST = 40;

const reachLeaves = defineTask('trees/predict', function* (trees: Pick<Tree, 'nodes'>[], binned: Binned) {
  const rows = sequence(binned.rowCount);
  const reached = trees.map(() => new Int32Array(binned.rowCount));
  for (const [at, tree] of trees.entries()) yield* findLeaves(tree, binned, rows, reached[at]);
  return reached;
});

/** The mean of the trees' predictions. Each tree goes to one worker, so no worker holds the whole model. */
export async function predictMean(
  { binning, outcome, trees }: Ensemble,
  frame: Frame,
  work: Work,
): Promise<Prediction> {
  checkClasses(frame.rowCount, outcome.classCount);
  const [binningWork, treeWork] = work.split([frame.inputs.length, 3 * trees.length]);
  const shared = await binFrame(frame, binning, binningWork);
  const units = blocksOf(trees.length, Math.min(64, Math.ceil(UNIT_VISITS / frame.rowCount))).map(([start, end]) =>
    trees.slice(start, end).map(({ nodes }) => ({ nodes })),
  );
  const cost = frame.rowCount * trees.length * VISIT_COST;
  const rows = sequence(frame.rowCount);
  const tally = new Tally(outcome, frame.rowCount);
  let next = 0;
  for await (const reached of treeWork.stream(reachLeaves, { units, count: units.length, shared, cost })) {
    for (const leafOf of reached) tally.add(trees[next++].leaves, leafOf, rows);
    await work.pause();
  }
  return tally.means();
}
