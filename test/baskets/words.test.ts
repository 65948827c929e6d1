import { expect, test } from 'vitest';
import { words } from '../../src/analyses/patterns/words';
import { times } from '../support/lists';
import { makeTable } from '../support/tables';
import { openTable } from '../support/workspace';

const DATA = {
  text: [
    ...times(8, (i) => `The parcel was LATE, late ${i}`),
    ...times(12, (i) => (i < 2 ? 'late but good' : `Хороший 東京都 parcel ${i}`)),
    null,
    'late',
  ],
  mood: [...times(8, () => 'cross'), ...times(12, () => 'glad'), 'glad', null],
};
const read = (options) => openTable(DATA).result([], { id: 'w', kind: 'words', column: 'text', ...options });

test('the commonest words are counted by rows, in any script, without those skipped', async () => {
  const { rows, commonest, notes } = await read({ skip: ['Parcel'] });
  expect([rows, notes]).toEqual([21, ['Left out: 1 row with no “text”.']]);
  expect(commonest[0]).toEqual({ word: 'late', rows: 11, share: 11 / 21, count: 19 });
  expect(commonest.slice(1, 4).map(({ word }) => word)).toEqual(['хороший', '京都', '東京']);
  expect((await read({ skipCommon: false })).commonest.map(({ word }) => word)).toContain('the');
});

test('a group is marked by the words that it has more of', async () => {
  const { groups, notes } = await read({ by: 'mood' });
  // R: glm(cbind(c(8, 2), c(0, 10)) ~ 1, family = binomial)$deviance
  const g2 = expect.closeTo(16.91242, 4);
  expect(groups[0]).toEqual({
    name: 'cross',
    rows: 8,
    words: [{ word: 'late', rows: 8, share: 1, shareElsewhere: 2 / 12, g2 }],
  });
  expect(groups[1].words.map(({ word }) => word)).toEqual(['хороший', '京都', '東京']);
  expect(notes).toContain('The groups leave out 1 text with no “mood”.');
});

test('rows are found by all of some whole words', async () => {
  const rowsWith = async (find) => (await read({ find })).found.first.map(({ row }) => row);
  expect([await rowsWith('Good LATE'), await rowsWith('lat'), await rowsWith('?')]).toEqual([[9, 10], [], []]);
});

test('a new analysis takes the text, and its groups', () => {
  expect(words.suggest(makeTable(DATA))).toEqual({ kind: 'words', column: 'text', by: 'mood' });
});
