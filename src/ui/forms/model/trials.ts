import * as z from 'zod';
import { fieldsOf } from '../field';
import { learnerSchema } from './learners';
import { appliesTo, type FormTarget } from './target';

/** An option that a grid can vary. Null stands for its default. */
export interface Tunable {
  key: string;
  title: string;
  /** Every value with its label, where they can be listed. */
  choices?: [value: unknown, label: string][];
  /** Values to start from. */
  first: unknown[];
  allows(value: unknown): boolean;
}

const UNTUNED = ['seed', 'calibrate', 'effort'];

function spread(usual: unknown, core: z.ZodType): unknown[] {
  if (Array.isArray(usual)) return [usual, usual.map((size: number) => size * 2)];
  const isInt = core instanceof z.ZodNumber && core.isInt;
  if (typeof usual !== 'number' || usual === 0) return isInt ? [2, 5, 10] : [0.001, 0.01, 0.1, 1];
  return isInt
    ? usual < 3
      ? [usual, 5, 10]
      : [Math.round(usual / 2), usual, usual * 2]
    : [usual / 2, usual, usual * 2];
}

export function tunablesOf(kind: unknown, target?: FormTarget): Tunable[] {
  const schema = learnerSchema(kind);
  return fieldsOf(schema).flatMap(({ key, core, meta }) => {
    if (meta.hidden || UNTUNED.includes(key) || !appliesTo(meta, target)) return [];
    const option = schema.shape[key] as z.ZodType;
    const allows = (value: unknown) => option.safeParse(value ?? undefined).success;
    const common = { key, title: meta.title ?? key, allows };
    const listing = (...choices: [unknown, string][]) => ({
      ...common,
      choices,
      first: choices.map(([value]) => value),
    });
    if (key === 'classWeights') return listing([null, 'Every row alike'], ['balanced', 'Balanced']);
    if (key === 'resample') return listing([null, 'No'], ['over', 'Oversample'], ['under', 'Undersample']);
    if (key === 'select') return listing([null, 'All terms'], [{ by: 'aic' }, 'By AIC'], [{ by: 'bic' }, 'By BIC']);
    if (core instanceof z.ZodBoolean) return listing([false, 'No'], [true, 'Yes']);
    if (core instanceof z.ZodEnum)
      return listing(...core.options.map((value): [unknown, string] => [value, meta.labels?.[value] ?? String(value)]));
    const isNumeric = (core instanceof z.ZodArray ? core.element : core) instanceof z.ZodNumber;
    return isNumeric ? { ...common, first: spread(option.safeParse(undefined).data, core).filter(allows) } : [];
  });
}

/** A value as it is typed: 0.1, default, or 64-32 for a list. */
export const trialText = (value: unknown) =>
  value === null
    ? 'default'
    : Array.isArray(value)
      ? value.join('-')
      : typeof value === 'string'
        ? value
        : JSON.stringify(value);

/** The value that a text stands for, or nothing if the option cannot take it. */
export const trialValue = (text: string, { allows }: Tunable) =>
  (text === 'default' ? [null] : [Number(text), text.split('-').map(Number), text]).find(allows);
