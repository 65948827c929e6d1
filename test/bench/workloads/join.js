const summary = (column, statistic) => ({ column, with: statistic });

export default {
  title: 'Join 1,000,000 rows to 5,000, then four summaries of 28,000 groups',
  target: 1,
  fitsNothing: true,
  table: {
    rows: 1_000_000,
    names: ['product', 'store', 'day', 'units', 'price'],
    rowsFrom:
      ({ uniform, below }) =>
      () => [
        `item-${below(5000)}`,
        `store-${below(700)}`,
        new Date(Date.UTC(2022, 0, 1 + below(1000))).toISOString().slice(0, 10),
        below(50),
        (100 * uniform()).toFixed(2),
      ],
  },
  others: {
    products: {
      rows: 5000,
      names: ['product', 'category', 'cost'],
      rowsFrom:
        ({ uniform, below }) =>
        (row) => [`item-${row}`, `kind-${below(40)}`, (60 * uniform()).toFixed(2)],
    },
  },
  analysis: {
    kind: 'rows',
    limit: 100,
    steps: [
      { kind: 'join', table: 'products', on: ['product'] },
      {
        kind: 'aggregate',
        by: ['store', 'category'],
        summaries: [
          summary('units', 'sum'),
          summary('cost', 'mean'),
          summary('day', 'max'),
          summary('product', 'distinct'),
        ],
      },
    ],
  },
  quality: { name: 'sum of 100', of: ({ columns }) => columns.cost_mean.reduce((sum, value) => sum + value, 0) },
  peer: { name: 'Polars', script: 'join.py' },
};
