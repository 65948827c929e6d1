// The table and the kinds of case that the R peers' recipes share.
import Papa from 'papaparse';

const wave = (row, phase) => Math.round(1e4 * Math.sin(row * row * phase + phase)) / 1e4;
export const ODD = ['a"; DROP', '=1+1', 'back`tick\\', 'two\nlines', '<img src=x> é\u202e'];

export const rows = Array.from({ length: 300 }, (_, i) => {
  const [a, b, c, noise] = [1.1, 2.3, 3.7, 5.9].map((phase) => wave(i + 1, phase));
  const blob = i % 3;
  const y = Number((10 + 2 * a - 1.5 * b + blob + 0.8 * noise).toFixed(5));
  return {
    a,
    b,
    c,
    u: Number((6 * blob + a).toFixed(4)),
    v: Number((blob === 1 ? 7 + c : c).toFixed(4)),
    gappy: i % 11 ? wave(i, 7.3) * 3 + (i % 50 === 1 ? 40 : 0) : null,
    g: ['north', 'South', 'west'][blob],
    odd: i % 13 ? ODD[Math.floor(Math.sqrt(i * 7)) % 5] : null,
    day: new Date(Date.UTC(2023, 0, 1 + 2 * i)).toISOString().slice(0, 10),
    y,
    yes: y > 11 ? 'yes' : 'no',
    size: y + wave(i, 9.1) < 10 ? 'small' : y < 12 ? 'mid' : 'large',
    fold: i % 17 ? 1 + (i % 4) : null,
  };
});
export const contents = Papa.unparse(rows);

export const probe = (analysis, inR, inAssay, within) => ({ analysis, inR, inAssay, within });
export const holdout = { kind: 'holdout' };
export const folds = { kind: 'folds', k: 3 };
export const number = (learner, within, more) =>
  probe(
    { kind: 'model', formula: 'y ~ a + b + c + g', learner, validation: holdout, ...more },
    within ? 'result["r2"]' : 'result[c("rmse", "mae", "r2")]',
    ({ test }) => (within ? test.r2 : [test.rmse, test.mae, test.r2]),
    within,
  );
export const classes = (learner, within, more) =>
  probe(
    { kind: 'model', formula: 'yes ~ a + b + c + g', learner, validation: holdout, ...more },
    within ? 'result["accuracy"]' : 'result[c("accuracy", "auc", "logLoss")]',
    ({ test }) => (within ? test.accuracy : [test.accuracy, test.auc, test.logLoss]),
    within,
  );
export const attach = (analysis, more) => ({ kind: 'attach', analysis, ...more });

/** The whole table after some steps, cell for cell. */
export const after = (...steps) =>
  probe(
    { kind: 'rows', steps },
    'c(as.list(names(result)), unlist(lapply(result, function(x) as.list(if (is.numeric(x)) x else as.character(x))), FALSE))',
    ({ columnNames, columns }) => [columnNames, columnNames.map((name) => columns[name])],
  );
