import { isProblem } from '../core/problem';
import { mapLimited, type Work } from '../core/work';
import type { LearnerOptions } from '../learners/registry';
import { scoreOf, type MetricName } from '../metrics/catalog';
import { USUAL_CUTOFF } from '../metrics/classes';
import { fitFold, foldsAtOnce, type PreparedFold, type FitSettings } from './fit';
import { measure, scoresAt } from './measure';
import { classesOf, type Question } from './question';
import { pooled } from './score';
import { nestedPartsOf } from './search';

export interface TrialOutcome {
  score: number | null;
  error?: string;
}

export interface Bench {
  question: Question;
  settings: FitSettings;
  metric: MetricName;
  folds: ((work: Work) => Promise<PreparedFold>)[];
}

async function scoreFamily({ question, settings, metric, folds }: Bench, family: LearnerOptions[], work: Work) {
  const { positive } = settings;
  const [silent, ...parts] = work.split([0, ...folds.map(() => 1)]);
  const smaller = family.slice(1).map((learner) => nestedPartsOf(learner)!.count);
  const fits = await mapLimited(folds, foldsAtOnce(question), async (prepare, i) =>
    fitFold(await prepare(silent), family[0], settings, { work: parts[i], reported: false, smaller }),
  );
  return mapLimited(family, 1, async (_, member) => {
    const tests = fits.map(({ test, smallerTests }) => (member ? smallerTests[member - 1] : test));
    const measured = await measure(pooled(question, tests), { positive, inputCount: fits[0].inputCount }, silent);
    // The analysis's own cut-off does not count, so that moving it refits nothing.
    const { scores } = scoresAt(measured, { classes: classesOf(question), positive, cutoff: USUAL_CUTOFF });
    return { score: scoreOf(scores, metric) };
  });
}

/** Scores a family of learners on the folds, by fitting only the first. If that cannot be fitted, the rest may be. */
export async function tryFamily(bench: Bench, family: LearnerOptions[], work: Work): Promise<TrialOutcome[]> {
  try {
    return await scoreFamily(bench, family, work);
  } catch (error) {
    if (!isProblem(error)) throw error;
    const rest = family.length > 1 ? await tryFamily(bench, family.slice(1), work) : [];
    return [{ score: null, error: error.message }, ...rest];
  }
}
