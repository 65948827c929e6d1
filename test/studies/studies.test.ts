import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { ALGORITHMS } from '../../src/analyses/watch/options';
import { present } from '../../src/present/registry';
import { STUDIES } from '../../src/ui/start/studies';
import { assay } from '../cli/command';
import { RECIPES, SAMPLES, study } from './run';

const ENDED_EARLY = /^AdaBoost: Boosting ended after/;
const FILLED = /Gaps were filled in/;
const GROUPED = /“item_id” are held out together/;
const ASYMMETRIC = /^The matrix is asymmetric/;
const UNFINISHED = /^The last month \(Mar 2025\) is unfinished/;
const NOTES = {
  'garden-forecast season': UNFINISHED,
  'garden-forecast year': UNFINISHED,
  'garden-forecast departments': UNFINISHED,
  'store-sales plain': [FILLED, GROUPED, ENDED_EARLY],
  'store-sales network': [FILLED, GROUPED],
  'store-sales tuned': [FILLED, GROUPED, ENDED_EARLY],
  'course-credit logistic': FILLED,
  'course-credit network': FILLED,
  'course-credit contest': [FILLED, FILLED],
  'course-credit cutoff': FILLED,
  'course-credit jobs': /^Left out: 2 rows/,
  'algorithms mds': /^This is a random sample/,
  'algorithms apriori': /made-up ones/,
  'brand-switching subtract': ASYMMETRIC,
  'brand-switching order': ASYMMETRIC,
};

test('the start screen offers every recipe', () => {
  expect(STUDIES.flatMap(({ parts }) => parts.map(({ recipe }) => recipe)).toSorted()).toEqual(RECIPES.toSorted());
});

test('every algorithm that can be watched has an example', async () => {
  const { analyses } = (await study('algorithms')).recipe;
  expect(analyses.map(({ algorithm }) => algorithm)).toEqual(Object.keys(ALGORITHMS));
});

describe.each(RECIPES)('%s', (name) => {
  test('says where its data comes from', async () => {
    const { title, remarks, data } = (await study(name)).recipe;
    if (data.file.startsWith('synthetic-')) for (const text of [title, remarks]) expect(text).toMatch(/synthetic/i);
    else {
      expect(remarks).toContain('\n\nData: ');
      expect(readFileSync(`${SAMPLES}/CREDITS.md`, 'utf8')).toContain(data.file);
    }
  });

  test(
    'runs without waiting for Run, with no unexpected note, and as the command runs it',
    { timeout: 300_000 },
    async () => {
      const { recipe, seconds, result } = await study(name);
      const ran = assay('run', `${SAMPLES}/${name}.json`);
      expect([ran.status, ran.stderr]).toEqual([0, '']);
      const { results } = JSON.parse(ran.stdout);
      for (const options of recipe.analyses) {
        const { id } = options;
        const found = await result(id);
        const notes = [NOTES[`${name} ${id}`] ?? []].flat();
        // An estimate is a count of operations, the same on any machine. The page waits for Run from 5 seconds.
        expect(seconds[id], id).toBeLessThan(2.5);
        expect(found.notes, id).toEqual(notes.map((note) => expect.stringMatching(note)));
        expect(JSON.stringify(results[id]), id).not.toContain('"error":');
        expect(JSON.parse(JSON.stringify({ ...found, view: undefined })), id).toEqual(results[id]);
        expect(present(found, options).summary, id).not.toEqual([]);
        expect(options.remarks, id).toContain('\n\nTry: ');
      }
    },
  );
});
