import * as z from 'zod';
import { tex, type Guide } from '../../core/guide';
import { checkLimit, LIMITS } from '../../core/limits';
import { choiceOption, keyedByText } from '../../core/options';
import { isProblem, Problem } from '../../core/problem';
import { keyed, own } from '../../core/records';
import { quoted, quotedList } from '../../core/words';
import { mapLimited } from '../../core/work';
import { decide } from '../../metrics/classes';
import { countGaps } from '../../table/column';
import { designWidth } from '../../table/design';
import { filledWith, imputedValueFor } from '../../table/fill';
import type { Frame } from '../../table/frame';
import { defineLearner } from '../learner';
import type { Prediction } from '../prediction';
import { positiveOption } from '../regression/options';
import { checkTarget, withPositiveClass, type MemberOptions, type MemberLearners } from './members';

const MEMBERS_AT_ONCE = 4;

const USUAL_VOTERS = {
  'Ridge regression': { kind: 'ridge' },
  'Random forest': { kind: 'forest' },
  'Gradient boosting': { kind: 'boosting' },
};

const optionsOf = (members: MemberLearners) =>
  z
    .strictObject({
      kind: z.literal('vote'),
      learners: keyedByText(members.options)
        .prefault(USUAL_VOTERS)
        .meta({ title: 'Voters', description: 'Models that err in different ways gain most.', widget: 'members' }),
      by: choiceOption(
        'Vote by',
        { probability: 'Probability', majority: 'Majority' },
        { description: 'Each model gives its probabilities, or one vote for its likeliest class.', target: 'category' },
      ).default('probability'),
      weights: keyedByText(z.number().min(0).max(1e6)).optional().meta({
        title: 'Weights',
        description: 'How much each voter counts; 1 unless you say.',
        widget: 'voteWeights',
        advanced: true,
      }),
      positive: positiveOption,
    })
    .meta({ title: 'Voting model', description: 'The weighted mean of several models’ predictions.' });

export type VoteSummary = { rows: number; members: Record<string, { kind: string; share: number }> };

/** Each voter's share of the whole weight. */
function sharesOf(names: string[], weights?: Record<string, number>): number[] {
  if (names.length === 0) throw new Problem('The vote has no voters. Choose at least one.');
  checkLimit(names.length, LIMITS.learners, (count) => `The vote has ${count} voters`, 'Remove some');
  const unknown = Object.keys(weights ?? {}).find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new Problem(`The vote has no voter ${quoted(unknown)} to weigh. Its voters are ${quotedList(names)}.`);
  const given = names.map((name) => own(weights, name) ?? 1);
  const total = given.reduce((sum, weight) => sum + weight, 0);
  if (total === 0) throw new Problem('Every voter has weight 0. Give one of them more.');
  return given.map((weight) => weight / total);
}

/** 1 for each row's likeliest class, and 0 for the others. */
function hardVotes(probabilities: Prediction): Prediction {
  const decided = decide(probabilities, { classes: [], positive: probabilities.length - 1, cutoff: 0.5 });
  return probabilities.map((chances, k) =>
    chances.map((chance, row) => (Number.isNaN(chance) ? NaN : Number(decided[row] === k))),
  );
}

const guide: Guide = {
  does: 'It fits several models to the same rows, and takes the weighted mean of their predictions.',
  formula: [tex`\hat f(x) = \frac{\sum_m w_m \, f_m(x)}{\sum_m w_m}`],
  where:
    '$f_m$ is a voter’s number or probability, and $w_m$ its weight. By majority, $f_m$ is 1 for the voter’s likeliest class and 0 for the others.',
  use: 'With models that are about equally good and err in different ways.',
  avoid: 'Where one voter is far better than the rest, which then hold it back.',
  read: 'Enter the vote and its voters in one comparison. Keep it only if it beats the best of them on held-out rows.',
  sources: ['Kittler, Hatef, Duin and Matas (1998). On combining classifiers.'],
};

/** The rows for voters that cannot take gaps. */
const withoutGaps = <Rows extends Frame>(frame: Rows, standIns: readonly number[]): Rows => ({
  ...frame,
  inputs: frame.inputs.map((input, j) =>
    j < standIns.length && countGaps(input) ? filledWith(input, standIns[j]) : input,
  ),
});

export const voteOf = (members: MemberLearners) =>
  defineLearner({
    guide,
    options: optionsOf(members),
    targets: ['number', 'category'],
    takesGaps: true,
    cost: (size, { learners }) =>
      Object.values(learners).reduce((sum, member) => sum + members.learnerFor(member).cost(size, member), 0),

    async fit(training, { learners, by, weights, positive }, { work, folds }) {
      const { target, rowCount: rows } = training;
      const names = Object.keys(learners);
      const shares = sharesOf(names, weights);
      const size = { rows, inputs: training.inputs.length, width: designWidth(training), classes: 1 };
      const voters: MemberOptions[] = Object.values(learners);
      const parts = work.split(voters.map((voter) => members.learnerFor(voter).cost(size, voter)));
      const needy = names.filter((_, i) => !members.learnerFor(voters[i]).takesGaps);
      const standIns: number[] = [];
      for (const input of needy.length ? training.inputs : []) {
        standIns.push(imputedValueFor(input));
        await work.pause();
      }
      const filled = withoutGaps(training, standIns);
      const gapped = filled.inputs.filter((input, j) => input !== training.inputs[j]).map(({ name }) => name);
      const fillNote =
        `For ${quotedList(needy)}, ` +
        `gaps in ${quotedList(gapped)} were filled with the median or the commonest level of the training rows.`;
      const fits = await mapLimited(voters, MEMBERS_AT_ONCE, async (voter, i) => {
        const learner = members.learnerFor(voter);
        checkTarget(target, learner);
        return learner
          .fit(learner.takesGaps ? training : filled, withPositiveClass(learner, voter, positive), {
            work: parts[i].unwatched(),
            reported: false,
            folds,
          })
          .catch((error: unknown) => {
            throw isProblem(error) ? new Problem(`${names[i]}: ${error.message}`) : error;
          });
      });
      const parted = fits.map(({ model }, i) => ({ kind: voters[i].kind, share: shares[i], model }));
      const summary: VoteSummary = {
        rows,
        members: keyed(names, (_, i) => ({ kind: voters[i].kind, share: shares[i] })),
      };
      return {
        model: {
          voters: parted.filter(({ share }) => share > 0),
          standIns,
          counts: by === 'majority' && target.type === 'category',
        },
        summary,
        notes: [
          ...(gapped.length ? [fillNote] : []),
          ...fits.flatMap(({ notes = [] }, i) => notes.map((note) => `${names[i]}: ${note}`)),
        ],
      };
    },

    async predict({ voters, standIns, counts }, frame, work) {
      const filled = withoutGaps(frame, standIns);
      const parts = work.split(voters.map(() => 1));
      let sums: Prediction | undefined;
      for (const [i, voter] of voters.entries()) {
        const learner = members.learnerFor(voter);
        const predicted = await learner.predict(voter.model, learner.takesGaps ? frame : filled, parts[i]);
        sums ??= predicted.map(() => new Float64Array(frame.rowCount));
        for (const [k, values] of (counts ? hardVotes(predicted) : predicted).entries())
          for (let row = 0; row < values.length; row++) sums[k][row] += voter.share * values[row];
      }
      return sums!;
    },
  });
