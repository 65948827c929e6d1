import { checkLimit, LIMITS } from '../core/limits';
import { Problem } from '../core/problem';
import { quoted } from '../core/words';
import { mapLimited, type Work } from '../core/work';
import type { LearnerOptions } from '../learners/registry';
import type { TuneOptions } from '../learners/shared-options';
import { bestFirst, metricOf, type MetricName } from '../metrics/catalog';
import { metricFor } from '../metrics/choice';
import { tuningExtentOf } from './extent';
import { foldsThatFit, gapPolicy, prepareFold, type FitSettings } from './fit';
import { gridPoints, type GridPoint } from './grid';
import { thinnedFold, trainingRowsIn, type Fold, type SplitPlan } from './plan';
import { classesOf, type Question } from './question';
import { familiesOf, halvingRounds } from './search';
import { tryFamily, type TrialOutcome } from './trial';

const FAMILIES_AT_ONCE = 2;

type Tuned = LearnerOptions & { tune: TuneOptions };

export interface Trial extends TrialOutcome {
  options: GridPoint['values'];
  /** Of the training rows, where halving gave it fewer than all. */
  share?: number;
}

export interface Tuning {
  metric: MetricName;
  folds: number;
  best: GridPoint['values'];
  score: number;
  trials: Trial[];
  /** How many trials the whole search has. Fewer have run while it is under way, or if it was stopped. */
  planned: number;
}

export interface TuningSnapshot extends Tuning {
  kind: 'tuning';
}

const learnersIn = (family: GridPoint[]) => family.map(({ learner }) => learner);
const keyOf = (family: GridPoint[], share: number, { folds, seed, metric }: TuneOptions) =>
  [learnersIn(family), share, folds, seed, metric] as const;

function searchOf(question: Question, outer: Fold, options: Tuned, { smearing }: Pick<FitSettings, 'smearing'>) {
  const { tune } = options;
  const points = gridPoints(options, tune, tuningExtentOf(question, outer));
  const rounds = halvingRounds(points.length, tune.halving ? trainingRowsIn(question, outer) : 0, tune);
  const planned = rounds.reduce((sum, { count }) => sum + count, 0);
  const most = Math.min(planned, tune.stopAfter ?? planned);
  // Smearing needs each model's own residuals, and a family's predictions are all held at once.
  const predictions = question.frame.rowCount * (classesOf(question).length || 1);
  const largest = smearing ? 1 : Math.max(1, Math.floor(LIMITS.probabilities / predictions));
  const familiesIn = (entrants: GridPoint[], done: number) => familiesOf(entrants, most - done, largest);
  return { points, rounds, planned, most, familiesIn };
}

/** The search is run again in each of `outerFolds`. */
export function checkFits(question: Question, plan: SplitPlan, options: Tuned, outerFolds: number): void {
  const { most } = searchOf(question, plan.main, options, { smearing: false });
  const fits = outerFolds * most * Math.min(options.tune.folds, question.frame.rowCount);
  checkLimit(
    fits,
    LIMITS.fits,
    (count) => `Tuning would fit ${count} models`,
    'Use fewer trials, folds or inner folds',
  );
}

/** Rough nanoseconds for a search. `costOf` is for one fit to a share of the rows. */
export function tuningCost(
  question: Question,
  outer: Fold,
  options: Tuned,
  settings: Pick<FitSettings, 'smearing' | 'store'>,
  costOf: (learner: LearnerOptions, share: number) => number,
): number {
  const { tune } = options;
  const { points, rounds, familiesIn } = searchOf(question, outer, options, settings);
  const isKnown = (family: GridPoint[], share: number) => settings.store?.has(keyOf(family, share, tune));
  if (tune.stopAfter && familiesIn(points, 0).every((family) => isKnown(family, rounds[0].share))) return 0;
  let [cost, done] = [0, 0];
  for (const { count, share } of rounds) {
    // The survivors are not known yet, so the first points stand in for them.
    for (const family of familiesIn(points.slice(0, count), done)) {
      if (!isKnown(family, share)) cost += tune.folds * costOf(family[0].learner, share * (1 - 1 / tune.folds));
      done += family.length;
    }
  }
  return cost;
}

/**
 * Nested cross-validation: scores points on folds of `outer`'s training rows, learning the steps again in each. The
 * first of equals wins.
 */
export async function tuneIn(
  question: Question,
  plan: SplitPlan,
  outer: Fold,
  options: Tuned,
  settings: FitSettings,
  work: Work,
) {
  const { tune } = options;
  const metric = metricFor(question.actual.name, classesOf(question).length, tune.metric);
  const { points, rounds, planned, most, familiesIn } = searchOf(question, outer, options, settings);
  const [silent, ...parts] = work.split([0, ...rounds.map(({ count, share }) => count * share)]);
  const inner = await plan.within(outer, tune.folds, tune.seed, silent);
  // The trials share the prepared folds where there is room to keep them.
  const keeps = inner.length <= foldsThatFit(question);
  const foldsAt = (share: number) =>
    mapLimited(inner, 1, async (fold) => {
      const prepare = (part: Work) =>
        prepareFold(question, thinnedFold(fold, share, tune.seed), gapPolicy(options, settings), part);
      const kept = keeps && (await prepare(silent));
      return kept ? async () => kept : prepare;
    });

  const trials: Trial[] = [];
  let entrants = points;
  let winner: { learner: LearnerOptions; tuning: Tuning } | undefined;
  for (const [round, { share }] of rounds.entries()) {
    if (trials.length >= most) break;
    const bench = { question, settings, metric, folds: await foldsAt(share) };
    const families = familiesIn(entrants, trials.length);
    const shares = parts[round].split(families.map(() => 1));
    const earlier = trials.length;
    const outcomes = new Map<GridPoint, TrialOutcome>();
    let ranked: GridPoint[] = [];
    /** Only trials with none unfinished before them count, so that stopping after so many gives the same result. */
    function tally() {
      const unfinished = families.findIndex(([first]) => !outcomes.has(first));
      const counted = new Set(families.slice(0, unfinished < 0 ? undefined : unfinished).flat());
      const done = points.filter((point) => counted.has(point));
      const trialOf = (point: GridPoint) => ({
        options: point.values,
        ...outcomes.get(point)!,
        ...(share < 1 && { share }),
      });
      trials.splice(earlier, Infinity, ...done.map(trialOf));
      const scoreAt = (point: GridPoint) => outcomes.get(point)!.score;
      ranked = done
        .filter((point) => scoreAt(point) !== null)
        .sort((a, b) => bestFirst(metric)(scoreAt(a), scoreAt(b)));
      if (ranked.length === 0) return;
      const [best] = ranked;
      const tuning = {
        metric,
        folds: inner.length,
        best: best.values,
        score: scoreAt(best)!,
        trials: [...trials],
        planned,
      };
      winner = { learner: best.learner, tuning };
      work.show((): TuningSnapshot => ({ kind: 'tuning', ...tuning }));
    }
    await mapLimited(families, keeps ? FAMILIES_AT_ONCE : 1, async (family, i) => {
      const compute = (part: Work) => tryFamily(bench, learnersIn(family), part);
      const scored = await (settings.store?.recall(keyOf(family, share, tune), shares[i], compute) ??
        compute(shares[i]));
      family.forEach((point, member) => outcomes.set(point, scored[member]));
      shares[i].onProgress(1);
      tally();
    });
    // A point that so few rows could not score may yet do well, so it fills any place that is left.
    entrants = [...new Set([...ranked, ...entrants])].slice(0, rounds[round + 1]?.count);
  }
  if (winner) return { ...winner, tuning: { ...winner.tuning, trials } };
  const { error } = trials[0];
  throw new Problem(
    error === undefined
      ? `${metricOf(metric).title} of ${quoted(question.actual.name)} is undefined in every trial. Tune by another metric.`
      : `No trial could be scored. ${error}`,
  );
}
