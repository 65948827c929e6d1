import fc from 'fast-check';
import { expect, test } from 'vitest';
import { figuresOption } from '../../src/analyses/figure-options';
import { analysisOptions } from '../../src/analyses/registry';
import { kindOf } from '../../src/core/kinds';
import { unwrapped } from '../../src/core/options';
import { messageOf } from '../../src/core/problem';
import { columnFault } from '../../src/recipe/column-faults';
import { presenceIn, scopeAfter, scopeOf } from '../../src/recipe/column-scope';
import { followColumns } from '../../src/recipe/follow-columns';
import { mentionsOf } from '../../src/recipe/mentions';
import { stepOptions, STEPS } from '../../src/steps/registry';
import { holds, PATIENCE, unlessRefused } from '../support/seeded';
import { afterSteps, runStep } from '../support/steps';
import { cellsOf } from '../support/tables';
import { casesOf, describeCase, numbersOf, outcomeOf, SUBJECTS } from './cases';
import { stepOptionsFor } from './options';
import { fullTables, ordinaryTables } from './tables';

/** Odd names, some of which are parts of others. */
const NAMES = ['two words', 'é`"\\', '.', 'p', 'p:q', 'p q', 'log', '__proto__', '$&', '1', 'a[b]', 'factor(p)'];

const namesOf = ({ columns }) => columns.map(({ name }) => name);

/** Steps that rename every column, by way of another name, so that two may swap theirs. */
const renamesOf = (table) =>
  fc
    .shuffledSubarray([...NAMES, ...namesOf(table)], { minLength: table.columns.length })
    .map((names) =>
      [
        ...namesOf(table).map((column, at) => ({ column, to: `between ${at}` })),
        ...namesOf(table).map((_, at) => ({ column: `between ${at}`, to: names[at] })),
      ].map((step) => stepOptions.parse({ kind: 'rename', ...step })),
    );

const withRenames = (cases) => cases.chain((given) => renamesOf(given.table).map((renames) => ({ ...given, renames })));
const after = (table, steps) => steps.reduce((before, step) => runStep(before, step), table);
const parsed = (options) => analysisOptions.safeParse({ id: 'it', ...options }).data;

test.each(SUBJECTS)('$kind follows its columns through a rename, and back', PATIENCE, (subject) =>
  holds(withRenames(casesOf(subject, ordinaryTables)), { results: 3, describe: describeCase }, async (given) => {
    const { table, renames } = given;
    const plain = await unlessRefused(() => outcomeOf(given));
    if (!plain) return false;
    const old = { data: { file: 'd.csv' }, steps: [], analyses: [parsed(given.options)] };
    const now = followColumns(old, { ...old, steps: renames }, () => namesOf(table));
    const { result } = await outcomeOf({ table: after(table, renames), options: now.analyses[0] });
    for (const key of Object.keys(plain.result))
      if (key !== 'view' && numbersOf(result[key]) !== numbersOf(plain.result[key]))
        throw new Error(`${key} changes from ${JSON.stringify(plain.result[key])} to ${JSON.stringify(result[key])}`);
    expect(followColumns(now, { ...now, steps: [] }, () => namesOf(table))).toEqual(old);
    return true;
  }),
);

// `attach`, `result` and the steps that read other tables need the engine, and are among the examples of test/recipe.
const PLAIN_STEPS = STEPS.map((step) => ({ kind: kindOf(step), step })).filter(
  ({ step }) => !('analysis' in step.options.shape) && !step.tables,
);

test.each(PLAIN_STEPS)('$kind follows a rename, and what comes after it finds its columns', PATIENCE, ({ step }) => {
  const cases = fullTables.chain((table) => stepOptionsFor(step, table).map((options) => ({ table, options })));
  return holds(withRenames(cases), { results: 8, describe: describeCase }, async ({ table, options, renames }) => {
    const steps = [stepOptions.safeParse(options).data];
    const made = steps[0] && (await unlessRefused(() => afterSteps(table, ...steps)));
    if (!made) return false;
    const scope = scopeAfter(scopeOf(namesOf(table)), steps[0], []);
    const present = [...new Set([...namesOf(made), ...namesOf(table)])].filter(
      (name) =>
        presenceIn(scope, name) === 'yes' || (presenceIn(scope, name) === 'maybe' && namesOf(made).includes(name)),
    );
    expect(present).toEqual(namesOf(made));

    const old = { data: { file: 'd.csv' }, steps, analyses: [parsed({ kind: 'rows', columns: namesOf(made) })] };
    const now = followColumns(old, { ...old, steps: [...renames, ...steps] }, () => namesOf(table));
    // A pivot cannot run once a key has the name of one of its levels.
    if (
      options.kind === 'pivot' &&
      renames.some(({ to }) => namesOf(made).includes(to) && !namesOf(table).includes(to))
    )
      return false;
    const renamed = await afterSteps(table, ...now.steps);
    expect(now.analyses[0]).toMatchObject({ columns: namesOf(renamed) });
    // The last column but one of an unpivot holds the names themselves.
    const cellsIn = (it) =>
      namesOf(it)
        .map((name) => cellsOf(it)[name])
        .toSpliced(-2, Number(options.kind === 'unpivot'));
    expect(cellsIn(renamed)).toEqual(cellsIn(made));
    return true;
  });
});

/** The table with one column gone, or turned into categories. */
const spoilt = (table, draw, isDropped) => {
  const column = namesOf(table)[draw % table.columns.length];
  const step = isDropped ? { kind: 'drop', columns: [column] } : { kind: 'convert', column, to: 'category' };
  return runStep(table, stepOptions.parse(step));
};

test.each(SUBJECTS)(
  '$kind is called broken only if it cannot run, and whenever it misses a column',
  PATIENCE,
  (subject) => {
    const cases = fc
      .tuple(casesOf(subject, ordinaryTables, ['fingerprint']), fc.nat(), fc.boolean())
      .map(([{ table, options }, draw, isDropped]) => ({ table: spoilt(table, draw, isDropped), options }));
    return holds(cases, { results: 6, describe: describeCase }, async (given) => {
      const options = parsed(given.options);
      if (!options) return false;
      const fault = columnFault(options, given.table.columns, []);
      const refusal = await outcomeOf(given).then(() => '', messageOf);
      // A clustering's picture takes no notice of one axis without the other, nor a classifier of “Errors by”.
      const mayIgnore =
        Boolean(given.options.x) !== Boolean(given.options.y) || (options.kind === 'model' && options.by);
      if (!mayIgnore && fault && !refusal) throw new Error(`It runs despite ${fault}`);
      // A pivot step may make a column of any name, so only running it tells that one is missing.
      const mayMake = options.steps?.some(({ kind }) => kind === 'pivot');
      if (!mayIgnore && !mayMake && !fault && /There is no column “col/.test(refusal)) throw new Error(refusal);
      return true;
    });
  },
);

/** The options that hold text of the user's choosing, as values or as keys, and say nothing of columns. */
function undeclared(schema, key, found = new Set<string>(), seen = new Set()) {
  const { core, meta } = unwrapped(schema);
  if (mentionsOf(meta) || meta.widget === 'grid' || seen.has(core)) return found;
  if (core.type === 'string' || meta.entries) found.add(key);
  if (core.type === 'object' || core.type === 'union') seen.add(core);
  const inner: any = core;
  const items = core.type === 'union' ? inner.options : [core.type === 'array' ? inner.element : meta.entries];
  for (const item of items.filter(Boolean)) undeclared(item, key, found, seen);
  for (const [name, option] of Object.entries(inner.shape ?? {})) undeclared(option, name, found, seen);
  return found;
}

/** A new option that names columns needs a widget for columns, or `mentions`. Any other text belongs in this list. */
const NOT_COLUMNS = [
  ['id', 'title', 'remarks', 'analysis', 'output', 'learners', 'weights'],
  // Levels and cells.
  [
    'positive',
    'classWeights',
    'names',
    'labels',
    'levels',
    'codes',
    'map',
    'other',
    'value',
    'was',
    'from',
    'separator',
  ],
  // Items and words.
  ['about', 'newBasket', 'items', 'find', 'skip'],
  // Other tables, and a join's columns there, which are followed apart.
  ['tables', 'columns'],
  // A forecast's series, and its periods.
  ['series', 'at'],
  // Hashes of rows.
  ['table', 'rows', 'fingerprints'],
  // A rename's new name, which its `names` declares.
  ['to'],
  // The heading of a pivot table's value.
  ['into'],
].flat();

test('every option that holds text says whether it mentions columns', () => {
  // The edits of figures are followed apart.
  const followed = new Set([figuresOption.unwrap()]);
  expect([...undeclared(analysisOptions, '', new Set(), followed)].filter((key) => !NOT_COLUMNS.includes(key))).toEqual(
    [],
  );
});
