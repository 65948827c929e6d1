import fc from 'fast-check';
import { learnerFor, LEARNERS, memberOptions } from '../../src/learners/registry';
import { sharedOptions } from '../../src/learners/shared-options';
import { STEPS } from '../../src/steps/registry';

// Any options that a form could give for a table, drawn from the schemas, so that a new option is tried unasked.

const PLAIN = [true, false, 'text', 0, 0.001, 0.3, 0.9, 1, 2, 3, 7];
/** Those that each schema accepts. Asking it is slow. */
const plainValues = new Map();

const sometimes = (value, oneIn) => fc.oneof({ weight: oneIn - 1, arbitrary: fc.constant(undefined) }, value);
const oneOf = (values) => (values.length ? fc.constantFrom(...values) : fc.constant(undefined));
const namesIn = ({ columns }, accepts?) =>
  columns.filter(({ type }) => accepts?.includes(type) ?? true).map(({ name }) => name);

function formulas({ table, target }) {
  const others = namesIn(table).filter((name) => name !== target.name);
  const numbers = namesIn(table, ['number']).filter((name) => name !== target.name);
  const left = target.type === 'number' ? sometimes(oneOf(['log', 'sqrt']), 5) : fc.constant(undefined);
  const terms = [...others, ...numbers.flatMap((name) => [`log(${name})`, `I(${name}^2)`]), others.slice(-2).join('*')];
  const right = fc.shuffledSubarray(terms, { maxLength: Math.min(3, terms.length) }).map((some) => some.join(' + '));
  return fc
    .tuple(left, fc.oneof(fc.constant('.'), right), sometimes(fc.constant(' - 1'), 12))
    .map(
      ([scale, inputs, end = '']: string[]) =>
        `${scale ? `${scale}(${target.name})` : target.name} ~ ${inputs || 1}${end}`,
    );
}

const suited = (learners, { target }) =>
  learners.filter(({ targets }) => target.type === 'date' || targets.includes(target.type));
const anyLearner = (learners, about) => oneOf(suited(learners, about)).chain((one) => learnerOptionsFor(one, about));
const anyMember = (about) =>
  oneOf(
    suited(
      memberOptions.options.map(({ shape }) => learnerFor({ kind: shape.kind.value })),
      about,
    ),
  ).chain(({ options }) => valuesOf(options, about));
const named = (learner) => fc.dictionary(oneOf(['One', '2', '__proto__']), learner, { minKeys: 1, maxKeys: 2 });

const WIDGETS = {
  column: ({ table }, { accepts }) => oneOf(namesIn(table, accepts)),
  columns: ({ table }, { accepts }) => fc.shuffledSubarray(namesIn(table, accepts)),
  nestedColumns: ({ table }, { accepts }) =>
    fc.shuffledSubarray(namesIn(table, accepts), { maxLength: Math.min(2, namesIn(table, accepts).length) }),
  expression: ({ table }) =>
    fc
      .tuple(oneOf(namesIn(table, ['number'])), oneOf([' > 1', ' * 2', ' ^ 400', ' / 0']))
      .map(([name = '1', rest]) => name + rest),
  formula: formulas,
  learner: (about) => (about.learner ? learnerOptionsFor(about.learner, about) : anyLearner(LEARNERS, about)),
  learners: (about) => named(anyLearner(LEARNERS, about)),
  member: anyMember,
  members: (about) => named(anyMember(about)),
  targetLevel: ({ target }) => oneOf(target.levels ?? []),
  classWeights: () => fc.constant('balanced'),
  testFrom: () => oneOf([1, 50, '1970-03-01']),
  tune: () => sometimes(fc.record({ folds: fc.constant(2), trials: oneOf([1, 2]), halving: fc.boolean() }), 3),
};

function valuesOf(schema, about, outer = {}) {
  const meta = { ...schema.meta(), ...outer };
  if (schema.def.innerType) {
    const given = valuesOf(schema.def.innerType, about, meta);
    if (meta.initial !== undefined) return fc.oneof(fc.constant(meta.initial), given);
    return meta.widget === 'validation' ? given : sometimes(given, 3);
  }
  if (meta.widget in WIDGETS) return WIDGETS[meta.widget](about, meta);
  if (schema.type === 'object') {
    const entries = Object.entries(schema.shape).filter(([key]) => !about.without?.includes(key));
    return fc.record(Object.fromEntries(entries.map(([key, inner]) => [key, valuesOf(inner, about)])));
  }
  if (schema.type === 'union') return fc.oneof(...schema.options.map((inner) => valuesOf(inner, about)));
  if (schema.type === 'array')
    return fc.array(valuesOf(schema.element, about), { maxLength: 2 }).map((items) => {
      const present = items.filter((item) => item !== undefined);
      return schema.safeParse(present).success ? present : undefined;
    });
  if (schema.type === 'literal' || schema.type === 'enum') return oneOf(schema.options ?? [schema.value]);
  if (!plainValues.has(schema))
    plainValues.set(schema, oneOf(PLAIN.filter((value) => schema.safeParse(value).success)));
  return plainValues.get(schema);
}

const WITH_SHARED = new Map(LEARNERS.map(({ options }) => [options, options.safeExtend(sharedOptions)]));
const learnerOptionsFor = ({ options }, about) => valuesOf(WITH_SHARED.get(options), about);

export const stepOptionsFor = ({ options }, table) => valuesOf(options, { table });

/** Steps that need no analysis beside them. */
const stepsFor = (about) =>
  fc.array(
    oneOf(STEPS.filter((step) => !('analysis' in step.options.shape))).chain(({ options }) => valuesOf(options, about)),
    { minLength: 1, maxLength: 2 },
  );

/** An analysis's options, with its own steps now and then. `without` names options to leave at their defaults. */
export function optionsFor(analysis, table, { learner, without }) {
  const targets = table.columns.filter(({ type }) => (learner?.targets ?? ['number', 'category']).includes(type));
  return oneOf(targets.length ? targets : table.columns).chain((target) => {
    const about = { table, target, learner, without };
    const steps = without?.includes('steps') ? fc.constant(undefined) : sometimes(stepsFor(about), 5);
    return fc.tuple(valuesOf(analysis.options, about), steps).map(([options, own]) => ({ ...options, steps: own }));
  });
}
