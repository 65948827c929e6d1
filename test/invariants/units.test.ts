import fc from 'fast-check';
import { test } from 'vitest';
import { holds, PATIENCE, unlessRefused } from '../support/seeded';
import { casesOf, describeCase, leavesOf, outcomeOf, SUBJECTS } from './cases';
import { ordinaryTables } from './tables';

/** Multiplying by a power of two rounds nothing, so ties stay ties. */
const STEP = 10;

/** Options that are given in a column's units, or that ask for its units to count. */
const IN_UNITS = ['standardize', 'steps', 'transform', 'mean', 'pairedWith', 'input', 'lambda', 'tune', 'logX', 'logY'];
/** Logarithms and likelihoods shift with the units, odds are for one unit, and bins are cut at round numbers. */
const FOLLOWS_UNITS = /\.(view|aicc?|bic|logLikelihood|parts|oddsRatio|transformed|histogram)\b/;

const areWhole = (values) => values.every((value) => !(value % 1));

/** Whole numbers are left alone: they are counts or codes, and may be read as classes. */
function inOtherUnits(table, powers) {
  const scaled = (column, index) =>
    column.type !== 'number' || areWhole(column.values)
      ? column
      : { ...column, values: column.values.map((value) => value * 2 ** (STEP * powers[index])) };
  return { ...table, columns: table.columns.map(scaled) };
}

/** The same, or the same in other units or their square roots. */
function agrees(before, after) {
  if (typeof before !== 'number' || typeof after !== 'number') return typeof before === typeof after;
  if (Math.abs(before - after) < 1e-9) return true;
  const steps = Math.log2(after / before) / (STEP / 2);
  return Math.abs(steps - Math.round(steps)) < 1e-7;
}

test.each(SUBJECTS)('$kind changes only its units when the columns do', PATIENCE, (subject) => {
  const powers = fc.array(fc.integer({ min: -4, max: 2 }), { minLength: 8, maxLength: 8 });
  const cases = fc
    .tuple(casesOf(subject, ordinaryTables, IN_UNITS), powers)
    .map(([given, drawn]) => ({ ...given, powers: drawn }))
    .filter(({ options }) => !options.formula?.includes('log(') && options.learner?.loss !== 'poisson');
  return holds(cases, { results: 2, describe: describeCase }, async (given) => {
    if (given.options.validation?.kind === 'date') return false;
    const usual = await unlessRefused(() => outcomeOf(given));
    // A chart's bins are cut at round numbers, and so hold other rows.
    if (!usual || usual.result.binned?.length) return false;
    const other = await outcomeOf({ ...given, table: inOtherUnits(given.table, given.powers) });
    const [before, after] = [usual, other].map(({ result }) =>
      [...leavesOf(result)].filter(([path, leaf]) => typeof leaf !== 'string' && !FOLLOWS_UNITS.test(path)),
    );
    for (const [at, [path, leaf]] of before.entries())
      if (!agrees(leaf, after[at]?.[1])) throw new Error(`${path} goes from ${leaf} to ${after[at]?.[1]}`);
    return true;
  });
});
