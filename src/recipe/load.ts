import { complaint } from '../core/complaint';
import { checkMegabytes, LIMITS, nestsPast } from '../core/limits';
import { Problem } from '../core/problem';
import { quoted } from '../core/words';
import { withBoostingAsWritten, withRowsAsNumbered } from './migrate';
import { withNamedLevelsKept } from './named-levels';
import { FORMAT, recipeSchema, type Recipe } from './recipe';

const pathText = (path: readonly PropertyKey[]) =>
  path.map((key, at) => (typeof key === 'number' ? `[${key}]` : `${at ? '.' : ''}${String(key)}`)).join('');

export async function readRecipe(file: Blob, name: string): Promise<Recipe> {
  checkMegabytes(`The recipe ${quoted(name)} has`, file.size, LIMITS.recipeBytes, 'Check that it is not the data file');
  return loadRecipe(await file.text(), name);
}

/** The one door for recipes: it checks the version, validates, and fills in the defaults. */
export function loadRecipe(text: string, name: string): Recipe {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new Problem(
      `${quoted(name)} is not a recipe, because it is not valid JSON (${(error as Error).message}). Mend it in a text editor.`,
    );
  }
  const format = (value as { format?: unknown } | null)?.format;
  if (typeof format === 'number' && format > FORMAT) {
    throw new Problem(
      `${quoted(name)} has format ${format}, and this Assay reads format ${FORMAT}. Open it in a newer Assay.`,
    );
  }
  if (nestsPast(value, LIMITS.jsonDepth))
    throw new Problem(`The recipe ${quoted(name)} nests more than ${LIMITS.jsonDepth} deep. Mend it in a text editor.`);
  const parsed = recipeSchema.safeParse(withBoostingAsWritten(value), { reportInput: true });
  if (parsed.success) return withNamedLevelsKept(withRowsAsNumbered(parsed.data));
  const [issue] = parsed.error.issues;
  throw new Problem(`The recipe ${quoted(name)} is not valid: ${pathText(issue.path) || 'it'} ${complaint(issue)}.`);
}
