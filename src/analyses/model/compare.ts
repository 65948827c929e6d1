import * as z from 'zod';
import { keyed, keyedByText, titleOf } from '../../core/options';
import { Problem, withRemedyInside, type Remedy } from '../../core/problem';
import { learnerFor, learnerOptions, type LearnerInput, type LearnerOptions } from '../../learners/registry';
import { bestFirst, scoreOf, type Scores } from '../../metrics/catalog';
import { metricFor, metricOption } from '../../metrics/choice';
import { scoresAt, type Spread } from '../../validation/measure';
import { validationOptions } from '../../validation/options';
import type { Tuning } from '../../validation/tune';
import { defineAnalysis } from '../analysis';
import { holdContest } from './contest';
import { formulaOption, scoringOptions, targetNameIn } from './options';
import { judge } from './outputs';
import { winnerPredictor } from './predict';
import { decisionFor, studyOf } from './study';
import { suggestQuestion } from './suggest';

export interface Standing {
  train: Scores;
  test: Scores;
  spread?: Spread;
  bestCutoff?: { cutoff: number; profit: number };
  tuning?: Tuning;
}

export type Entry = Standing | { error: string; remedy?: Remedy };

const PROPOSED: Record<'number' | 'category', LearnerInput[]> = {
  number: [{ kind: 'baseline' }, { kind: 'linear' }, { kind: 'forest' }],
  category: [{ kind: 'baseline' }, { kind: 'logistic' }, { kind: 'forest' }],
};

/** The baseline is always scored, though it is ranked only where it was asked for. */
const entrants = (learners: Record<string, LearnerOptions>): LearnerOptions[] => [
  ...Object.values(learners),
  { kind: 'baseline' },
];

/** The options to merge in to change one model's. */
export const withLearnerChanged = (
  { learners }: { learners: Record<string, LearnerOptions> },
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
      learners: keyedByText(learnerOptions).meta({
        title: 'Models',
        description: 'Each under a name of your choice.',
        widget: 'learners',
      }),
      validation: validationOptions.prefault({ kind: 'folds' }),
      metric: metricOption('Rank by'),
      ...scoringOptions,
    })
    .meta({ title: 'Compare models', description: 'Which model predicts best?' }),
  group: 'Model',
  describe: ({ formula }) => `Compare models for ${targetNameIn(formula)}`,

  suggest(table, focus) {
    const { formula, hasClasses, validation } = suggestQuestion(table, focus);
    const proposed = PROPOSED[hasClasses ? 'category' : 'number'];
    return {
      kind: 'compare' as const,
      formula,
      validation,
      learners: Object.fromEntries(proposed.map((learner) => [titleOf(learnerFor(learner)), learner])),
    };
  },

  cost(options, context) {
    const learners = entrants(options.learners);
    return studyOf(options, context).cost(['contest', learners], learners, true);
  },

  predictor: winnerPredictor,

  async run(options, context) {
    if (options.validation.kind === 'none')
      throw new Problem('Models are ranked on held-out rows. Choose folds or a holdout to test on.');
    const names = Object.keys(options.learners);
    if (names.length === 0) throw new Problem('There are no models to compare. Choose at least one.');
    const study = studyOf(options, context);
    const [silent, working] = context.work.split([0, 1]);
    const about = await study.about(silent);
    const decision = decisionFor(about, options);
    const metric = metricFor(about.target, decision.classes.length, options.metric);
    if (metric === 'profit' && !options.profit)
      throw new Problem('To rank by profit, set the gains and costs under Profit. Or rank by another metric.');

    const learners = entrants(options.learners);
    const contest = await study
      .recall(['contest', learners], working, (open, work) => holdContest(open, learners, work))
      .catch((error: unknown) => {
        // If no model can run, the problem is the first one's.
        throw withRemedyInside(error, (changes) => withLearnerChanged(options, names[0], changes));
      });
    const judged = [];
    for (const outcome of contest.outcomes) {
      await silent.pause();
      if ('error' in outcome) {
        judged.push({ entry: outcome as Entry, notes: [outcome.error] });
        continue;
      }
      const { trained, tested, tuning, notes, seconds, points } = outcome;
      const { scores, spread, best, view } = judge(about.rowNumbers, tested, decision, context.viewed);
      const entry: Entry = {
        train: scoresAt(trained, decision).scores,
        test: scores,
        spread,
        bestCutoff: best,
        tuning,
      };
      judged.push({ entry, notes, view: { seconds, points, ...view } });
    }
    const entries = judged.map(({ entry }) => entry);
    const views = judged.map(({ view }) => view);

    const ranked = entries
      .slice(0, -1)
      .flatMap((entry, i) => ('test' in entry ? [{ name: names[i], value: scoreOf(entry.test, metric) }] : []));
    const ownNotes = judged.slice(0, -1).flatMap(({ notes }, i) => notes.map((note) => `${names[i]}: ${note}`));
    return {
      target: about.target,
      classes: decision.classes.length ? decision.classes : undefined,
      positive: decision.classes.length ? decision.classes[decision.positive] : undefined,
      metric,
      ranking: ranked.sort((a, b) => bestFirst(metric)(a.value, b.value)).map(({ name }) => name),
      learners: keyed(names, (_, i) => entries[i]),
      baseline: entries.at(-1)!,
      notes: [...about.notes, ...ownNotes, ...contest.notes],
      view: keyed(names, (_, i) => views[i]),
    };
  },
});
