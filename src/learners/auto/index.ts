import * as z from 'zod';
import { tex, type Guide } from '../../core/guide';
import { seedOption } from '../../core/options';
import { mapLimited, runOne, type Work } from '../../core/work';
import { sumBy } from '../../numeric/summary';
import type { Frame } from '../../table/frame';
import type { MemberLearners } from '../combined/members';
import { foldsForSelfTest, foldsToTest } from '../inner-folds';
import { defineLearner } from '../learner';
import type { Prediction } from '../prediction';
import { blendCost, blended, fitBlend } from './blend';
import { encode, learnEncoding, type Encoding } from './encoding';
import { tryField, type Field } from './field';
import { CANDIDATE_NAMES, entrantsFor, MOST_EFFORT, testingAt, USUAL_EFFORT, type Entrant } from './portfolio';

const MEMBERS_AT_ONCE = 4;

const options = z
  .strictObject({
    kind: z.literal('auto'),
    effort: z.int().min(1).max(MOST_EFFORT).default(USUAL_EFFORT).meta({
      title: 'Effort',
      description: 'Each step up tries more models, and takes two or three times as long.',
    }),
    only: z.array(z.enum(CANDIDATE_NAMES)).optional().meta({
      description: 'The candidates to try, as stopping the search leaves them. The baseline is always tried.',
      hidden: true,
    }),
    seed: seedOption,
  })
  .meta({
    title: 'Find the best model',
    description: 'Tries many kinds of model on folds of the training rows, and blends the best.',
  });

const guide: Guide = {
  does: 'It tries lines, trees, kernels and networks on folds of the training rows. It then finds the blend of them that best predicts the rows that each had not seen, and fits that blend’s members to all the training rows.',
  formula: [tex`\hat y(x) = \sum_m w_m \, f_m(x)`, tex`\hat p_k(x) \propto \prod_m p_{mk}(x)^{w_m}`],
  where: tex`$f_m$ is a member’s number and $p_{mk}$ its probability of class $k$. No weight $w_m$ is negative. For a number they add up to 1; for classes their sum also makes the blend more or less sure.`,
  use: 'When the prediction matters most, and to learn how well the inputs can predict at all.',
  avoid: 'Where you need an equation, rules or SQL.',
  read: 'Trust the held-out score, since the whole search is repeated without those rows. If one member is nearly as good as the blend, it is the simpler choice.',
  sources: ['Breiman (1996). Stacked regressions.', 'van der Laan, Polley and Hubbard (2007). Super learner.'],
};

export interface Blend {
  encoding: Encoding;
  /** 0 for a number. */
  classCount: number;
  members: { kind: string; reads: Entrant['reads']; weight: number; model: unknown }[];
}

export interface AutoSummary extends Field {
  rows: number;
  /** The blend's error on the inner folds. */
  error: number | null;
  /** Each member's share of the weights, the largest first. */
  blend: Record<string, number>;
}

/** The rows as each kind of member reads them, made when first wanted. */
function readerOf<Rows extends Frame>(rows: Rows, encoding: Encoding, work: Work) {
  let encoded: Promise<Rows> | undefined;
  return async (reads: Entrant['reads']) =>
    reads === 'raw' ? rows : (encoded ??= encode(rows, encoding, work).then((frame) => ({ ...rows, ...frame })));
}

/** Stacking: candidates are tested on inner folds, and blended by their out-of-fold predictions. */
export const autoOf = (members: MemberLearners) =>
  defineLearner({
    keywords: 'AutoML automatic stacking blend ensemble super learner',
    guide,
    options,
    targets: ['number', 'category'],
    takesGaps: true,
    showsSearch: true,
    cost(size, chosen) {
      const folds = foldsToTest(size.rows, testingAt(chosen.effort));
      return sumBy(entrantsFor(members, size, chosen), ({ cost }) => (folds + 1) * cost);
    },

    async fit(training, chosen, context) {
      const { rowCount: rows, inputs, target } = training;
      const classCount = target.type === 'category' ? target.levels.length : 0;
      const [silent, trying, refitting] = context.work.split([0, 3, 1]);
      const encoding = await learnEncoding(training, silent);
      const read = readerOf(training, encoding, silent);
      const size = { rows, inputs: inputs.length, width: encoding.length + 1, classes: classCount || 1 };
      const folds = await foldsForSelfTest(training, context, testingAt(chosen.effort), chosen.seed);
      const entrants = entrantsFor(members, size, chosen);
      const { field, tested, actual } = await tryField(
        { members, entrants, folds, target, read, recall: context.recall },
        trying,
      );

      const predictions = tested.map(({ prediction }) => prediction);
      const { weights, error } = await runOne(
        silent,
        fitBlend,
        { predictions, actual, classCount },
        blendCost(actual.length, classCount, tested.length),
      );
      const chosenOnes = tested
        .map((member, at) => ({ ...member, weight: weights[at] }))
        .filter(({ weight }) => weight > 0)
        .sort((a, b) => b.weight - a.weight);
      const parts = refitting.unwatched().split(chosenOnes.map(({ cost }) => cost));
      const fitted = await mapLimited(chosenOnes, MEMBERS_AT_ONCE, async ({ final, reads, weight }, at) => {
        const fit = await members.learnerFor(final).fit(await read(reads), final, { work: parts[at], reported: false });
        return { kind: final.kind, reads, weight, model: fit.model };
      });
      const total = sumBy(chosenOnes, ({ weight }) => weight);
      const blend = Object.fromEntries(chosenOnes.map(({ name, weight }) => [name, weight / total]));
      const model: Blend = { encoding, classCount, members: fitted };
      const summary: AutoSummary = { rows, ...field, error, blend };
      return { model, summary };
    },

    async predict({ encoding, classCount, members: fitted }, frame, work) {
      const [silent, ...parts] = work.split([0, ...fitted.map(() => 1)]);
      const read = readerOf(frame, encoding, silent);
      const predictions: Prediction[] = await mapLimited(fitted, MEMBERS_AT_ONCE, async (member, at) =>
        members.learnerFor(member).predict(member.model, await read(member.reads), parts[at]),
      );
      return blended(
        predictions,
        fitted.map(({ weight }) => weight),
        classCount,
      );
    },
  });
