import type * as z from 'zod';
import { listed, quoted, quotedList, whole } from './words';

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
      if (issue.origin === 'array') return `may list at most ${whole(Number(issue.maximum))}`;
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
