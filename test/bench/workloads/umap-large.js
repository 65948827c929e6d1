import { blobTable } from '../tables.js';
import small from './umap.js';

export default {
  ...small,
  title: small.title.replace('10,000', '100,000'),
  table: blobTable(100_000, 30, 12),
  isLong: true,
};
