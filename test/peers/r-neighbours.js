// Anomalies, t-SNE and UMAP.
import { after, attach, contents, probe } from './r-support.js';

const MIXED = ['a', 'gappy', 'g', 'odd', 'day'];
const scored = (method, more) =>
  probe({ kind: 'anomalies', method, columns: MIXED, ...more }, 'c(result$score, auc)', ({ scores, auc }) => [
    scores.filter((score) => score !== null),
    auc,
  ]);
const mapped = (kind) =>
  probe(
    { kind, columns: ['a', 'b', 'u', 'v', 'gappy'], flip: [1] },
    'trustworthiness(x, result)',
    ({ trustworthiness }) => trustworthiness,
    0.02,
  );

const cases = {
  lof: scored('lof', { truth: 'yes' }),
  far: scored('mahalanobis', { truth: 'yes', positive: 'no' }),
  forest: { ...scored('isolation', { truth: 'yes', withGaps: true, trees: 100, sampleSize: 32 }), within: 0.1 },
  added: after(attach('lof', { into: 'lof' }), attach('far')),
  tsne: mapped('tsne'),
  umap: mapped('umap'),
  placed: probe({ kind: 'rows', steps: [attach('tsne')] }, 'which(is.na(result$TSNE2))', ({ columns }) =>
    columns.TSNE2.flatMap((value, at) => (value === null ? at + 1 : [])),
  ),
};

export const ANOMALIES_AND_MAPS = { neighbours: { contents, cases } };
