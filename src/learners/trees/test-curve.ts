import type { Work } from '../../core/work';
import { indicesWhere, takeCodes, takeNumbers } from '../../numeric/indices';
import { isGap } from '../../table/column';
import { takeFrame, type Frame, type Variable } from '../../table/frame';
import type { Fitted } from '../learner';
import { emptyCurve, errorOf, extend, rowsForCurve, type ErrorByTrees } from './curve';
import { combinerFor, treesPerRound, type Ensemble } from './ensemble';
import { leavesReached } from './predict';
import { targetValuesOf } from './target';

/** Adds to a finished ensemble's view the error that its first trees make on the test rows. */
export async function withTestCurve(fit: Fitted<Ensemble, unknown>, test: Frame, target: Variable, work: Work) {
  const { model } = fit;
  const { rule, trees } = model;
  const view = fit.view as ErrorByTrees;
  const known = indicesWhere(test.rowCount, (row) => !isGap(target, row));
  if (known.length === 0 || trees.length === 0) return view;
  const rows = takeCodes(known, rowsForCurve(known.length, rule, trees.length));
  const actual = takeNumbers(targetValuesOf(target), rows);
  const curve = emptyCurve('test', rows.length, known.length);
  const combiner = combinerFor(rule, rows.length);
  const measure = () => errorOf(view, combiner.prediction(), actual);
  let count = 0;
  for await (const { tree, leafOf } of leavesReached(model, takeFrame(test, rows), work)) {
    combiner.add(tree, leafOf);
    const rounds = ++count / treesPerRound(rule);
    if (Number.isInteger(rounds)) extend(curve, rounds, count === trees.length, measure);
  }
  return { ...view, curves: [...view.curves, curve] };
}
