import type { MetricName } from '../../../metrics/catalog';
import { metricSuits } from '../../../metrics/choice';
import type { StepInput } from '../../../steps/registry';
import { columnsIn, termsIn } from '../../../table/formula/edit';
import type { Values } from '../field';
import { asKind, freeName, learnerTitle, suits, type Named } from './learners';
import { dotOf, targetOf, unlessFaulty, type Facts, type Target } from './target';

const TREES = ['id3', 'c45', 'quest'];

const keptMetric = (metric: unknown, { classes }: Target) =>
  metric && metricSuits(metric as MetricName, classes.length) ? metric : undefined;

function counterpart(kind: unknown, { type }: Target): string {
  if (TREES.includes(String(kind))) return 'cart';
  return type === 'number' ? 'linear' : 'logistic';
}

function retargeted(given: Values, target: Target): Values {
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

function learnersFor(given: Record<string, Values>, target: Target) {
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
        freeName(name.replace(learnerTitle(old.kind), learnerTitle(learner.kind)), [...all, ...kept]),
        learner,
      ]);
  }
  return Object.fromEntries(kept);
}

function inputsOf(formula: string, facts: Facts, options: Values): Set<string> {
  const { dot } = dotOf(facts, targetOf(formula, facts)?.traits.name ?? '', options);
  return new Set(unlessFaulty(() => termsIn(formula, dot).flatMap(columnsIn)));
}

/** Gaps are never filled in the target, and are in the columns that the new target made inputs. */
function fillsFor(steps: StepInput[], target: string, gapped: string[]): StepInput[] {
  const at = steps.findIndex((step) => step.kind === 'impute' && step.with === 'typical' && !step.off);
  const all: StepInput[] = at < 0 ? [...steps, { kind: 'impute', columns: [] }] : steps;
  return all.flatMap((step): StepInput | StepInput[] => {
    if (step.kind !== 'impute') return step;
    const columns = [...step.columns.filter((name) => name !== target), ...(step === all.at(at) ? gapped : [])];
    return columns.length ? { ...step, columns: [...new Set(columns)] } : [];
  });
}

/** A model's options with another formula. Of the other choices, only those change that its target rules out. */
export function withFormula(options: Values, formula: string, facts: Facts): Values {
  const [last, target] = [String(options.formula), formula].map((text) => targetOf(text, facts));
  if (!target || (last?.traits === target.traits && last.type === target.type)) return { ...options, formula };
  const common = { ...options, formula, positive: target.classes.find((name) => name === options.positive) };
  if (options.learners) {
    const learners = learnersFor(options.learners as Record<string, Values>, target);
    return { ...common, learners, metric: keptMetric(options.metric, target) };
  }
  const [before, after] = [String(options.formula), formula].map((text) => inputsOf(text, facts, options));
  const gapped = facts.columns.filter(({ name, hasGaps }) => hasGaps && after.has(name) && !before.has(name));
  const steps = fillsFor(
    (options.steps ?? []) as StepInput[],
    target.traits.name,
    gapped.map(({ name }) => name),
  );
  return { ...common, learner: retargeted(options.learner as Values, target), steps };
}
