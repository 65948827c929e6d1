import * as z from 'zod';
import { tex, type Guide } from '../../core/guide';
import { countOption } from '../../core/options';
import { defineTask, runOne } from '../../core/work';
import { countBelow } from '../../numeric/indices';
import { sortedPresent } from '../../numeric/sort';
import { defineLearner } from '../learner';
import { additiveTree } from '../shapley/single-tree';
import type { Candidate } from './builder';
import { WEIGHT_TOLERANCE } from './multiway/gains';
import { growMultiway, multiwayCost, splitsRankedBy } from './multiway/grow';
import type { ClassSample } from './multiway/weighted-rows';
import { collapse, prunePessimistically } from './multiway/pessimistic';
import { depthOption, MOST_DEPTH } from './options';
import { predictTree } from './predict';
import { reportOn } from './report';
import { ruleTreeOf } from './rules';
import { treeDataOf } from './sample';
import type { SingleTree } from './tree';

const whenPruned = { prune: [true] };

const options = z
  .strictObject({
    kind: z.literal('c45'),
    prune: z
      .boolean()
      .default(true)
      .meta({ title: 'Prune', description: 'Removes the splits that are not expected to help on new rows.' }),
    confidence: z.number().min(1e-6).max(0.5).default(0.25).meta({
      title: 'Confidence',
      description: 'Lower values expect more errors of small leaves, and so prune more.',
      when: whenPruned,
    }),
    minLeaf: countOption(1)
      .default(2)
      .meta({ title: 'Fewest rows in a branch', description: 'A split needs two branches with this many rows.' }),
    subtreeRaising: z.boolean().default(true).meta({
      title: 'Raise subtrees',
      description: 'Lets pruning put a split’s largest branch in its place.',
      when: whenPruned,
      advanced: true,
    }),
    maxDepth: depthOption(MOST_DEPTH),
  })
  .meta({
    title: 'C4.5 tree',
    description: 'Quinlan’s tree, WEKA’s J48: a branch for each level, chosen by gain ratio.',
  });

type Options = z.output<typeof options>;

/** A category with this many levels for each row is too much like a key to count towards the mean gain. */
const LEVELS_PER_ROW = 0.3;
const GAIN_TOLERANCE_BITS = 1e-3;

/** The best gain ratio among the splits that gain at least the mean. */
function chooser({ inputs, rowCount }: ClassSample) {
  const isKey = inputs.map((input) => input.type === 'category' && input.levels.length >= LEVELS_PER_ROW * rowCount);
  const areAllKeys = isKey.every(Boolean);
  return (splits: Candidate[], weight: number) => {
    const counted = splits.filter(({ input }) => areAllKeys || !isKey[input]);
    const mean = counted.reduce((total, { score }) => total + score, 0) / counted.length;
    const ranked = splitsRankedBy(splits, 'merit');
    const own = ranked.find(
      ({ score, merit }) => score >= mean - GAIN_TOLERANCE_BITS * weight && merit > WEIGHT_TOLERANCE,
    );
    return own ? [own, ...ranked.filter((split) => split !== own)] : [];
  };
}

/** Lowers each threshold to the greatest training value that it does not exceed, so that it is one the user knows. */
function snapThresholds({ tests }: SingleTree, { inputs }: ClassSample): void {
  const sorted = inputs.map((input) => input.type === 'number' && sortedPresent(input.values));
  tests.threshold.forEach((threshold, test) => {
    const values = sorted[tests.input[test]];
    if (!values) return;
    const below = countBelow(values, threshold);
    // A midpoint can fall short of the value that it stands for by rounding alone.
    const isOnValue = values[below] - threshold <= 2 * Number.EPSILON * Math.abs(threshold);
    tests.threshold[test] = values[isOnValue ? below : below - 1];
  });
}

const grow = defineTask('c45/grow', function* ({ sample, chosen }: { sample: ClassSample; chosen: Options }) {
  const tree = yield* growMultiway(sample, chosen, chooser(sample));
  snapThresholds(tree, sample);
  collapse(tree);
  if (chosen.prune) yield* prunePessimistically(tree, sample, chosen.confidence, chosen.subtreeRaising);
  return tree;
});

const cost = (size: { rows: number; inputs: number }) => multiwayCost(size, 120);

const guide: Guide = {
  does: 'It extends ID3 to numbers, and charges a split for its number of branches. Among splits of at least average gain it takes the best gain ratio. It then prunes wherever a pessimistic estimate of the errors is no worse without the branch.',
  formula: [tex`\text{gain ratio} = \frac{H - \sum_v w_v H_v}{-\sum_v w_v \log_2 w_v}`],
  where:
    '$H$ is the entropy of the classes, and $w_v$ the share of the node’s rows in branch $v$. A number’s gain is first lowered for the number of cuts tried.',
  use: 'For readable rules about classes, with a branch for each level. It follows WEKA’s J48.',
  avoid: 'With categories of many levels, which scatter the rows. On large tables its trees grow too large to read.',
  read: 'Each path from the root is a rule. Counts can be fractions, as a row with a gap is shared among the branches. A lower confidence prunes more.',
  sources: [
    'Quinlan (1993). C4.5: Programs for Machine Learning.',
    'Quinlan (1996). Improved use of continuous attributes in C4.5.',
  ],
};

/** Quinlan's (1993, 1996) C4.5, release 8, with the conventions of WEKA's J48. */
export const c45 = defineLearner({
  keywords: 'J48',
  guide,
  options,
  targets: ['category'],
  oneWorker: () => true,
  space: () => ({ confidence: [0.01, 0.1, 0.25, 0.5], minLeaf: [2, 5, 10, 25] }),
  takesGaps: true,
  takesClassWeights: true,
  cost,

  async fit(training, chosen, context) {
    const sample = treeDataOf(training) as ClassSample;
    const size = { rows: sample.rowCount, inputs: sample.inputs.length };
    return reportOn(await runOne(context.work, grow, { sample, chosen }, cost(size)), training, context, 'gainRatio');
  },

  predict: predictTree,
  additive: async (tree, _, players) => additiveTree(tree, players),
  rules: ruleTreeOf,
});
