import type * as z from 'zod';
import { own } from '../../core/options';
import { counted, listed, quoted } from '../../core/words';
import { learnerFor, type LearnerOptions } from '../../learners/registry';
import { sharedOptions } from '../../learners/shared-options';
import { bestFirst, metricOf } from '../../metrics/catalog';
import type { ValidationOptions } from '../../validation/options';
import type { Tuning } from '../../validation/tune';
import { figure, type Panel } from '../figure';
import type { Block, TableColumn } from '../presentation';
import { metricColumn, scoreWords } from './scores';

/** An option's name and its values, as its form shows them. */
function wordsFor(learner: LearnerOptions, name: string) {
  const shape: Record<string, z.ZodType> = { ...sharedOptions, ...learnerFor(learner).options.shape };
  let option = shape[name];
  while (!option.meta() && 'unwrap' in option) option = (option as z.ZodOptional<z.ZodType>).unwrap();
  const { title = name, labels } = option.meta() ?? {};
  const spell = (value: unknown) =>
    value === null ? 'default' : typeof value === 'string' ? (own(labels, value) ?? value) : JSON.stringify(value);
  return { title, spell };
}

function choiceWords(options: Tuning['best'], learner: LearnerOptions): string {
  const choices = Object.entries(options).map(([name, value]) => {
    const { title, spell } = wordsFor(learner, name);
    return quoted(`${title}: ${spell(value)}`);
  });
  return listed(choices);
}

export function tuningWords({ best, trials, metric, score }: Tuning, learner: LearnerOptions): string {
  return `Of ${counted(trials.length, 'trial')}, tuning chose ${choiceWords(best, learner)}, with ${scoreWords(metric, score)} inside the training rows.`;
}

/** The scores against one option: along an axis if its values are numbers, and otherwise one row for each. */
function panelFor(name: string, { metric, trials, best, score: top }: Tuning, learner: LearnerOptions): Panel {
  const { title: option, spell } = wordsFor(learner, name);
  const scored = trials.filter(({ score }) => score !== null);
  const scores = scored.map(({ score }) => score!);
  const values = scored.map(({ options }) => options[name]);
  const { title, isShare } = metricOf(metric);
  const axis = { title, format: isShare ? ('percent' as const) : undefined };
  const common = {
    type: 'points',
    colour: 'accent',
    labels: scored.map(({ options }) => choiceWords(options, learner)),
  } as const;
  const chosen = {
    type: 'points' as const,
    colour: 'accent' as const,
    symbol: 'centre' as const,
    labels: [choiceWords(best, learner)],
  };
  if (!values.every((value) => typeof value === 'number'))
    return {
      x: axis,
      y: { title: '', scale: 'category' },
      marks: [
        { ...common, x: scores, y: values.map(spell) },
        { ...chosen, x: [top], y: [spell(best[name])] },
      ],
    };
  const isWide = Math.min(...values) > 0 && Math.max(...values) >= 50 * Math.min(...values);
  return {
    x: { title: option, scale: isWide ? 'log' : 'linear' },
    y: axis,
    marks: [
      { ...common, x: values, y: scores },
      { ...chosen, x: [best[name] as number], y: [top] },
    ],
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
  const again =
    validation.kind === 'none' || validation.kind === 'date' ? '' : ' Each split is tuned on its own training rows.';
  const undefinedReason = metricOf(metric).undefinedWhen ?? 'The predictions are too large to score.';
  const figures = names.map((name, at) =>
    figure(`Score by ${quoted(wordsFor(learner, name).title)}${of}`, panelFor(name, tuning, learner), {
      caption: at ? undefined : 'Each point is one trial, and the diamond is the one chosen.',
      height: 240,
    }),
  );
  const rows = figures.flatMap((_, at): Block[] =>
    at % 2 ? [] : [{ type: 'row', blocks: figures.slice(at, at + 2) }],
  );
  return [
    ...rows,
    {
      type: 'table',
      title: `Trials${of}`,
      caption: `Best first, scored on ${inner} the reported model’s training rows. The best score flatters, because it was picked.${again}`,
      columns: [
        ...names.map((name): TableColumn => ({ title: wordsFor(learner, name).title, format: 'text' })),
        metricColumn(metric),
      ],
      rows: trials
        .toSorted((a, b) => bestFirst(metric)(a.score, b.score))
        .map(({ options, score, error }, place) => ({
          cells: [
            ...names.map((name) => wordsFor(learner, name).spell(options[name])),
            score ?? { reason: error ?? undefinedReason },
          ],
          tone: place === 0 ? 'strong' : undefined,
        })),
    },
  ];
}
