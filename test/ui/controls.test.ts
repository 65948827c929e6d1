import { expect, test, vi } from 'vitest';
import * as z from 'zod';
import { analysisOptions } from '../../src/analyses/registry';
import { learnerOptions } from '../../src/learners/registry';
import { stepOptions } from '../../src/steps/registry';
import { controlFor } from '../../src/ui/forms/controls';
import { fieldsOf, variantsOf } from '../../src/ui/forms/field';
import { tunablesOf, trialText, trialValue } from '../../src/ui/forms/model/trials';

// These modules start the page's history and its worker when they load.
vi.mock('../../src/ui/state/place', () => ({}));
vi.mock('../../src/ui/engine/client', () => ({}));

/** The paths of the options that a form would leave out, or show without a name. */
function unreachable(schema, path, seen = new Set()) {
  if (seen.has(schema)) return [];
  seen.add(schema);
  if (schema instanceof z.ZodDiscriminatedUnion)
    return variantsOf(schema).flatMap((variant) => unreachable(variant.schema, `${path}.${variant.kind}`, seen));
  if (!(schema instanceof z.ZodObject)) return [];
  return fieldsOf(schema)
    .filter(({ meta }) => !meta.hidden)
    .flatMap((field) =>
      controlFor(field) && field.meta.title
        ? unreachable(field.core, `${path}.${field.key}`, seen)
        : `${path}.${field.key}`,
    );
}

test.each([
  ['analysis', analysisOptions],
  ['learner', learnerOptions],
  ['step', stepOptions],
])('every option of every %s has a control', (name, schema) => expect(unreachable(schema, name)).toEqual([]));

test('an option that no control can edit is noticed', () => {
  const inner = z.object({ pair: z.tuple([z.number(), z.number()]).meta({ title: 'Pair' }) }).meta({ title: 'Inner' });
  expect(unreachable(z.object({ inner }), 'made')).toEqual(['made.inner.pair']);
});

test('tuning starts from values that each option allows, and that can be typed', () => {
  const tunables = variantsOf(learnerOptions).flatMap(({ kind }) => tunablesOf(kind));
  expect(tunables.map(({ key }) => key)).toEqual(expect.arrayContaining(['trees', 'lambda', 'k']));
  for (const option of tunables) {
    expect(option.first.filter(option.allows).length, option.key).toBeGreaterThan(1);
    if (!option.choices)
      expect(option.first.map((value) => trialValue(trialText(value), option))).toEqual(option.first);
  }
});
