import { times } from './tables.js';

/**
 * A row for each item of about `baskets` baskets, much as in Agrawal and Srikant's generator: each is filled from sets
 * of items that go together, some commoner than others, and loses some of their items.
 */
export const basketTable = (baskets, items, meanSize) => ({
  rows: baskets * meanSize,
  names: ['basket', 'item'],
  key: [items, meanSize],
  rowsFrom: ({ uniform, below }) => {
    const skewed = (count) => Math.floor(count * uniform() ** 2);
    const sets = times(2 * items, () => times(2 + below(5), () => skewed(items)));
    let [basket, left] = [0, []];
    return () => {
      if (left.length === 0) {
        const [size, held] = [1 + below(meanSize) + below(meanSize), new Set()];
        while (held.size < size) for (const item of sets[skewed(sets.length)]) if (uniform() < 0.7) held.add(item);
        [basket, left] = [basket + 1, [...held].slice(0, size)];
      }
      return [basket, `item-${left.pop()}`];
    };
  },
});

export const rulesOf = (title, table, minSupport) => ({
  title,
  target: 2,
  table,
  analysis: { kind: 'associations', basket: 'basket', item: 'item', minSupport, minConfidence: 0.5, maxLength: 10 },
  quality: { name: 'rules', of: (result) => result.ruleCount },
  peer: { name: 'R arules', script: 'rules.R', isCondaR: true },
});
