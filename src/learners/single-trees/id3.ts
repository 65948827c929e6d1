import * as z from 'zod';
import { tex, type Guide } from '../../core/guide';
import { countOption } from '../../core/options';
import { Problem } from '../../core/problem';
import { quotedList } from '../../core/words';
import { defineTask, runOne } from '../../core/work';
import { binned, learnBins, type Bins } from '../../steps/bin';
import type { NumberColumn } from '../../table/column';
import { someValues } from '../../table/distinct';
import type { Frame } from '../../table/frame';
import { defineLearner } from '../learner';
import { additiveTree } from '../shapley/single-tree';
import { WEIGHT_TOLERANCE } from './multiway/gains';
import { growMultiway, multiwayCost, splitsRankedBy } from './multiway/grow';
import type { ClassSample } from './multiway/weighted-rows';
import { depthOption, MOST_DEPTH } from './options';
import { predictTree } from './predict';
import { reportOn } from './report';
import { ruleTreeOf } from './rules';
import { treeDataOf } from './sample';

const OFFERED_BINS = 4;

const options = z
  .strictObject({
    kind: z.literal('id3'),
    bins: countOption(2, 100).optional().meta({
      title: 'Bins for numbers',
      description: 'ID3 splits only categories. This cuts each number into bins with equal counts of training rows.',
      placeholder: 'Refuse numbers',
      initial: OFFERED_BINS,
    }),
    maxDepth: depthOption(MOST_DEPTH),
  })
  .meta({ title: 'ID3 tree', description: 'Quinlan’s first tree: a branch for each level, and no pruning.' });

const grow = defineTask('id3/grow', ({ sample, maxDepth }: { sample: ClassSample; maxDepth: number }) =>
  growMultiway(sample, { minLeaf: 0, maxDepth }, (splits, weight) =>
    splits.some(({ score }) => score > WEIGHT_TOLERANCE * weight) ? splitsRankedBy(splits, 'score') : [],
  ),
);

/** Equal counts, unless ties would then hide a column: one that is nearly always 1 has no quantile below that. */
function binsOf(column: NumberColumn, count: number): Bins {
  const { values } = column;
  const few = [...someValues(column, count)].sort((a, b) => a - b);
  if (few.length > 0 && few.length <= count) return { edges: few.slice(0, -1), levels: few.map(String) };
  const bins = learnBins(values, count, 'quantile');
  return bins.edges.length > 0 ? bins : learnBins(values, count, 'width');
}

const inBins = <Rows extends Frame>(frame: Rows, bins: readonly (Bins | undefined)[]): Rows => ({
  ...frame,
  inputs: frame.inputs.map((input, at) =>
    input.type === 'number' ? binned(input.name, input.values, bins[at]!) : input,
  ),
});

const cost = (size: { rows: number; inputs: number }) => multiwayCost(size, 20);

const guide: Guide = {
  does: 'It splits on the category that tells most about the class, with a branch for each level, and goes on until nothing more can be told. It never prunes.',
  formula: [tex`H = -\sum_k p_k \log_2 p_k`, tex`\text{gain} = H - \sum_v \frac{n_v}{n} H_v`],
  where: '$H$ is the entropy of the class shares $p_k$, in bits. $n_v$ of the node’s $n$ rows have level $v$.',
  use: 'To learn how trees work, on a small table of categories.',
  avoid:
    'On noisy data, which it learns by heart, or with categories of many levels, which it favours. Numbers must be cut into bins.',
  read: 'Each path from the root is a rule. Distrust leaves of a few rows, and compare the training score with the held-out one.',
  sources: ['Quinlan (1986). Induction of decision trees.'],
};

/** Quinlan's (1986) ID3. Rows with gaps are shared among the branches, as in C4.5. */
export const id3 = defineLearner({
  guide,
  options,
  targets: ['category'],
  oneWorker: () => true,
  space: () => ({ bins: [2, 3, 5, 8], maxDepth: [2, 3, 5, 8] }),
  takesGaps: true,
  takesClassWeights: true,
  cost,

  async fit(given, chosen, context) {
    const numbers = given.inputs.filter(({ type }) => type === 'number').map(({ name }) => name);
    if (numbers.length > 0 && !chosen.bins) {
      throw new Problem(
        `ID3 splits only categories, and ${quotedList(numbers)} ${numbers.length > 1 ? 'hold' : 'holds'} numbers. ` +
          'Set “Bins for numbers”, or choose C4.5.',
      ).withRemedy({ label: `Cut numbers into ${OFFERED_BINS} bins for ID3`, options: { bins: OFFERED_BINS } });
    }
    const bins: (Bins | undefined)[] = [];
    for (const input of given.inputs) {
      bins.push(input.type === 'number' ? binsOf(input, chosen.bins!) : undefined);
      await context.work.pause();
    }
    const training = inBins(given, bins);
    const job = { sample: treeDataOf(training) as ClassSample, maxDepth: chosen.maxDepth };
    const tree = await runOne(context.work, grow, job, cost({ rows: given.rowCount, inputs: bins.length }));
    return { ...(await reportOn(tree, training, context)), model: { tree, bins } };
  },

  predict: ({ tree, bins }, frame, work) => predictTree(tree, inBins(frame, bins), work),
  additive: async ({ tree, bins }, _, players) => additiveTree(tree, players, (frame) => inBins(frame, bins)),
  rules({ tree, bins }, training) {
    const numbers = training.inputs.flatMap((input, at) =>
      input.type === 'number' ? [{ ...bins[at]!, column: input.name, isDate: input.isDate }] : [],
    );
    return ruleTreeOf(tree, inBins(training, bins), numbers);
  },
});
