import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { associations } from '../../src/analyses/patterns/associations';
import { countForSupport } from '../../src/baskets/itemsets';
import { rowsOfBaskets } from '../../src/engine/queries/baskets';
import { predictFile } from '../../src/engine/predict';
import { randomStream } from '../../src/numeric/random';
import { times } from '../support/lists';
import { makeTable, recipeOf, workspaceOf } from '../support/tables';
import { openTable } from '../support/workspace';
import { watched } from '../watch/support';

const mined = (data, options) => openTable(data).result([], { id: 'r', kind: 'associations', ...options });
const asLines = (baskets) => ({
  basket: baskets.flatMap((items, at) => items.map(() => at + 1)),
  item: baskets.flat(),
});
const LINES = { basket: 'basket', item: 'item' };
const keyOf = (rule) => `${rule.if.join()} > ${rule.then}`;

/** Every frequent itemset and every rule, straight from their definitions. */
function byCounting(baskets, minSupport, minConfidence, maxLength) {
  const names = [...new Set<string>(baskets.flat())].sort();
  const counts = new Map<string, number>();
  function grow(items, holders, from) {
    for (let at = from; at < names.length && items.length < maxLength; at++) {
      const left = holders.filter((basket) => basket.includes(names[at]));
      if (left.length / baskets.length < minSupport) continue;
      counts.set([...items, names[at]].join(), left.length);
      grow([...items, names[at]], left, at + 1);
    }
  }
  grow([], baskets, 0);
  const confidenceOf = (given: string[], item: string) =>
    counts.get([...given, item].sort().join())! / counts.get(given.join())!;
  const shorter = (given) =>
    given.length < 2 ? [] : given.flatMap((_, at) => [given.toSpliced(at, 1), ...shorter(given.toSpliced(at, 1))]);
  const rules = [...counts].flatMap(([key, count]) =>
    key.split(',').flatMap((item, at, items) => {
      const given = items.toSpliced(at, 1);
      if (given.length === 0 || confidenceOf(given, item) < minConfidence) return [];
      const redundant = shorter(given).some((part) => confidenceOf(part, item) >= confidenceOf(given, item));
      return `${given.join()} > ${item} ${count} ${redundant}`;
    }),
  );
  return { itemsetCount: counts.size, rules: rules.sort() };
}

async function expectAsCounted(baskets, minSupport, minConfidence, maxLength) {
  const found = await mined(asLines(baskets), { ...LINES, minSupport, minConfidence, maxLength, listed: 100_000 });
  const rules = found.rules.map((rule) => `${keyOf(rule)} ${rule.count} ${rule.redundant}`).sort();
  expect({ itemsetCount: found.itemsetCount, rules }).toEqual(
    byCounting(baskets, minSupport, minConfidence, maxLength),
  );
  expect(found.rules.every(({ lift }, at) => at === 0 || lift <= found.rules[at - 1].lift)).toBe(true);
}

const SHOP = [
  ['bread', 'milk'],
  ['bread', 'nappies', 'beer', 'eggs'],
  ['milk', 'nappies', 'beer', 'cola'],
  ['bread', 'milk', 'nappies', 'beer'],
  ['bread', 'milk', 'nappies', 'cola'],
];
const LOW = { minSupport: 0.4, minConfidence: 0.6 };

describe('the rules', () => {
  test('are those that counting gives', () => {
    const basket = fc.array(fc.constantFrom(...'abcdefg'.split('')), { minLength: 1, maxLength: 7 });
    const cases = [
      fc.array(basket, { minLength: 1, maxLength: 70, size: 'max' }),
      fc.constantFrom(0.01, 0.1, 0.3),
      fc.constantFrom(0, 0.5, 1),
      fc.integer({ min: 2, max: 5 }),
    ] as const;
    return fc.assert(fc.asyncProperty(...cases, expectAsCounted), { seed: 1, numRuns: 20 });
  });

  test('are too where baskets are sparse, or long', async () => {
    const random = randomStream(1);
    const item = () => `i${Math.floor(80 * random.uniform())}`;
    await expectAsCounted(
      times(500, () => ['x', 'y', item(), item()]).map((items, at) =>
        items.map((name) => (at % 9 && name < 'x' ? name : item())).concat(at % 2 ? 'z' : []),
      ),
      0.004,
      0.3,
      4,
    );
    await expectAsCounted(
      times(12, () => times(90, item)),
      0.8,
      0,
      3,
    );
  });

  test('have the five measures', async () => {
    const { rules, baskets } = await mined(asLines(SHOP), { ...LINES, ...LOW });
    const rule = (key) => rules.find((each) => keyOf(each) === key);
    expect(baskets).toBe(5);
    expect(rule('nappies > beer')).toMatchObject({
      count: 3,
      support: 0.6,
      confidence: 0.75,
      lift: 1.25,
      leverage: 0.12,
      conviction: 1.6,
    });
    expect(rule('beer > nappies')).toMatchObject({ confidence: 1, conviction: null, redundant: false });
    expect(rule('beer,milk > nappies').redundant).toBe(true);
  });

  test('are the same from lines, lists and flags', async () => {
    const names = [...new Set(SHOP.flat())];
    const flags = Object.fromEntries(names.map((name) => [name, SHOP.map((items) => Number(items.includes(name)))]));
    const all = await Promise.all([
      mined(asLines(SHOP), { ...LINES, ...LOW }),
      mined({ list: SHOP.map((items) => items.join('; ')) }, { item: 'list', ...LOW }),
      mined({ list: SHOP.map((items) => JSON.stringify([...items, items[0]])) }, { item: 'list', ...LOW }),
      mined(flags, { columns: names, ...LOW }),
    ]);
    const [first, ...others] = all.map(({ rules }) => rules.toSorted((a, b) => keyOf(a).localeCompare(keyOf(b))));
    expect(first.length).toBeGreaterThan(10);
    for (const rules of others) expect(rules).toEqual(first);
  });

  test('are filtered by item and side, and become a table of the same', async () => {
    const asked = { ...LINES, ...LOW, about: ['beer', 'wine'], side: 'then', hideRedundant: true };
    const { rules, hiddenCount, notes } = await mined(asLines(SHOP), asked);
    expect([rules.map(keyOf), hiddenCount]).toEqual([['nappies > beer'], 2]);
    expect(notes).toEqual(['No basket holds “wine”, so no rule is about it.']);
    const recipe = recipeOf({
      tables: { rules: { from: 'main', steps: [{ kind: 'result', analysis: 'r' }] } },
      analyses: [
        { id: 'r', kind: 'associations', ...asked },
        { id: 't', kind: 'rows', table: 'rules' },
      ],
    });
    const workspace = workspaceOf(asLines(SHOP));
    expect((await workspace.analyse(recipe, recipe.analyses[1], workspace.startJob())).columns).toMatchObject({
      if: ['nappies'],
      lift: [1.25],
      length: [2],
    });
  });

  test('leave out a row with no basket, and keep a basket with no item', async () => {
    const { baskets, notes } = await mined({ basket: [1, 1, 2, null, 3], item: ['a', 'b', null, 'a', 'a'] }, LINES);
    expect(baskets).toBe(3);
    expect(notes).toEqual([
      '1 row with no “basket” is left out.',
      '1 gap in “item” gives no item. Its basket still counts.',
    ]);
  });
});

test('a support is reached exactly, whatever binary fractions do', () => {
  expect([countForSupport(0.07, 100), countForSupport(0.071, 100), countForSupport(1e-9, 3)]).toEqual([7, 8, 1]);
});

describe('thresholds', () => {
  const random = randomStream(2);
  const dense = {
    list: times(300, () =>
      times(45, (item) => item)
        .filter(() => random.uniform() < 0.6)
        .join(';'),
    ),
  };

  test('that give too many itemsets are refused, with some that will do', async () => {
    const problem = await mined(dense, { item: 'list', minSupport: 0.01 }).catch((error) => error);
    expect(problem.message).toMatch(/^A support of 1% gives over 500,000 frequent itemsets/);
    const { itemsetCount } = await mined(dense, { item: 'list', ...problem.remedy.options });
    expect(problem.message).toContain(`for ${itemsetCount.toLocaleString('en')} itemsets`);
  });

  test('are refused, or not, whatever the first of many dense baskets hold', async () => {
    const list = times(8000, (row) => (row < 2000 ? 'a;b' : 'a;b;c'));
    expect(await mined({ list }, { item: 'list', minSupport: 0.5 })).toMatchObject({ itemsetCount: 7, ruleCount: 9 });
    const wide = { list: times(8000, () => times(30, (item) => `i${item}`).join(';')) };
    await expect(mined(wide, { item: 'list', minSupport: 0.1, maxLength: 7 })).rejects.toThrow(/over 500,000/);
  });

  test('settle for rarer rules where baskets share little', async () => {
    const list = times(800, () => times(3, () => `i${Math.floor(80 * random.uniform())}`).join(';'));
    expect((await mined({ list }, { item: 'list' })).ruleCount).toBeGreaterThanOrEqual(20);
  });

  test('propose shorter rules where no support would do', async () => {
    const same = { list: times(3, () => times(40, (item) => `i${item}`).join(';')) };
    const { remedy } = await mined(same, { item: 'list', minSupport: 1 }).catch((error) => error);
    expect(remedy.options).toEqual({ minSupport: 1, maxLength: 3 });
  });

  test('that are left out give a readable number of rules, and the same when written in', async () => {
    const first = await mined(dense, { item: 'list', hideRedundant: true });
    const { minSupport, minConfidence, rules } = first;
    expect(rules.length).toBeGreaterThanOrEqual(50);
    expect(rules.length).toBeLessThan(500);
    expect(await mined(dense, { item: 'list', hideRedundant: true, minSupport, minConfidence })).toEqual(first);
  });
});

describe('suggestions', () => {
  test('are what a basket lacks, by the most confident rule with a lift above 1', async () => {
    const { suggestions } = await mined(asLines(SHOP), { ...LINES, ...LOW, newBasket: ['cola', 'milk'] });
    expect(suggestions.map(keyOf)).toEqual(['cola > nappies']);
  });

  test('never give a second value of one column', async () => {
    const data = { a: ['x', 'x', 'x', 'y', 'z'], b: ['p', 'p', 'p', 'q', 'q'] };
    const offered = async (...newBasket) =>
      (await mined(data, { columns: ['a', 'b'], minSupport: 0.2, minConfidence: 0, newBasket })).suggestions;
    expect([await offered('b=p', 'a=y'), (await offered('b=q')).length]).toEqual([[], 1]);
  });

  test('go to each row of a new file', async () => {
    const workspace = workspaceOf(asLines(SHOP));
    const recipe = recipeOf({ analyses: [{ id: 'r', kind: 'associations', ...LINES, ...LOW, suggestions: 1 }] });
    const file = { name: 'new.csv', bytes: new Blob(['basket,item\n70,beer\n80,wine\n70,soap\n']) };
    const { csv, notes } = await predictFile(workspace, recipe, recipe.analyses[0], file, workspace.startJob());
    expect((await csv.text()).trim().split(/\r?\n/).slice(1)).toEqual([
      '70,beer,nappies,',
      '80,wine,,No rule suggests an item that its basket lacks',
      '70,soap,nappies,',
    ]);
    expect(notes.join()).not.toMatch(/Training had no|far outside/);
  });
});

test('a rule selects every row of the baskets that hold it', async () => {
  const workspace = workspaceOf(asLines(SHOP));
  const { layout } = (await mined(asLines(SHOP), LINES)).view;
  const source = recipeOf({ steps: [{ kind: 'filter', where: 'basket > 2' }] });
  const rows = await rowsOfBaskets(
    { source, layout, itemsets: [['bread', 'beer'], ['wine']] },
    { workspace, work: workspace.startJob() },
  );
  expect([...rows]).toEqual([11, 12, 13, 14]);
});

test.each([
  [
    { customer: times(18, (row) => row % 2), order_id: asLines(SHOP).basket, product: SHOP.flat() },
    { basket: 'order_id', item: 'product' },
  ],
  [
    { n: times(40, (row) => row >> 1), what: times(40, (row) => 'abc'[row % 3]) },
    { basket: 'n', item: 'what' },
  ],
  [{ id: [1, 2, 3, 4, 5], bought: SHOP.map((items) => items.join('|')) }, { item: 'bought' }],
  [
    { a: ['yes', 'no', 'yes'], b: [0, 1, 1] },
    { columns: ['a', 'b'], flags: 'broad' },
  ],
])('a new analysis finds the baskets (case %#)', (data, found) => {
  expect(associations.suggest(makeTable(data))).toMatchObject(found);
});

test('a measure is refused as a source of items', async () => {
  await expect(mined({ x: times(30, (row) => row / 7) }, { columns: ['x'] })).rejects.toThrow(
    /“x” has over 20 .* bins/,
  );
});

test('Apriori, watched, ends at the analysis’s itemsets, and counts none that has a rare part', async () => {
  const data = asLines(SHOP);
  const { result, scenes } = await watched(data, { algorithm: 'apriori', baskets: LINES, minSupport: 0.6 });
  const spelt = (itemsets) => itemsets.map(({ items, count }) => `${items.toSorted().join()} ${count}`).sort();
  expect(spelt(result.outcome.itemsets)).toEqual(spelt((await mined(data, { ...LINES, minSupport: 0.6 })).itemsets));
  expect([result.outcome.counted, scenes.length]).toEqual([5 + 6 + 1, 14]);
});
