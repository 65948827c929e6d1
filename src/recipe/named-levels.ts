import { chosenColumns } from '../steps/chosen-columns';
import type { StepOptions } from '../steps/registry';
import { comparedValues, parsedIfSound } from '../table/expression/compared-values';
import { splitAffixes } from '../table/read/affixes';
import { readDuration } from '../table/read/durations';
import type { Recipe } from './recipe';

/** A column, and a text that is taken for one of its levels. */
type NamedLevel = [column: string, level: string];

/** By a column's name, that of the file's column whose cells it still holds, or null. Others are the file's own. */
type Origins = Map<string, string | null>;

const levelsInCode = (code: string) =>
  comparedValues(code).map(({ column, value }): NamedLevel => [column, String(value.value)]);

function levelsInStep(step: StepOptions): NamedLevel[] {
  if (step.kind === 'filter') return levelsInCode(step.where);
  if (step.kind === 'derive') return levelsInCode(step.expression);
  if (step.kind === 'edit') return typeof step.was === 'string' ? [[step.column, step.was]] : [];
  if (step.kind !== 'recode' && step.kind !== 'order') return [];
  const levels = step.kind === 'recode' ? Object.keys(step.map) : step.levels;
  return chosenColumns(step).flatMap((column) => levels.map((level): NamedLevel => [column, level]));
}

/** The columns in which the step may write levels that the file does not have. */
function rewrittenBy(step: StepOptions): string[] {
  if (step.kind === 'derive') return [step.column];
  if (step.kind === 'recode') return chosenColumns(step);
  return step.kind === 'bin' ? (step.into ? [step.into] : chosenColumns(step)) : [];
}

const spellsNumber = (level: string) => splitAffixes(level) !== undefined || !Number.isNaN(readDuration(level));

/**
 * Version 0.2 read `3+`, `5 kg` and `8:30` as text. Where a recipe names such a text as a level of one of the file's
 * columns, that column stays a category.
 */
export function withNamedLevelsKept(recipe: Recipe): Recipe {
  if (recipe.tables) return recipe;
  const kept = new Set<string>();
  const originOf = (name: string, origins: Origins) => (origins.has(name) ? origins.get(name)! : name);
  function keep([name, level]: NamedLevel, origins: Origins) {
    const origin = originOf(name, origins);
    if (origin !== null && spellsNumber(level)) kept.add(origin);
  }
  function follow(steps: readonly StepOptions[], before: Origins): Origins {
    const origins = new Map(before);
    for (const step of steps.filter(({ off }) => !off)) {
      for (const named of levelsInStep(step)) keep(named, origins);
      for (const name of rewrittenBy(step)) origins.set(name, null);
      if (step.kind === 'rename') origins.set(step.to, originOf(step.column, origins));
    }
    return origins;
  }
  const shared = follow(recipe.steps, new Map());
  for (const analysis of recipe.analyses) {
    const origins = follow(analysis.steps ?? [], shared);
    if (!('formula' in analysis && 'positive' in analysis) || !analysis.positive) continue;
    const [formula] = parsedIfSound(analysis.formula);
    if (formula?.type === 'binary' && formula.left.type === 'name')
      keep([formula.left.name, analysis.positive], origins);
  }
  if (kept.size === 0) return recipe;
  const types = Object.fromEntries([...kept].map((name) => [name, 'category' as const]));
  return { ...recipe, data: { ...recipe.data, types: { ...types, ...recipe.data.types } } };
}
