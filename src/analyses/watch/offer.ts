import { own } from '../../core/records';
import { parseFormula, termsOf } from '../../table/formula/formula';
import type { ColumnType } from '../../table/column';
import type { AnalysisOptions } from '../registry';
import { MOST_GROUPS, watchOptions, type Algorithm } from './options';

type Columns = readonly { name: string; type: ColumnType }[];

/** As much of a model's result as tells what to watch. */
interface Modelled {
  target: string;
  classes?: readonly string[];
  fit: { importance?: Record<string, number | null> };
}

const LEARNERS: Record<string, Algorithm> = { cart: 'tree', adaboost: 'adaboost', network: 'network' };

/** Those of the named options that a watch also takes, within its narrower bounds. */
function carried(from: object, ...keys: (keyof typeof watchOptions.shape)[]) {
  const entries = keys.map((key) => [key, Reflect.get(from, key)] as const);
  return Object.fromEntries(entries.filter(([key, value]) => watchOptions.shape[key].safeParse(value).success));
}

const numbersAmong = (names: readonly string[], columns: Columns) =>
  [...new Set(names)].filter((name) => columns.some((column) => column.name === name && column.type === 'number'));

function ofModel({ learner, formula }: AnalysisOptions & { kind: 'model' }, result: Modelled, columns: Columns) {
  const algorithm = own(LEARNERS, learner.kind);
  if (!algorithm || !result.classes || result.classes.length > MOST_GROUPS) return undefined;
  const names = columns.map(({ name }) => name);
  const inputs = termsOf(parseFormula(formula), names).variables.flatMap((node) =>
    node.type === 'name' ? node.name : [],
  );
  const weightOf = (name: string) => own(result.fit.importance, name) ?? 0;
  const [x, y] = numbersAmong(inputs, columns).sort((a, b) => weightOf(b) - weightOf(a));
  const settings = carried(learner, 'maxLeaves', 'trees', 'hidden', 'activation', 'epochs', 'learningRate');
  return y && { algorithm, x, y, classes: result.target, ...settings };
}

function settingsFor(options: AnalysisOptions, result: unknown, columns: Columns) {
  const { kind } = options;
  if (kind === 'model') return ofModel(options, result as Modelled, columns);
  if (kind !== 'mds' && kind !== 'kmeans' && kind !== 'mixture' && kind !== 'hierarchical' && kind !== 'dbscan')
    return undefined;
  const isMeasured = !('input' in options) || options.input === 'columns';
  if (isMeasured && 'distance' in options && options.distance !== 'euclidean') return undefined;
  if (kind === 'mds')
    return { algorithm: kind, ...carried(options, 'method', 'input', 'conversion', 'columns', 'standardize') };
  if (!isMeasured || (kind === 'hierarchical' && options.linkage === 'divisive')) return undefined;
  const all = options.columns ?? columns.map(({ name }) => name).filter((name) => name !== options.truth);
  const [x, y] = numbersAmong([options.x ?? [], options.y ?? [], all].flat(), columns);
  // A radius means something else in fewer columns.
  const radius = all.length === 2 && carried(options, 'eps');
  return (
    y && {
      algorithm: kind,
      x,
      y,
      ...radius,
      ...carried(options, 'k', 'linkage', 'covariance', 'minPoints', 'standardize'),
    }
  );
}

/** The options that watch an ordinary analysis's method on two of its columns, where that can be done. */
export function watchingOf(options: AnalysisOptions, result: unknown, columns: Columns) {
  const settings = settingsFor(options, result, columns);
  return settings ? { kind: 'watch', ...settings, steps: options.steps } : undefined;
}
