import { isRecord } from '../core/records';
import type { Recipe } from './recipe';

/** Whether any step, at any depth, names rows by their numbers alone. */
function numbersRows(value: unknown): boolean {
  if (Array.isArray(value)) return value.some(numbersRows);
  if (!isRecord(value)) return false;
  const { kind, rows, fingerprint } = value as { kind?: string; rows?: number[]; fingerprint?: unknown };
  const picksRows = kind === 'edit' || (kind === 'keep-rows' && Boolean(rows?.length));
  return picksRows ? fingerprint === undefined : Object.values(value).some(numbersRows);
}

/**
 * Version 0.2 counted subtotals and further headers as rows, and stored no fingerprints. Leaving those rows out would
 * move its corrections and selections onto other rows, so its recipes that have any go on keeping them.
 */
export function withRowsAsNumbered(recipe: Recipe): Recipe {
  const { data, steps, analyses } = recipe;
  const isAffected = !recipe.tables && data.extraRows !== 'keep' && numbersRows([steps, analyses]);
  return isAffected ? { ...recipe, data: { ...data, extraRows: 'ends' } } : recipe;
}

/** Gradient boosting as version 0.2 did it, where a recipe said no more. */
const PLAIN_BOOSTING = {
  maxDepth: 4,
  learningRate: 0.1,
  rowShare: 1,
  columnShare: 1,
  leafPenalty: 0,
  levelSmoothing: 0,
};
const LATER_OPTIONS = [
  'columnShare',
  'leafPenalty',
  'levelSmoothing',
  'cuts',
  'splits',
  'quantile',
  'increasing',
  'decreasing',
];
/** The page stored every option, these among them, which few would write by hand. */
const STORED_OPTIONS = ['loss', 'earlyStopping', 'stoppingShare', 'patience', 'seed'];

function withPlainBoosting(learner: Record<string, unknown>) {
  const has = (option: string) => Object.hasOwn(learner, option);
  if (learner.kind !== 'boosting' || LATER_OPTIONS.some(has) || !(has('trees') || has('tune'))) return learner;
  return { trees: 100, ...PLAIN_BOOSTING, splits: STORED_OPTIONS.every(has) ? 'gradient' : 'newton', ...learner };
}

/** An analysis or a learner, with `withPlainBoosting` applied to every learner in it. */
function withPlainBoostingInside(owner: unknown): unknown {
  if (!isRecord(owner)) return owner;
  const { learner, learners } = owner as Record<string, unknown>;
  return {
    ...withPlainBoosting(owner as Record<string, unknown>),
    ...(isRecord(learner) && { learner: withPlainBoostingInside(learner) }),
    ...(isRecord(learners) && {
      learners: Object.fromEntries(
        Object.entries(learners as object).map(([name, each]) => [name, withPlainBoostingInside(each)]),
      ),
    }),
  };
}

/**
 * Boosting's defaults changed after version 0.2. One that counts its trees or is tuned, and has no later option, keeps
 * the earlier defaults. One that the page stored keeps its way of splitting too. This comes before defaults are filled in.
 */
export function withBoostingAsWritten(document: unknown): unknown {
  const { analyses } = (document ?? {}) as { analyses?: unknown };
  if (!Array.isArray(analyses)) return document;
  return { ...(document as object), analyses: analyses.map(withPlainBoostingInside) };
}
