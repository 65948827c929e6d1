import csv from './read.js';

export default {
  ...csv,
  title: 'Read a 1,000,000 x 12 mixed Parquet file',
  target: 0.3,
  savedAs: 'parquet',
  peer: { name: 'pyarrow', script: 'read_parquet.py' },
};
