export default {
  title: 'Rolling mean in 5,000 groups, 1,000,000 rows, by date',
  target: 1,
  fitsNothing: true,
  table: {
    rows: 1_000_000,
    names: ['product', 'day', 'units'],
    // The rows are in no order, so each series must be sorted.
    rowsFrom:
      ({ uniform, below }) =>
      () => [
        `item-${below(5000)}`,
        new Date(Date.UTC(2022, 0, 1 + below(1000))).toISOString().slice(0, 10),
        (100 * uniform()).toFixed(2),
      ],
  },
  analysis: {
    kind: 'rows',
    limit: 100,
    steps: [
      { kind: 'window', column: 'units', with: 'rollingMean', size: 7, by: ['product'], order: 'day', into: 'usual' },
    ],
  },
  quality: { name: 'sum of 100', of: ({ columns }) => columns.usual.reduce((sum, value) => sum + value, 0) },
  peer: { name: 'Polars', script: 'window.py' },
};
