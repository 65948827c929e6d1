import type { Running } from '../../core/work';
import { HistogramLayout } from './histograms';
import { LevelRanking } from './levels';
import type { GrowthPlan } from './plan';
import { RootHistogram } from './root-histogram';
import { hasManyClasses } from './target';

/** What a plan's trees share. On one thread they grow one after another. */
interface Scratch {
  layout: HistogramLayout | undefined;
  /** In a node of fewer rows, a histogram of every input is mostly empty bins. */
  leastForHistogram: number;
  nextRoot: RootHistogram | undefined;
  ranking: LevelRanking;
  spare: Int32Array;
}

function* makeScratch(plan: GrowthPlan): Running<Scratch> {
  const { binned, binCounts, target, columnsPerSplit, maxDepth, shrinkage } = plan;
  const { rowCount, inputCount } = binned;
  const layout =
    hasManyClasses(target) || plan.randomCuts || inputCount === 0
      ? undefined
      : yield* HistogramLayout.ifWorthwhile(plan);
  const leastForHistogram = layout ? Math.max(8, layout.length / columnsPerSplit / 2) : Infinity;
  // Deeper trees outgrow their histograms, and would read most rows for the next root anyway.
  const carries = layout && shrinkage !== undefined && rowCount >= leastForHistogram * 2 ** maxDepth;
  const mostBins = binCounts.reduce((most, count) => Math.max(most, count), 0);
  return {
    layout,
    leastForHistogram,
    nextRoot: carries ? new RootHistogram(layout, shrinkage) : undefined,
    ranking: new LevelRanking(rowCount, mostBins, plan.levelSmoothing),
    spare: new Int32Array(rowCount),
  };
}

const scratchByPlan = new WeakMap<GrowthPlan, Scratch>();

export function* scratchFor(plan: GrowthPlan): Running<Scratch> {
  if (!scratchByPlan.has(plan)) scratchByPlan.set(plan, yield* makeScratch(plan));
  return scratchByPlan.get(plan)!;
}
