import { short } from '../tables.js';

const REGIONS = ['North', 'South', 'East', 'West', 'Centre'];

export default {
  title: 'Read a 1,000,000 x 12 mixed CSV',
  target: 1,
  fitsNothing: true,
  table: {
    rows: 1_000_000,
    names: [
      'id',
      'day',
      'region',
      'product',
      'member',
      'units',
      'price',
      'discount',
      'weight',
      'score',
      'age',
      'total',
    ],
    rowsFrom:
      ({ uniform, normal, below }) =>
      (row) => [
        row + 1,
        new Date(Date.UTC(2022, 0, 1 + below(1000))).toISOString().slice(0, 10),
        REGIONS[below(5)],
        `item-${below(2000)}`,
        below(2) ? 'yes' : 'no',
        below(50),
        (100 * uniform()).toFixed(2),
        below(10) ? uniform().toFixed(3) : '',
        short(12 + 3 * normal()),
        normal().toFixed(4),
        18 + below(60),
        (5000 * uniform()).toFixed(2),
      ],
  },
  analysis: { kind: 'rows', columns: ['total'], limit: 1 },
  timed: 'read',
  quality: { name: 'rows', of: (result) => result.rows },
  peer: { name: 'Polars', script: 'read.py' },
};
