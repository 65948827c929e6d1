import type * as z from 'zod';
import { own } from '../../core/records';
import { counted, listed, percent, quoted, whole } from '../../core/words';
import { learnerFor, type LearnerOptions } from '../../learners/registry';
import { sharedOptions } from '../../learners/shared-options';
import { bestFirst, metricOf } from '../../metrics/catalog';
import { blocksOf } from '../../numeric/indices';
import { isRolling, type ValidationOptions } from '../../validation/options';
import type { Trial, Tuning } from '../../validation/tune';
import { columnHeading } from '../explore/wording';
import { figure, type Mark, type Panel } from '../figure';
import type { Block } from '../presentation';
import { metricAxis, metricColumn, scoreWords } from './scores';

/** An option's name and its values, as its form shows them. */
function wordsFor(learner: LearnerOptions, name: string) {
  const shape: Record<string, z.ZodType> = { ...sharedOptions, ...learnerFor(learner).options.shape };
  let option = shape[name];
  while (!option.meta() && 'unwrap' in option) option = (option as z.ZodOptional<z.ZodType>).unwrap();
  const { title = name, labels } = option.meta() ?? {};
  function spell(value: unknown): string {
    if (value === null) return 'default';
    if (typeof value === 'string') return own(labels, value) ?? value;
    if (Array.isArray(value)) return value.map(spell).join('-') || 'none';
    return typeof value === 'object' ? Object.entries(value).flat().map(spell).join(' ') : JSON.stringify(value);
  }
  return { title, spell };
}

function choiceWords(options: Tuning['best'], learner: LearnerOptions): string {
  const choices = Object.entries(options).map(([name, value]) => {
    const { title, spell } = wordsFor(learner, name);
    return quoted(`${title}: ${spell(value)}`);
  });
  return listed(choices);
}

export const isPartial = ({ trials, planned }: Tuning) => trials.length < planned;
export const trialsWords = (tuning: Tuning) =>
  `${isPartial(tuning) ? `${whole(tuning.trials.length)} of ` : ''}${counted(tuning.planned, 'trial')}`;

export function tuningWords(tuning: Tuning, learner: LearnerOptions): string {
  const { best, metric, score } = tuning;
  return `${isPartial(tuning) ? 'Stopped after' : 'In'} ${trialsWords(tuning)}, tuning chose ${choiceWords(best, learner)}, with ${scoreWords(metric, score)} inside the training rows.`;
}

/** Those with the most rows first, and then the best. */
const inOrder = ({ trials, metric }: Tuning) =>
  trials.toSorted(
    (a, b) =>
      Number(a.score === null) - Number(b.score === null) ||
      (b.share ?? 1) - (a.share ?? 1) ||
      bestFirst(metric)(a.score, b.score),
  );

/** The scores against one option: along an axis if its values are numbers, and otherwise one row for each. */
function panelFor(name: string, tuning: Tuning, learner: LearnerOptions): Panel {
  const { title: option, spell } = wordsFor(learner, name);
  const scored = inOrder(tuning).filter(({ score }) => score !== null);
  const values = scored.map(({ options }) => options[name]);
  const isNumeric = values.every((value) => typeof value === 'number');
  const shares = [...new Set(scored.map(({ share = 1 }) => share))].reverse();
  const pointsOf = (trials: Trial[]) => {
    const [scores, tried] = [trials.map(({ score }) => score!), trials.map(({ options }) => options[name])];
    const labels = trials.map(({ options }) => choiceWords(options, learner));
    return {
      type: 'points',
      labels,
      ...(isNumeric ? { x: tried as number[], y: scores } : { x: scores, y: tried.map(spell) }),
    } as const;
  };
  const byValue = (a: Trial, b: Trial) =>
    spell(a.options[name]).localeCompare(spell(b.options[name]), 'en', { numeric: true });
  const marks: Mark[] = shares.map((share, round) => ({
    ...pointsOf(scored.filter((trial) => (trial.share ?? 1) === share).sort(byValue)),
    colour: round === shares.length - 1 ? 'accent' : round ? 1 : 'muted',
    name: shares.length > 1 ? percent(share, 0) : undefined,
  }));
  marks.push({ ...pointsOf(scored.slice(0, 1)), colour: 'accent', symbol: 'centre' });
  const axis = metricAxis(tuning.metric);
  if (!isNumeric) return { x: axis, y: { title: '', scale: 'category' }, marks };
  const isWide = Math.min(...values) > 0 && Math.max(...values) >= 20 * Math.min(...values);
  return {
    x: { title: option, scale: isWide ? 'log' : 'linear', whole: !isWide && values.every(Number.isInteger) },
    y: axis,
    marks,
  };
}

/** `model` names the learner where several are shown. */
export function tuningBlocks(
  tuning: Tuning,
  learner: LearnerOptions,
  validation: ValidationOptions,
  model?: string,
): Block[] {
  const { metric, folds, best, trials } = tuning;
  const names = Object.keys(best);
  const of = model === undefined ? '' : `: ${model}`;
  const inner = validation.kind === 'date' ? `${counted(folds, 'later period')} of` : `${folds} folds of`;
  const isOnce = validation.kind === 'none' || (validation.kind === 'date' && !isRolling(validation));
  const again = isOnce ? '' : ' Each split is tuned on its own training rows.';
  const undefinedReason = metricOf(metric).undefinedWhen ?? 'The predictions are too large to score.';
  const halves = trials.some(({ share }) => share !== undefined);
  const rowsColumn = columnHeading('Rows', 'percent', 'The share of the training rows that the trial learned from.');
  const figures = names.map((name, at) =>
    figure(`Score by ${quoted(wordsFor(learner, name).title)}${of}`, panelFor(name, tuning, learner), {
      caption: at
        ? undefined
        : `Each point is one trial${halves ? ', coloured by its share of the rows' : ''}. The diamond is the one chosen.`,
      height: 240,
    }),
  );
  return [
    ...blocksOf(figures.length, 2).map(([start, end]): Block => ({ type: 'row', blocks: figures.slice(start, end) })),
    {
      type: 'table',
      title: `Trials${of}`,
      caption: `Best first, scored on ${inner} the reported model’s training rows. The best score flatters, because it was picked.${halves ? ' The best third of each round went on, with three times the rows.' : ''}${again}`,
      columns: [
        ...names.map((name) => columnHeading(wordsFor(learner, name).title)),
        ...(halves ? [rowsColumn] : []),
        metricColumn(metric),
      ],
      rows: inOrder(tuning).map(({ options, score, error, share = 1 }, place) => ({
        cells: [
          ...names.map((name) => wordsFor(learner, name).spell(options[name])),
          ...(halves ? [share] : []),
          score ?? { reason: error ?? undefinedReason },
        ],
        tone: place === 0 ? 'strong' : undefined,
      })),
    },
  ];
}
