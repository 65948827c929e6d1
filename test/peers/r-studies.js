// Each study of the start screen must run in R, and its regressions must have the coefficients that the page shows.
import { readdirSync, readFileSync } from 'node:fs';
import { probe } from './r-support.js';

const sample = (name) => readFileSync(`public/samples/${name}`);

function caseOf(analysis) {
  if (!['linear', 'logistic'].includes(analysis.learner?.kind)) return { analysis };
  const sorted = ({ fit }) =>
    Object.values(fit.coefficients)
      .flatMap(({ estimate }) => estimate ?? [])
      .toSorted((a, b) => a - b);
  return probe(analysis, 'sort(coef(model))', sorted);
}

export const STUDIES = Object.fromEntries(
  readdirSync('public/samples')
    .filter((name) => name.endsWith('.json'))
    .map((name) => {
      const { data, steps, tables, analyses } = JSON.parse(sample(name));
      const others = Object.values(tables ?? {}).flatMap((table) => table.data?.file ?? []);
      const files = Object.fromEntries(others.map((file) => [file, sample(file)]));
      const cases = Object.fromEntries(analyses.map((analysis) => [analysis.id, caseOf(analysis)]));
      return [name.replace('.json', ''), { contents: sample(data.file), data, steps, tables, files, cases }];
    }),
);
