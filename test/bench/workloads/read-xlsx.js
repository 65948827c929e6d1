import csv from './read.js';

export default {
  ...csv,
  title: 'Read a 100,000 x 12 mixed workbook',
  target: 2,
  table: { ...csv.table, rows: 100_000 },
  savedAs: 'xlsx',
  peer: { name: 'calamine', script: 'read_xlsx.py' },
};
