import type * as z from 'zod';
import { titleOf } from '../../../core/kinds';
import { learnerFor, learnerOptions } from '../../../learners/registry';
import { fieldsOf, firstValues, variantFor, variantsOf, type Values } from '../field';
import type { FormTarget } from './target';

export type Named = [name: string, learner: Values];

export const suits = (kind: unknown, target?: FormTarget) =>
  !target || learnerFor({ kind: String(kind) }).targets.includes(target.type);

export const kindsFor = (target?: FormTarget, choices: z.ZodType = learnerOptions) =>
  variantsOf(choices)
    .map(({ kind }) => kind)
    .filter((kind) => suits(kind, target));

export const learnerTitle = (kind: unknown) => titleOf(learnerFor({ kind: String(kind) }));

export const learnerSchema = (kind: unknown) => variantFor(learnerOptions, kind).schema;

export const newLearner = (kind: string) => firstValues(variantFor(learnerOptions, kind), []);

export const tunedIn = ({ kind, tune }: Values) =>
  tune
    ? Object.keys((tune as { grid?: Values }).grid ?? learnerFor({ kind: String(kind) }).space?.({ inputs: 1 }) ?? {})
    : [];

/** A learner of another kind, with the options that both share. Where only the names agree, the new defaults stand. */
export function asKind(learner: Values, kind: string): Values {
  const before = new Map(fieldsOf(learnerSchema(learner.kind)).map(({ key, core }) => [key, core]));
  const shared = fieldsOf(learnerSchema(kind)).flatMap(({ key, core }) => (before.get(key) === core ? key : []));
  const keepsTuning = tunedIn(learner).every((key) => shared.includes(key));
  const kept = Object.entries(learner).filter(([key]) => shared.includes(key) && (key !== 'tune' || keepsTuning));
  return { ...newLearner(kind), ...Object.fromEntries(kept) };
}

/** "Lasso", or "Lasso 2" where that is taken. */
export function freeLearnerName(wanted: string, taken: readonly Named[]): string {
  const names = new Set(taken.map(([name]) => name));
  let name = wanted;
  for (let copy = 2; names.has(name); copy++) name = `${wanted} ${copy}`;
  return name;
}
