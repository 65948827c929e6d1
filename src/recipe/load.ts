import type * as z from 'zod';
import { Problem } from '../core/problem';
import { listed, quoted, quotedList } from '../core/words';
import { FORMAT, recipeSchema, type Recipe } from './recipe';

const TYPE_WORDS: Record<string, string> = {
  string: 'a text in quotes',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list in [ ]',
  object: 'an object in { }',
};

const oneOf = (values: readonly unknown[]) =>
  listed(
    values.map((value) => JSON.stringify(value)),
    30,
    'or',
  );

/** What is wrong with a value and what it should be, to follow the value's name. */
export function complaint(issue: z.core.$ZodIssue): string {
  switch (issue.code) {
    case 'invalid_type': {
      const wanted = TYPE_WORDS[issue.expected] ?? issue.expected;
      return issue.input === undefined ? `is missing. Add it, as ${wanted}` : `must be ${wanted}`;
    }
    case 'invalid_value':
      return `must be ${oneOf(issue.values)}`;
    case 'unrecognized_keys':
      return `has no option ${quotedList(issue.keys)}. Check the spelling, or remove it`;
    case 'too_small':
      if (issue.origin === 'string') return 'is empty. Fill it in';
      if (issue.origin === 'array') return `must list at least ${issue.minimum}`;
      return `must be ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}`;
    case 'too_big':
      if (issue.origin === 'array') return `may list at most ${issue.maximum}`;
      return `must be ${issue.inclusive ? 'at most' : 'less than'} ${issue.maximum}`;
    case 'invalid_union': {
      if (!issue.discriminator) return issue.errors[0]?.[0] ? complaint(issue.errors[0][0]) : 'is not valid';
      const given = (issue.input as Record<string, unknown> | undefined)?.[issue.discriminator];
      const choices =
        'options' in issue && Array.isArray(issue.options) ? ` Use ${oneOf(issue.options)}` : ' Check the spelling';
      return `${typeof given === 'string' ? `is ${quoted(given)}, which Assay does not know` : 'is missing'}.${choices}`;
    }
    default:
      return issue.message;
  }
}

const pathText = (path: readonly PropertyKey[]) =>
  path.map((key, at) => (typeof key === 'number' ? `[${key}]` : `${at ? '.' : ''}${String(key)}`)).join('');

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
  const parsed = recipeSchema.safeParse(value, { reportInput: true });
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new Problem(`The recipe ${quoted(name)} is not valid: ${pathText(issue.path) || 'it'} ${complaint(issue)}.`);
}
