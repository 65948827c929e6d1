import * as z from 'zod';
import { choiceOption, keyed, keyedByText, kindOf, titleOf } from '../../core/options';
import { isProblem, Problem } from '../../core/problem';
import { counted, quoted } from '../../core/words';
import { mapLimited } from '../../core/work';
import { baseline } from '../../learners/baseline';
import { learnerFor, learnerOptions, type LearnerInput, type LearnerOptions } from '../../learners/registry';
import { bestFirst, METRICS, scoreOf, type MetricName, type Scores } from '../../metrics/catalog';
import { rowCountOf } from '../../table/table';
import type { Evaluation } from '../../validation/evaluate';
import { validationOptions } from '../../validation/options';
import type { Question } from '../../validation/question';
import { decisionFor, pooled, score } from '../../validation/score';
import { defineAnalysis } from '../analysis';
import { MOST_POINTS } from '../thin';
import { decisionOptions, formulaOption, targetNameIn } from './options';
import { pointsOf } from './outputs';
import { openStudy } from './study';
import { suggestQuestion } from './suggest';
import { telltaleNotes } from './telltales';

export type Entry = { train: Scores; test: Scores } | { error: string };

const PROPOSED: Record<'number' | 'category', LearnerInput[]> = {
  number: [{ kind: 'baseline' }, { kind: 'linear' }, { kind: 'forest' }],
  category: [{ kind: 'baseline' }, { kind: 'logistic' }, { kind: 'forest' }],
};

function metricFor({ actual }: Question, chosen?: MetricName): MetricName {
  if (!chosen) return actual.type === 'number' ? 'rmse' : 'auc';
  if (METRICS[chosen].target === actual.type) return chosen;
  throw new Problem(
    `${METRICS[chosen].title} cannot score ${quoted(actual.name)}, which holds ${actual.type === 'number' ? 'numbers' : 'classes'}. Rank by another metric.`,
  );
}

/** Marks the test rows that every model predicted. */
function commonRows(question: Question, evaluations: readonly Evaluation[]) {
  const predictedBy = new Int32Array(rowCountOf(question.table));
  for (const { tests } of evaluations) for (const row of new Set(pooled(question, tests).rows)) predictedBy[row]++;
  const isCommon = Uint8Array.from(predictedBy, (count) => Number(count === evaluations.length));
  return { isCommon, lost: predictedBy.filter((count, row) => count > 0 && !isCommon[row]).length };
}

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
      metric: choiceOption(
        'Rank by',
        keyed(Object.keys(METRICS), (name) => METRICS[name as MetricName].title) as Record<MetricName, string>,
        { description: 'RMSE for a number and AUC for classes, unless you choose.', placeholder: 'RMSE or AUC' },
      ).optional(),
      ...decisionOptions,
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

  async cost(options, context) {
    const study = await openStudy(options, context);
    return Object.values(options.learners).reduce((sum, learner) => sum + study.cost(learner), 0);
  },

  async run(options, context) {
    if (options.validation.kind === 'none')
      throw new Problem('Models are ranked on held-out rows. Choose folds or a holdout to test on.');
    const names = Object.keys(options.learners);
    if (names.length === 0) throw new Problem('There are no models to compare. Choose at least one.');
    const study = await openStudy(options, context);
    const { question } = study;
    const decision = decisionFor(question, options);
    const metric = metricFor(question, options.metric);

    // The baseline is always scored, though it is ranked only where it was asked for.
    const learners: LearnerOptions[] = [...Object.values(options.learners), { kind: 'baseline' }];
    const parts = context.work.split(learners.map(study.cost));
    const outcomes = await mapLimited(learners, 1, (learner, i) =>
      study.evaluate(learner, true, parts[i]).catch((error: unknown) => {
        if (isProblem(error)) return error;
        throw error;
      }),
    );
    const evaluations = outcomes.filter((outcome): outcome is Evaluation => !isProblem(outcome));
    if (outcomes.slice(0, -1).every(isProblem)) throw outcomes[0];

    const { isCommon, lost } = commonRows(question, evaluations);
    const scored = await mapLimited(outcomes, 2, async (outcome, i) => {
      if (isProblem(outcome)) return { entry: { error: outcome.message } as Entry, notes: [outcome.message] };
      const tested = pooled(question, outcome.tests, isCommon);
      const train = await score(pooled(question, [outcome.train]), decision, outcome.inputCount, parts[i]);
      const test = await score(tested, decision, outcome.inputCount, parts[i]);
      const view = { seconds: outcome.seconds, points: pointsOf(question, tested, MOST_POINTS / 2) };
      return { entry: { train, test } as Entry, notes: outcome.notes, view };
    });

    const ranked = names.flatMap((name, i) => {
      const { entry } = scored[i];
      return 'test' in entry ? [{ name, value: scoreOf(entry.test, metric) }] : [];
    });
    const ownNotes = names.flatMap((name, i) =>
      learners[i].kind === kindOf(baseline) ? [] : scored[i].notes.map((note) => `${name}: ${note}`),
    );
    const lostNote = lost
      ? [`${counted(lost, 'test row')} that not every model could predict ${lost > 1 ? 'are' : 'is'} scored for none.`]
      : [];
    return {
      target: question.actual.name,
      classes: decision.classes.length ? decision.classes : undefined,
      metric,
      ranking: ranked.sort((a, b) => bestFirst(metric)(a.value, b.value)).map(({ name }) => name),
      learners: keyed(names, (_, i) => scored[i].entry),
      baseline: scored.at(-1)!.entry,
      notes: [...study.notes, ...ownNotes, ...lostNote, ...telltaleNotes(question)],
      view: keyed(names, (_, i) => scored[i].view),
    };
  },
});
