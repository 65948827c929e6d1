import fc from 'fast-check';
import { analysisOptions } from '../../src/analyses/registry';
import { drawn, unlessRefused } from '../support/seeded';
import { cellsOf, toCsv } from '../support/tables';
import { casesOf, monthsFor, outcomeOf, SUBJECTS } from './cases';
import { fullTables } from './tables';

const MOST_TRIES = 100;

/** `count` sets of options, and more until one is sure to give a result. */
async function someOptions(subject, table, count) {
  const all = [];
  let hasResult = false;
  for (const given of drawn(casesOf(subject, fc.constant(table)))) {
    const { data } = analysisOptions.safeParse({ id: `${subject.kind} ${all.length}`, ...given.options });
    if (!data) continue;
    all.push(data);
    hasResult ||= Boolean(await unlessRefused(() => outcomeOf(given)));
    if (all.length >= (hasResult ? count : MOST_TRIES * count)) return all;
  }
}

/** A file, and a recipe that runs every registered analysis and learner on it. */
export async function everyKind(count) {
  const [full] = drawn(fullTables);
  const table = { ...full, columns: [monthsFor(full, 'month'), ...full.columns] };
  const analyses = [];
  for (const subject of SUBJECTS) analyses.push(...(await someOptions(subject, table, count)));
  return {
    kinds: SUBJECTS.map(({ kind }) => kind),
    csv: toCsv(cellsOf(table)),
    recipe: JSON.parse(JSON.stringify({ format: 1, data: { file: 'data.csv' }, steps: [], analyses })),
  };
}
