import * as z from 'zod';
import { titleOf } from '../../core/kinds';
import { checkLimit, LIMITS } from '../../core/limits';
import { keyedByText } from '../../core/options';
import { Problem, withRemedyInside } from '../../core/problem';
import { keyed } from '../../core/records';
import { mapLimited } from '../../core/work';
import { LEARNERS, entrantOptions, learnerFor, type Entrant, type LearnerInput } from '../../learners/registry';
import { metricFor, metricOption } from '../../metrics/choice';
import { validationOptions } from '../../validation/options';
import { defineAnalysis } from '../analysis';
import { holdContest } from './contest';
import { finalView } from './final';
import { formulaOption, scoringOptions, targetNameIn } from './options';
import { winnerPredictor } from './predict';
import { rankContest } from './standings';
import { decisionFor, studyOf } from './study';
import { suggestQuestion } from './suggest';
import { standingsUnder, variantKey, variantOptions, contestVariantsOf } from './variants';

const PROPOSED: Record<'number' | 'category', LearnerInput[]> = {
  number: [{ kind: 'baseline' }, { kind: 'linear' }, { kind: 'forest' }],
  category: [{ kind: 'baseline' }, { kind: 'logistic' }, { kind: 'forest' }],
};

/** The baseline is always scored, though it is ranked only where it was asked for. */
function entrants(learners: Record<string, Entrant>): Entrant[] {
  const given = Object.values(learners);
  checkLimit(given.length, LIMITS.learners, (count) => `The comparison has ${count} models`, 'Remove some');
  return [...given, { kind: 'baseline' }];
}

/** The options to merge in to change one model's. */
export const withLearnerChanged = (
  { learners }: { learners: Record<string, Entrant> },
  name: string,
  changes: object,
) => ({
  learners: { ...learners, [name]: { ...learners[name], ...changes } },
});

export const compare = defineAnalysis({
  options: z
    .strictObject({
      kind: z.literal('compare'),
      formula: formulaOption,
      learners: keyedByText(entrantOptions).meta({
        title: 'Models',
        description: 'Each under a name of your choice.',
        widget: 'learners',
      }),
      validation: validationOptions.prefault({ kind: 'folds' }),
      metric: metricOption('Rank by'),
      ...scoringOptions,
      ...variantOptions,
    })
    .meta({ title: 'Compare models', description: 'Which model predicts best?' }),
  group: 'Model',
  keywords: `cross-validation ROC AUC lift ${LEARNERS.map(titleOf).join(' ')}`,
  describe: ({ formula }) => `Compare models for ${targetNameIn(formula)}`,

  suggest(table, focus) {
    const { formula, hasClasses, positive, validation } = suggestQuestion(table, focus);
    const proposed = PROPOSED[hasClasses ? 'category' : 'number'];
    return {
      kind: 'compare' as const,
      formula,
      positive,
      validation,
      learners: Object.fromEntries(proposed.map((learner) => [titleOf(learnerFor(learner)), learner])),
    };
  },

  async cost(options, context, shared) {
    const study = studyOf(options, context);
    const learners = entrants(options.learners);
    let cost = await study.cost(['contest', learners], learners, true, shared);
    if (options.validation.kind === 'none') return cost;
    for (const variant of contestVariantsOf(options))
      cost += await study.cost(variantKey(learners, variant), learners, true, shared, variant);
    return cost;
  },

  predictor: winnerPredictor,

  async run(options, context) {
    if (options.validation.kind === 'none')
      throw new Problem('Models are ranked on held-out rows. Choose folds or a holdout to test on.');
    const names = Object.keys(options.learners);
    if (names.length === 0) throw new Problem('There are no models to compare. Choose at least one.');
    const study = studyOf(options, context);
    const variants = contestVariantsOf(options);
    const weights = variants.map((variant) => ('trainShare' in variant ? variant.trainShare : 1));
    const isRanked = study.has(['contest', entrants(options.learners)]);
    const [silent, working, refitting, ...again] = context.work.split([
      0,
      isRanked ? 0 : 1,
      isRanked ? 1 : 0,
      ...weights,
    ]);
    const about = await study.about(silent);
    const decision = decisionFor(about, options);
    const metric = metricFor(about.target, decision.classes.length, options.metric);
    if (metric === 'profit' && !options.profit)
      throw new Problem('To rank by profit, set the gains and costs under Profit. Or rank by another metric.');

    const learners = entrants(options.learners);
    const [leakage, contest] = await Promise.all([
      study.leakage(silent),
      study
        .recall(['contest', learners], working, (open, work) => holdContest(open, learners, work, { metric, decision }))
        .catch((error: unknown) => {
          // If no model can run, the problem is the first one's.
          throw withRemedyInside(error, (changes) => withLearnerChanged(options, names[0], changes));
        }),
    ]);
    const { entries, views, notes, ranking, lead } = await rankContest(
      { study, contest, names, learners, rowNumbers: about.rowNumbers, viewed: context.viewed },
      { metric, decision },
      silent,
    );
    const others = await mapLimited(variants, 1, (variant, i) =>
      standingsUnder(study, variant, { names, learners, decision }, again[i]),
    );
    const winner = { learner: options.learners[ranking[0]], fillsGaps: true, isShown: false };
    const final = ranking.length ? await finalView(study, options, winner, context, refitting) : undefined;
    const splits = others.flatMap(({ scores }) => ('testShare' in scores ? [scores] : []));
    const curve = others.flatMap(({ scores }) => ('trainShare' in scores ? [scores] : []));
    return {
      target: about.target,
      classes: decision.classes.length ? decision.classes : undefined,
      positive: decision.classes.length ? decision.classes[decision.positive] : undefined,
      dateSplit: about.dateSplit,
      metric,
      ranking,
      lead,
      learners: keyed(names, (_, i) => entries[i]),
      baseline: entries.at(-1)!,
      splits: splits.length ? splits : undefined,
      learningCurve: curve.length ? curve : undefined,
      notes: [...about.notes, ...leakage, ...notes, ...contest.notes],
      view: keyed(
        names,
        (name, i) =>
          views[i] && {
            ...views[i],
            splitSeconds: splits.map((_, at) => others[at].seconds[name]),
            final: name === ranking[0] ? final : undefined,
          },
      ),
    };
  },
});
