import type { OptionsOf } from '../../analyses/analysis';
import { withLearnerChanged, type compare } from '../../analyses/model/compare';
import type { RaceSnapshot, Competitor } from '../../analyses/model/race';
import { percent } from '../../core/words';
import { bestFirst, scoreOf } from '../../metrics/catalog';
import { columnHeading } from '../explore/wording';
import type { Block, Presenter, TableRow } from '../presentation';
import { fieldBlocks, fieldProgress } from './auto';
import { metricColumn, scoreDatum, scoreWords, TIME_COLUMN } from './scores';
import { trialsWords, tuningBlocks } from './tuning';
import { STOP, stopping } from './tuning-actions';

function stateOf({ share, tuning, field, test, error }: Competitor): string {
  if (error !== undefined) return 'Cannot run';
  if (test) return 'Done';
  if (share === undefined) return 'Waiting';
  if (field) return `Trying, ${fieldProgress(field)}`;
  return tuning && tuning.trials.length < tuning.planned
    ? `Tuning, ${trialsWords(tuning)}`
    : `Fitting, ${percent(share, 0)}`;
}

/** The ranking while it fills in, and the trials of whichever model is being tuned. */
export const presentRace: Presenter<OptionsOf<typeof compare>, RaceSnapshot> = ({ metric, runners }, options) => {
  const all = Object.entries(options.learners).map(([name, learner], i) => ({ name, learner, ...runners[i] }));
  const scoreFor = ({ test }: Competitor) => (test ? scoreOf(test, metric) : null);
  const ranked = all.toSorted((a, b) => bestFirst(metric)(scoreFor(a), scoreFor(b)));
  const rows = ranked.map((runner, place): TableRow => {
    const { name, test, seconds = null } = runner;
    return test
      ? {
          cells: [`${place + 1}. ${name}`, stateOf(runner), scoreDatum(test, metric), seconds],
          tone: place ? undefined : 'strong',
        }
      : { cells: [name, stateOf(runner), null, null], tone: 'faint' };
  });
  const searches = all.flatMap(({ name, learner, tuning, field, test }): Block[] => {
    if (field && !test) return fieldBlocks(field, (changes) => withLearnerChanged(options, name, changes), name);
    if (!tuning || test) return [];
    const changes = stopping(learner, tuning);
    const actions = changes ? [{ label: STOP, options: withLearnerChanged(options, name, changes) }] : [];
    return [{ type: 'actions', actions }, ...tuningBlocks(tuning, learner, options.validation, name)];
  });
  const finished = ranked.filter(({ test }) => test);
  const leader = finished.length
    ? `${ranked[0].name} leads so far, with ${scoreWords(metric, scoreFor(ranked[0]))}.`
    : '';
  return {
    summary: [`${finished.length} of ${all.length} models ${finished.length === 1 ? 'has' : 'have'} finished.`, leader],
    blocks: [
      {
        type: 'table',
        title: 'Ranking so far',
        columns: [columnHeading('Model'), columnHeading('State'), metricColumn(metric), TIME_COLUMN],
        rows,
      },
      ...searches,
    ],
  };
};
