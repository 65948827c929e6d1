// Words, target encoding, ranked inputs, calibration and resampling.
import Papa from 'papaparse';
import { after, classes, folds, number, probe, rows } from './r-support.js';

const WORDS = ['Fine', "don't", 'café', 'МИР', '质量很好', '42', 'late!', 'box', 'ดีมาก'];
const contents = Papa.unparse(
  rows.map((row, i) => ({
    ...row,
    code: i % 23 ? `k${(i * i) % 41}` : null,
    text: i % 29 ? [row.y > 11 ? 'high' : 'low', WORDS[i % 9], WORDS[(i * i) % 7], `w${i % 60}`].join(' ') : null,
  })),
);

const [linear, logistic] = [{ kind: 'linear' }, { kind: 'logistic' }];
const words = (more) => ({ kind: 'words', column: 'text', most: 20, ...more });
const encode = { kind: 'encode', columns: ['code', 'g'], smoothing: 3 };
const ranks = (formula, steps) =>
  probe({ kind: 'rank-inputs', formula, steps }, 'c(t(result[, 1:4]))', ({ ranking, inputs }) =>
    ranking.map((name) =>
      ['adjustedGain', 'informationGain', 'gainRatio', 'chiSquare'].map((key) => inputs[name][key]),
    ),
  );

const cases = {
  ...Object.fromEntries(['tfidf', 'counts', 'presence'].map((weight) => [weight, after(words({ with: weight }))])),
  'words in folds': number({ kind: 'ridge', lambda: 0.1 }, undefined, {
    formula: 'y ~ a + text - `text[low]`',
    steps: [words()],
    validation: folds,
  }),
  'encoded number': number(linear, undefined, { formula: 'log(y) ~ a + code + g', steps: [encode], validation: folds }),
  'encoded two classes': classes(logistic, undefined, { formula: 'yes ~ a + code + g', steps: [encode] }),
  'encoded three classes': classes({ kind: 'naive-bayes' }, undefined, { formula: 'size ~ a + code', steps: [encode] }),
  'ranks for classes': ranks('size ~ a + b + gappy + g + code'),
  'ranks for a number': ranks('y ~ a + text + code', [words({ most: 3 }), encode]),
  sigmoid: classes({ kind: 'naive-bayes', calibrate: 'sigmoid' }),
  isotonic: classes({ ...logistic, calibrate: 'isotonic' }, undefined, { formula: 'size ~ a + b' }),
  'tuned and calibrated': classes({ kind: 'knn', calibrate: 'sigmoid', tune: { grid: { k: [3, 9] }, folds: 3 } }),
  oversampled: classes({ ...logistic, resample: 'over' }, 0.05),
  undersampled: classes({ ...logistic, resample: 'under' }, 0.05),
};

export const ENCODING = { encoding: { contents, cases } };
