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
