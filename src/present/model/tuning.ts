import { counted, listed } from '../../core/words';
import { bestFirst, metricOf } from '../../metrics/catalog';
import type { ValidationOptions } from '../../validation/options';
import type { Tuning } from '../../validation/tune';
import type { Panel } from '../figure';
import type { Block, TableColumn } from '../presentation';
import { metricColumn, scoreWords } from './scores';

const spelled = (value: unknown) =>
  value === null ? 'default' : typeof value === 'string' ? value : JSON.stringify(value);

export function tuningWords({ best, trials, metric, score }: Tuning): string {
  const choices = Object.entries(best).map(([name, value]) => `${name} = ${spelled(value)}`);
  return `Of ${counted(trials.length, 'trial')}, tuning chose ${listed(choices)}, with ${scoreWords(metric, score)} inside the training rows.`;
}

/** The scores against one option: along an axis if its values are numbers, and otherwise one row for each. */
function panelFor(name: string, { metric, trials }: Tuning): Panel {
  const scored = trials.filter(({ score }) => score !== null);
  const scores = scored.map(({ score }) => score!);
  const values = scored.map(({ options }) => options[name]);
  const { title, isShare } = metricOf(metric);
  const axis = { title, format: isShare ? ('percent' as const) : undefined };
  const common = { type: 'points', colour: 'accent', labels: scored.map(({ options }) => spelled(options)) } as const;
  if (!values.every((value) => typeof value === 'number'))
    return {
      x: axis,
      y: { title: name, scale: 'category' },
      marks: [{ ...common, x: scores, y: values.map(spelled) }],
    };
  const isWide = Math.min(...values) > 0 && Math.max(...values) >= 50 * Math.min(...values);
  return {
    x: { title: name, scale: isWide ? 'log' : 'linear' },
    y: axis,
    marks: [{ ...common, x: values, y: scores }],
  };
}

/** `model` names the learner where several are shown. */
export function tuningBlocks(tuning: Tuning, validation: ValidationOptions, model?: string): Block[] {
  const { metric, folds, best, trials } = tuning;
  const names = Object.keys(best);
  const of = model === undefined ? '' : `: ${model}`;
  const inner = validation.kind === 'date' ? `${counted(folds, 'later period')} of` : `${folds} folds of`;
  const again =
    validation.kind === 'none' || validation.kind === 'date' ? '' : ' Each split is tuned on its own training rows.';
  const undefinedReason = metricOf(metric).undefinedWhen ?? 'The predictions are too large to score.';
  return [
    {
      type: 'figure',
      title: `Score against each option${of}`,
      caption: 'Each point is one trial.',
      panels: names.map((name) => panelFor(name, tuning)),
      across: Math.min(3, names.length),
      ownAxes: true,
    },
    {
      type: 'table',
      title: `Trials${of}`,
      caption: `Best first, scored on ${inner} the reported model’s training rows. The best score flatters, because it was picked.${again}`,
      columns: [...names.map((title): TableColumn => ({ title, format: 'text' })), metricColumn(metric)],
      rows: trials
        .toSorted((a, b) => bestFirst(metric)(a.score, b.score))
        .map(({ options, score, error }, place) => ({
          cells: [...names.map((name) => spelled(options[name])), score ?? { reason: error ?? undefinedReason }],
          tone: place === 0 ? 'strong' : undefined,
        })),
    },
  ];
}
