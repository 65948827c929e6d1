import { isProblem, Problem } from '../core/problem';
import { quoted } from '../core/words';
import { mapLimited, type Work } from '../core/work';
import type { LearnerOptions } from '../learners/registry';
import type { TuneOptions } from '../learners/shared-options';
import { bestFirst, metricOf, scoreOf } from '../metrics/catalog';
import { metricFor } from '../metrics/choice';
import { fitFold, foldsAtOnce, foldsThatFit, gapPolicy, prepareFold, type PreparedFold, type Settings } from './fit';
import { gridPoints, type Point } from './grid';
import { measure, scoresAt } from './measure';
import type { Fold, Plan } from './plan';
import { classesOf, type Question } from './question';
import { pooled } from './score';

/** Trials are judged here whatever the analysis's cut-off, so that moving that refits nothing. */
const CUTOFF = 0.5;

interface Trial {
  options: Point['values'];
  score: number | null;
  error?: string;
}

/** Scores each point on folds of `outer`'s training rows, learning the steps again in each. The first of equals wins. */
export async function tuneIn(
  question: Question,
  plan: Plan,
  outer: Fold,
  options: LearnerOptions & { tune: TuneOptions },
  settings: Settings,
  work: Work,
) {
  const { tune } = options;
  const classes = classesOf(question);
  const metric = metricFor(question.actual.name, classes.length, tune.metric);
  const points = gridPoints(options, tune);
  const [silent, ...parts] = work.split([0, ...points.map(() => 1)]);
  const folds = await plan.within(outer, tune.folds, tune.seed, silent);

  // The trials share the prepared folds where there is room to keep them.
  const keeps = folds.length <= foldsThatFit(question);
  const kept: Promise<PreparedFold>[] = [];
  const prepare = (i: number) => prepareFold(question, folds[i], gapPolicy(options, settings), silent);
  async function scoreOfPoint({ learner }: Point, part: Work) {
    const shares = part.split(folds.map(() => 1));
    const fits = await mapLimited(folds, foldsAtOnce(question), async (_, i) =>
      fitFold(await (keeps ? (kept[i] ??= prepare(i)) : prepare(i)), learner, settings, {
        work: shares[i],
        reported: false,
      }),
    );
    const tested = pooled(
      question,
      fits.map(({ test }) => test),
    );
    const measured = await measure(tested, { positive: settings.positive, inputCount: fits[0].inputCount }, silent);
    return scoreOf(scoresAt(measured, { classes, positive: settings.positive, cutoff: CUTOFF }).scores, metric);
  }
  const trials = await mapLimited(points, keeps ? 2 : 1, async (point, i): Promise<Trial> => {
    try {
      return { options: point.values, score: await scoreOfPoint(point, parts[i]) };
    } catch (error) {
      if (isProblem(error)) return { options: point.values, score: null, error: error.message };
      throw error;
    }
  });

  const best = trials.reduce((lead, { score }, i) => (bestFirst(metric)(score, trials[lead].score) < 0 ? i : lead), 0);
  const { score, error } = trials[best];
  if (score === null) {
    throw new Problem(
      error === undefined
        ? `${metricOf(metric).title} of ${quoted(question.actual.name)} is undefined in every trial. Tune by another metric.`
        : `No trial could be scored. ${error}`,
    );
  }
  return {
    learner: points[best].learner,
    tuning: { metric, folds: folds.length, best: points[best].values, score, trials },
  };
}

export type Tuning = Awaited<ReturnType<typeof tuneIn>>['tuning'];
