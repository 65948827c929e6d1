import * as z from 'zod';
import { ANALYSES } from '../../src/analyses/registry';
import { USAGE } from '../../src/cli/usage';
import { kindOf, titleOf, type KindSchema } from '../../src/core/kinds';
import { LEARNERS } from '../../src/learners/registry';
import { sharedOptions } from '../../src/learners/shared-options';
import { STEPS } from '../../src/steps/registry';
import { readOptions } from '../../src/table/read/options';
import { fieldsOf, type Field } from '../../src/ui/forms/field';
import { validationOptions } from '../../src/validation/options';
import { code, linkTo, page, table } from './markdown';
import { jsonSchemaOf, type JsonSchema } from './schema';

const literal = (value: unknown) => code(JSON.stringify(value));

/** Options whose values have a section of their own. */
const ELSEWHERE: Record<string, string> = {
  learner: linkTo('Learners', 'a learner'),
  member: linkTo('Learners', 'a learner'),
  learners: `${linkTo('Learners', 'learners')} by name`,
  members: `${linkTo('Learners', 'learners')} by name`,
  validation: linkTo('Validation', 'a validation'),
  column: 'a column',
  columns: 'columns',
  curves: 'columns',
};

const figure = (value: number) =>
  Math.abs(value) >= 1e10 ? value.toExponential() : value.toLocaleString('en', { maximumFractionDigits: 20 });

function bounds({ minimum, exclusiveMinimum, maximum, exclusiveMaximum }: JsonSchema) {
  if (minimum !== undefined && maximum !== undefined) return ` from ${figure(minimum)} to ${figure(maximum)}`;
  const limits = Object.entries({ '≥': minimum, '>': exclusiveMinimum, '≤': maximum, '<': exclusiveMaximum });
  return limits.flatMap(([sign, limit]) => (limit === undefined ? [] : ` ${sign} ${limit}`)).join(',');
}

function valuesOf(json: JsonSchema): string {
  if (json.anyOf) return json.anyOf.map(valuesOf).join('; or ');
  if (json.enum || 'const' in json) return (json.enum ?? [json.const]).map(literal).join(', ');
  if (json.prefixItems) return `a list of ${(json.prefixItems as JsonSchema[]).map(valuesOf).join(', then ')}`;
  if (json.type === 'array') return `a list, each ${valuesOf(json.items as JsonSchema)}`;
  if (json.additionalProperties) return `by name, ${valuesOf(json.additionalProperties as JsonSchema)}`;
  if (json.type === 'integer') return `a whole number${bounds(json)}`;
  if (json.type === 'number') return `a number${bounds(json)}`;
  const plain = { string: 'text', boolean: '`true`, `false`', object: 'an object', null: '`null`' };
  const types = [json.type ?? []].flat().map((type) => plain[type as keyof typeof plain] ?? `a ${type}`);
  return types.join(' or ') || 'any value';
}

function meaningOf({ meta: { title, description, when = {}, whenGiven = {}, target, twoClasses } }: Field) {
  const conditions = Object.entries(when).map(([key, values]) => `${code(key)} = ${values.map(literal).join(' or ')}`);
  conditions.push(...Object.entries(whenGiven).map(([key, isGiven]) => `${isGiven ? '' : 'no '}${code(key)}`));
  return [
    title && `**${title}.**`,
    description,
    conditions.length > 0 && `Used with ${conditions.join(' and ')}.`,
    twoClasses ? 'For two classes.' : target && `For ${target === 'number' ? 'a numeric target' : 'classes'}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function rowsOf(schema: z.ZodType, path = ''): string[][] {
  return fieldsOf(schema).flatMap(({ key, ...field }) => {
    const { core, meta, isRequired } = field;
    // What has no words is filled in by the engine.
    if (!meta.title && !meta.description) return [];
    const { default: usual } = jsonSchemaOf((schema as z.ZodObject).shape[key]);
    const absent = usual === undefined ? (meta.placeholder ?? '') : literal(usual);
    const types = meta.accepts ? ` (${meta.accepts.join(' or ')})` : '';
    const values = (ELSEWHERE[meta.widget ?? ''] ?? valuesOf(jsonSchemaOf(core))) + types;
    const row = [code(path + key), values, isRequired ? 'required' : absent, meaningOf(field)];
    return [row, ...(core instanceof z.ZodObject ? rowsOf(core, `${path}${key}.`) : [])];
  });
}

function optionsTable(schema: z.ZodType) {
  const rows = rowsOf(schema);
  return rows.length ? table(['Option', 'Values', 'Default', 'Meaning'], rows) : 'It has no options.';
}

function kinds(definitions: readonly { options: KindSchema<unknown> }[]) {
  const heading = (definition: (typeof definitions)[number]) => `${code(kindOf(definition))}: ${titleOf(definition)}`;
  return [
    definitions.map((definition) => linkTo(heading(definition), code(kindOf(definition)))).join(' · '),
    ...definitions.flatMap((definition) => [
      `### ${heading(definition)}`,
      definition.options.meta()?.description,
      optionsTable(definition.options),
    ]),
  ];
}

export const referencePage = () =>
  page('Reference', [
    'Every command, and every option of a [recipe](recipes.md). The name in bold is the option’s label in the page.',
    ['Commands', 'Data', 'Steps', 'Analyses', 'Validation', 'Learners'].map((title) => linkTo(title)).join(' · '),
    '## Commands',
    `\`\`\`text\n${USAGE}\n\`\`\``,
    '## Data',
    '`data` has a `file`, and any of these.',
    optionsTable(readOptions),
    '## Steps',
    'Each has a `kind`, and `"off": true` switches it off.',
    ...kinds(STEPS),
    '## Analyses',
    'Each has an `id` and a `kind`. It may have a `title`, `remarks`, and `steps` of its own after the recipe’s.',
    ...kinds(ANALYSES),
    '## Validation',
    ...kinds(validationOptions.options.map((options) => ({ options }))),
    '## Learners',
    'Each has a `kind`. It may have `steps` of its own, in a comparison its own `formula`, and these. A member of a `vote` or a `clusterwise` model has none of them.',
    optionsTable(z.object(sharedOptions)),
    ...kinds(LEARNERS),
  ]);
