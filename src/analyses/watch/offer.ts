import { own } from '../../core/records';
import { parseFormula, termsOf } from '../../table/formula/formula';
import type { ColumnType } from '../../table/column';
import { unaskedAmong, type Role } from '../../table/role';
import type { ResultOf } from '../analysis';
import { mixtureStarts } from '../cluster/mixture';
import type { associations } from '../patterns/associations';
import type { AnalysisOptions } from '../registry';
import { MOST_WATCHED_GROUPS, MOST_WATCHED_ITEMS, MOST_LEAVES, watchOptions, type Algorithm } from './options';

type Columns = readonly { name: string; type: ColumnType; role?: Role }[];

/** As much of a model's result as tells what to watch. */
interface Modelled {
  target: string;
  classes?: readonly string[];
  fit: { importance?: Record<string, number | null> };
}

const LEARNERS: Record<string, Algorithm> = { cart: 'tree', adaboost: 'adaboost', svm: 'svm', network: 'network' };

/** Those of the named options that a watch also takes, within its narrower bounds. */
function carried(from: object, ...keys: (keyof typeof watchOptions.shape)[]) {
  const entries = keys.map((key) => [key, Reflect.get(from, key)] as const);
  return Object.fromEntries(
    entries.filter(([key, value]) => value !== undefined && watchOptions.shape[key].safeParse(value).success),
  );
}

const numbersAmong = (names: readonly string[], columns: Columns) =>
  [...new Set(names)].filter((name) => columns.some((column) => column.name === name && column.type === 'number'));

const usualAmong = (columns: Columns) => unaskedAmong(columns, ({ role }) => role).map(({ name }) => name);

function ofModel({ learner, formula }: AnalysisOptions & { kind: 'model' }, result: Modelled, columns: Columns) {
  const algorithm = own(LEARNERS, learner.kind);
  if (!algorithm || !result.classes || result.classes.length > MOST_WATCHED_GROUPS) return undefined;
  const names = columns.map(({ name }) => name);
  const usual = new Set(usualAmong(columns));
  const skipped = names.filter((name) => !usual.has(name));
  const inputs = termsOf(parseFormula(formula), names, skipped).variables.flatMap((node) =>
    node.type === 'name' ? node.name : [],
  );
  const weightOf = (name: string) => own(result.fit.importance, name) ?? 0;
  const [x, y] = numbersAmong(inputs, columns).sort((a, b) => weightOf(b) - weightOf(a));
  const settings = {
    cart: { maxLeaves: MOST_LEAVES, ...carried(learner, 'maxLeaves', 'cp', 'minSplit') },
    adaboost: carried(learner, 'trees'),
    svm: carried(learner, 'kernel', 'cost', 'gamma'),
    network: carried(learner, 'hidden', 'activation', 'epochs', 'learningRate'),
  };
  return y && { algorithm, x, y, classes: result.target, ...own(settings, learner.kind), ...carried(learner, 'seed') };
}

function ofRules(
  options: AnalysisOptions & { kind: 'associations' },
  { minSupport, rules }: ResultOf<typeof associations>,
) {
  const { basket, item, separator, columns, flags } = options;
  const items = [...new Set(rules.slice(0, MOST_WATCHED_ITEMS).flatMap((rule) => [...rule.if, rule.then]))];
  const baskets = { basket, item, separator, columns, flags, items: items.slice(0, MOST_WATCHED_ITEMS) };
  return { algorithm: 'apriori', baskets, minSupport };
}

function settingsFor(options: AnalysisOptions, result: unknown, columns: Columns) {
  const { kind } = options;
  if (kind === 'model') return ofModel(options, result as Modelled, columns);
  if (kind === 'associations') return ofRules(options, result as ResultOf<typeof associations>);
  if (kind === 'tsne') {
    const settings = carried(options, 'columns', 'perplexity', 'standardize', 'flip', 'seed');
    return { algorithm: kind, start: 'usual', ...settings };
  }
  if (kind !== 'mds' && kind !== 'kmeans' && kind !== 'mixture' && kind !== 'hierarchical' && kind !== 'dbscan')
    return undefined;
  const shared = { algorithm: kind, start: 'usual', ...carried(options, 'standardize', 'seed') };
  if (kind === 'mds')
    return { ...shared, ...carried(options, 'method', 'input', 'conversion', 'columns', 'distance', 'p', 'flip') };
  if ('input' in options && (options.input !== 'columns' || options.distance !== 'euclidean')) return undefined;
  if (kind === 'hierarchical' && options.linkage === 'divisive') return undefined;
  const all = options.columns ?? usualAmong(columns).filter((name) => name !== options.truth);
  const measured = numbersAmong(all, columns);
  const [x, y] = new Set([
    ...[options.x, options.y].filter((name) => measured.some((other) => other === name)),
    ...measured,
  ]);
  // A radius means something else in fewer columns.
  const radius = measured.length === 2 && carried(options, 'eps');
  const settings = {
    ...options,
    ...(kind === 'kmeans' && options.centers?.length && { k: options.centers.length }),
    ...(kind === 'mixture' && { starts: mixtureStarts(0, options.starts) }),
  };
  const ofMethod = carried(settings, 'k', 'centers', 'starts', 'linkage', 'covariance', 'minPoints');
  return y && { ...shared, x, y, ...radius, ...ofMethod };
}

/** The options that watch an ordinary analysis, as nearly as a small picture allows, where that can be done. */
export function watchingOf(options: AnalysisOptions, result: unknown, columns: Columns) {
  const settings = settingsFor(options, result, columns);
  return settings ? { kind: 'watch', ...settings, from: options.id, steps: options.steps } : undefined;
}
