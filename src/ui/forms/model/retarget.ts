import type { MetricName } from '../../../metrics/catalog';
import { metricSuits } from '../../../metrics/choice';
import { USUAL_CUTOFF } from '../../../metrics/classes';
import type { Values } from '../field';
import { asKind, freeLearnerName, learnerTitle, suits, type Named } from './learners';
import { fitsModels, targetOfOptions, type ModellingFacts, type FormTarget } from './target';

const TREES = ['id3', 'c45', 'quest'];

const keptMetric = (metric: unknown, { classes }: FormTarget) =>
  metric && metricSuits(metric as MetricName, classes.length) ? metric : undefined;

function counterpart(kind: unknown, { type }: FormTarget): string {
  if (TREES.includes(String(kind))) return 'cart';
  return type === 'number' ? 'linear' : 'logistic';
}

function retargeted(given: Values, target: FormTarget): Values {
  const learner = suits(given.kind, target) ? given : asKind(given, counterpart(given.kind, target));
  const { classWeights, tune } = learner as { classWeights?: Values | 'balanced'; tune?: Values };
  const hasOtherClasses =
    typeof classWeights === 'object' && Object.keys(classWeights).some((name) => !target.classes.includes(name));
  return {
    ...learner,
    classWeights: hasOtherClasses ? undefined : classWeights,
    tune: tune && { ...tune, metric: keptMetric(tune.metric, target) },
  };
}

function learnersFor(given: Record<string, Values>, target: FormTarget) {
  const all = Object.entries(given);
  const kept: Named[] = [];
  // A model's own formula is for the old target.
  for (const [name, { formula: _, ...old }] of all) {
    const learner = retargeted(old, target);
    const isRenamed = learner.kind !== old.kind && name.startsWith(learnerTitle(old.kind));
    const isThere = [...all, ...kept].some(([, { kind }]) => kind === learner.kind);
    if (!isRenamed) kept.push([name, learner]);
    else if (!isThere || name !== learnerTitle(old.kind))
      kept.push([
        freeLearnerName(name.replace(learnerTitle(old.kind), learnerTitle(learner.kind)), [...all, ...kept]),
        learner,
      ]);
  }
  return Object.fromEntries(kept);
}

/** The target that a formula would give. The old target's class and stakes say nothing of it. */
function nextTarget(options: Values, formula: string, facts: ModellingFacts, last?: FormTarget) {
  const fresh = targetOfOptions(
    { ...options, formula, positive: undefined, cutoff: undefined, profit: undefined },
    facts,
  );
  return fresh?.traits === last?.traits ? targetOfOptions({ ...options, formula }, facts) : fresh;
}

/** A model's options with another formula. Of the other choices, only those change that were made for the old target. */
export function withFormula(options: Values, formula: string, facts: ModellingFacts): Values {
  if (!fitsModels(options)) return { ...options, formula };
  const last = targetOfOptions(options, facts);
  const target = nextTarget(options, formula, facts, last);
  if (!target || (last?.traits === target.traits && last.type === target.type)) return { ...options, formula };
  const positive = target.type === 'category' ? target.traits.positive : undefined;
  const common = { ...options, formula, positive, cutoff: USUAL_CUTOFF, profit: undefined };
  if (!options.learners) return { ...common, learner: retargeted(options.learner as Values, target) };
  const learners = learnersFor(options.learners as Record<string, Values>, target);
  return { ...common, learners, metric: keptMetric(options.metric, target) };
}
