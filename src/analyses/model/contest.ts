import { isProblem } from '../../core/problem';
import { counted } from '../../core/words';
import { mapLimited, type Work } from '../../core/work';
import type { Entrant } from '../../learners/registry';
import { rowCountOf } from '../../table/table';
import type { Evaluation } from '../../validation/evaluate';
import { measure } from '../../validation/measure';
import { trainingRowsIn } from '../../validation/plan';
import type { Question } from '../../validation/question';
import { pooled } from '../../validation/score';
import { MOST_POINTS } from '../../numeric/thin';
import { pointsOf } from './outputs';
import { race, type RankingRule } from './race';
import type { OpenStudy } from './study';

/** Marks the test rows that every model predicted, in every repeat that tested them. */
async function commonRows(question: Question, evaluations: readonly Evaluation[], work: Work) {
  const isCommon = new Uint8Array(rowCountOf(question.table)).fill(1);
  let first: Uint8Array | undefined;
  for (const { tests } of evaluations) {
    await work.pause();
    const times = new Uint8Array(isCommon.length);
    const { rows } = pooled(question, tests);
    for (let i = 0; i < rows.length; i++) times[rows[i]]++;
    first ??= times;
    for (let row = 0; row < times.length; row++) if (times[row] !== first[row]) isCommon[row] = 0;
  }
  return { isCommon, lost: isCommon.reduce((sum, flag) => sum - flag, isCommon.length) };
}

/**
 * Measures each learner on the same test rows. One that cannot run gives its error. The last is the baseline.
 * Without `rankingRule` it is a variant of the contest, which needs scores alone.
 */
export async function holdContest(
  study: OpenStudy,
  learners: readonly Entrant[],
  work: Work,
  rankingRule?: RankingRule,
) {
  const { question, positive, plan } = study;
  const [silent, racing] = work.split([0, 1]);
  const attempts = await race(study, learners, racing, rankingRule);
  if (rankingRule && attempts.slice(0, -1).every(isProblem)) throw attempts[0];
  const evaluations = attempts.filter((attempt): attempt is Evaluation => !isProblem(attempt));
  const { isCommon, lost } = await commonRows(question, evaluations, work);

  const outcomes = await mapLimited(attempts, 2, async (attempt, i) => {
    if (isProblem(attempt)) return { error: attempt.message, remedy: attempt.remedy } as const;
    const { train, tests, inputCount, repeats, tuning, notes, seconds } = attempt;
    await work.pause();
    const trained = await measure(pooled(question, [train]), { positive, inputCount }, silent);
    const scored = pooled(question, tests, isCommon);
    const tested = await measure(
      scored,
      { positive, inputCount, repeats, inDetail: Boolean(rankingRule), viewed: study.viewed },
      silent,
    );
    const points =
      study.viewed && rankingRule
        ? await pointsOf(question.table.rowNumbers, scored, silent, MOST_POINTS / 2)
        : undefined;
    return {
      trained,
      tested,
      inputCount,
      tuning,
      seconds,
      points,
      notes: learners[i].kind === 'baseline' ? [] : notes,
    };
  });
  const lostNote = `${counted(lost, 'test row')} that not every model could predict ${lost > 1 ? 'are' : 'is'} scored for none.`;
  const trainingRows = trainingRowsIn(question, plan.tested[0]);
  return { outcomes, trainingRows, notes: lost ? [lostNote] : [] };
}
