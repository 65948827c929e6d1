import { counted, listed, percent, whole } from '../../core/words';
import type { AutoSummary } from '../../learners/auto';
import type { Field, FieldSnapshot, Outcome } from '../../learners/auto/field';
import type { LearnerOptions } from '../../learners/registry';
import { columnHeading } from '../explore/wording';
import type { Action, Block, Presenter, TableRow } from '../presentation';
import type { FitPresenter } from './fit';
import { metricColumn, scoreWords } from './scores';
import { STOP } from './tuning-actions';

const isScored = ({ error }: Outcome) => error !== undefined;
const hasFinished = (outcome: Outcome) => isScored(outcome) || outcome.failure !== undefined;
const ranked = ({ candidates }: Field) => [
  ...candidates.filter(isScored).sort((a, b) => a.error! - b.error!),
  ...candidates.filter((outcome) => !isScored(outcome)),
];

const errorDatum = ({ error, failure }: Outcome) => error ?? (failure === undefined ? null : { reason: failure });
const testedOn = ({ folds, testedRows }: Field) =>
  `${counted(testedRows, 'training row')} that each had not seen, in ${counted(folds, 'inner fold')}`;

function stateOf(outcome: Outcome): string {
  if (hasFinished(outcome)) return isScored(outcome) ? 'Done' : 'Cannot run';
  return outcome.isRunning ? 'Fitting' : 'Waiting';
}

export const fieldProgress = ({ candidates }: Field) =>
  `${whole(candidates.filter(hasFinished).length)} of ${counted(candidates.length, 'candidate')}`;

/**
 * The field while it fills in, and the button that ends the search. `changed` gives the analysis's options for a change
 * to the learner, and `model` names it where several are shown.
 */
export function fieldBlocks(field: Field, changed: (changes: object) => Action['options'], model?: string): Block[] {
  const only = field.candidates.filter(isScored).map(({ name }) => name);
  const canStop = only.length > 1 && !field.candidates.every(hasFinished);
  const rows = ranked(field).map((outcome, place): TableRow => ({
    cells: [outcome.name, stateOf(outcome), errorDatum(outcome)],
    tone: isScored(outcome) ? (place ? undefined : 'strong') : 'faint',
  }));
  return [
    { type: 'actions', actions: canStop ? [{ label: STOP, options: changed({ only }) }] : [] },
    {
      type: 'table',
      title: model === undefined ? 'Candidates so far' : `Candidates so far: ${model}`,
      caption: `Scored on ${testedOn(field)}.`,
      columns: [columnHeading('Candidate'), columnHeading('State'), metricColumn(field.metric)],
      rows,
    },
  ];
}

export const presentField: Presenter<{ learner: LearnerOptions }, FieldSnapshot> = (field, { learner }) => {
  const [{ name, error }] = ranked(field);
  const isOver = field.candidates.every(hasFinished);
  return {
    summary: [
      `It has tried ${fieldProgress(field)}${isOver ? ', and is fitting the blend' : ''}.`,
      error === undefined ? '' : `${name} leads, with ${scoreWords(field.metric, error)}.`,
    ],
    blocks: fieldBlocks(field, (changes) => ({ learner: { ...learner, ...changes } })),
  };
};

export function blendWords({ blend, candidates }: AutoSummary): string {
  const members = Object.entries(blend);
  const among = `Of ${counted(candidates.length, 'candidate')}`;
  if (members.length === 1) return `${among}, it kept only ${members[0][0]}.`;
  return `${among}, it blends ${listed(
    members.map(([name, share]) => `${name} (${percent(share, 0)})`),
    8,
  )}.`;
}

export const presentAuto: FitPresenter<AutoSummary> = (fit) => {
  const { blend, error, metric } = fit;
  const rows = ranked(fit).map((outcome): TableRow => ({
    cells: [outcome.name, errorDatum(outcome), blend[outcome.name] ?? ''],
    tone: outcome.name in blend ? undefined : 'faint',
  }));
  return {
    summary: [blendWords(fit)],
    blocks: [
      {
        type: 'table',
        title: 'The blend and its candidates',
        caption: `Scored on ${testedOn(fit)}. The blend’s score flatters it a little, because its weights were fitted to those rows.`,
        columns: [
          columnHeading('Candidate'),
          metricColumn(metric),
          columnHeading('Weight', 'share', 'Its share of all the weights in the blend.'),
        ],
        rows: [{ cells: ['The blend', error, ''], tone: 'strong' }, ...rows],
      },
    ],
  };
};
