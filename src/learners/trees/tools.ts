import type { Running } from '../../core/work';
import { HistogramLayout } from './histograms';
import { LevelRanking } from './levels';
import { NextRoot } from './next-root';
import type { Plan } from './search';
import { hasManyClasses } from './target';

/** What a plan's trees share. On one thread they grow one after another. */
interface Tools {
  layout: HistogramLayout | undefined;
  /** In a node of fewer rows, a histogram of every input is mostly empty bins. */
  leastForHistogram: number;
  nextRoot: NextRoot | undefined;
  ranking: LevelRanking;
  spare: Int32Array;
}

function* makeTools(plan: Plan): Running<Tools> {
  const { binned, binCounts, target, columnsPerSplit, maxDepth, shrinkage } = plan;
  const { rowCount, inputCount } = binned;
  const layout = hasManyClasses(target) || inputCount === 0 ? undefined : yield* HistogramLayout.ifWorthwhile(plan);
  const leastForHistogram = layout ? Math.max(8, layout.length / columnsPerSplit / 2) : Infinity;
  // Deeper trees outgrow their histograms, and would read most rows for the next root anyway.
  const carries = layout && shrinkage !== undefined && rowCount >= leastForHistogram * 2 ** maxDepth;
  const mostBins = binCounts.reduce((most, count) => Math.max(most, count), 0);
  return {
    layout,
    leastForHistogram,
    nextRoot: carries ? new NextRoot(layout, shrinkage) : undefined,
    ranking: new LevelRanking(rowCount, mostBins),
    spare: new Int32Array(rowCount),
  };
}

const toolsByPlan = new WeakMap<Plan, Tools>();

export function* toolsFor(plan: Plan): Running<Tools> {
  if (!toolsByPlan.has(plan)) toolsByPlan.set(plan, yield* makeTools(plan));
  return toolsByPlan.get(plan)!;
}
