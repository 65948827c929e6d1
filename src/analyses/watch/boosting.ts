import { defineTask, recorded, runOne, type Running, type Work } from '../../core/work';
import { adaboost } from '../../learners/adaboost';
import { boost, type RoundState } from '../../learners/trees/boost/rounds';
import { firstRounds, type Ensemble } from '../../learners/trees/ensemble';
import { binTrainingData } from '../../learners/trees/training';
import { ROOT_LINK, unpackTest, type PackedTree } from '../../learners/trees/tree';
import { mean } from '../../numeric/summary';
import type { WatchOptions } from './options';
import { ORDINARY } from './ordinary';
import type { AxisRange, WatchedPoints } from './stage';
import { classesFrom, classTraining, surfaceGridOf, mistakesOf, type Region } from './training';

/** Rough nanoseconds for a stump. */
const ROUND_COST = 2e5;

type Job = Parameters<typeof boost.run>[0];
type Boosted = Extract<ReturnType<typeof boost.run>, { rule: unknown }>;

const roundsTask = defineTask('watch/boost', function* (job: Job) {
  const states: RoundState[] = [];
  return { fit: yield* recorded('round', boost.run(job, undefined) as Running<Boosted>, states), states };
});

/** Where a stump cuts. One that found no split has no cut. */
function cutOf({ nodes }: PackedTree, { binning }: Ensemble) {
  if (nodes[ROOT_LINK] < 0) return undefined;
  const { input, cut } = unpackTest(nodes[nodes[ROOT_LINK]]);
  return { axis: input === 0 ? ('x' as const) : ('y' as const), threshold: binning[input][cut] };
}

/** A prediction changes only at a stump's cut, so one place in each rectangle between the cuts tells all. */
async function regionsOf(model: Ensemble, stage: WatchedPoints, work: Work): Promise<Region[]> {
  const cuts = model.trees.map((tree) => cutOf(tree, model));
  const [across, up] = (['x', 'y'] as const).map((axis, j) => {
    const inner = cuts.flatMap((cut) => (cut?.axis === axis ? [cut.threshold] : []));
    const edges = [...new Set([...stage.ranges[j], ...inner])].sort((a, b) => a - b);
    return edges.slice(1).map((high, at): AxisRange => [edges[at], high]);
  });
  const middle = ([low, high]: AxisRange) => (low + high) / 2;
  const prediction = await adaboost.predict(model, surfaceGridOf(stage, across.map(middle), up.map(middle)), work);
  return Array.from(classesFrom(prediction), (code, cell) => ({
    x: across[cell % across.length],
    y: up[Math.floor(cell / across.length)],
    code,
    share: prediction[code][cell],
  }));
}

export async function recordBoosting(stage: WatchedPoints, options: WatchOptions, work: Work) {
  const { trees, maxDepth, learningRate, seed } = ORDINARY.adaboost(options);
  const training = classTraining(stage);
  const { binning, binnedData, treeWork } = await binTrainingData(training, trees * ROUND_COST, work);
  const settings = { method: { name: 'samme' }, error: 'wrong', maxDepth, learningRate, viewed: false } as const;
  const { fit, states } = await runOne(
    treeWork,
    roundsTask,
    { ...binnedData, ...settings, trees, seed },
    trees * ROUND_COST,
  );
  const model: Ensemble = { binning, rule: fit.rule, trees: fit.trees };
  const judged = async (part: Ensemble) => ({
    regions: await regionsOf(part, stage, work),
    mistakes: mistakesOf(await adaboost.predict(part, training, work), training.target),
  });
  const rounds = [];
  for (const [at, tree] of model.trees.entries()) {
    const masses = states[at].masses!;
    const usual = mean(masses);
    rounds.push({
      cut: cutOf(tree, model),
      say: tree.weight,
      /** After the round, with a mean of 1. */
      weights: masses.map((mass) => mass / usual),
      stump: await judged({ ...model, trees: [tree] }),
      vote: await judged(firstRounds(model, at + 1)),
    });
  }
  const predicted = classesFrom(await adaboost.predict(model, training, work));
  return {
    outcome: { trees: rounds.length, predicted: Array.from(predicted, (code) => training.target.levels[code]) },
    film: { rounds, ending: fit.ending },
  };
}
