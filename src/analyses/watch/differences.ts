import * as z from 'zod';
import type { OptionMeta } from '../../core/options';
import { isRecord, own } from '../../core/records';
import { counted, listed, quoted, quotedList, whole } from '../../core/words';
import { learnerFor } from '../../learners/registry';
import { sharedOptions } from '../../learners/shared-options';
import { stepsSeenBy } from '../../steps/lineage';
import { switchedOn, type StepOptions } from '../../steps/registry';
import { faultIn, parseFormula, termsOf } from '../../table/formula/formula';
import type { watch } from '.';
import type { AnalysisResult, ResultOf } from '../analysis';
import { mixtureStarts } from '../cluster/mixture';
import { analysisFor, nameOf, type AnalysisOptions } from '../registry';
import { MAPS } from './options';
import { ORDINARY } from './ordinary';

type Watching = Extract<AnalysisOptions, { kind: 'watch' }>;
type Modelling = Extract<AnalysisOptions, { kind: 'model' }>;
type Watched = ResultOf<typeof watch>;
type Recipe = { steps: readonly StepOptions[]; analyses: readonly AnalysisOptions[] };
type Values = Record<string, unknown>;

/** Options that change no fit, or that are compared in other ways. */
const UNCOMPARED = new Set(
  'kind columns centers truth names namedRows x y colour label silhouette heatmap probabilities stressByDimension'.split(
    ' ',
  ),
);

const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);
const isSameSet = (a: readonly string[], b: readonly string[]) =>
  isSame([...new Set(a)].sort(), [...new Set(b)].sort());

function valueText(value: unknown, { labels, placeholder = 'None' }: OptionMeta): string {
  if (value === undefined || isSame(value, [])) return placeholder.toLowerCase();
  if (typeof value === 'boolean') return value ? 'on' : 'off';
  if (typeof value === 'string') return own(labels, value) ?? value;
  if (Array.isArray(value)) return value.join(' and ');
  return isRecord(value) ? 'set' : JSON.stringify(value);
}

/** Each option of `shape` that is in force there and has another value here, by its title in the form. */
function unlikeOptions(shape: Record<string, z.ZodType>, here: Values, there: Values): string[] {
  const unlike = Object.entries(shape).flatMap(([key, option]) => {
    const isWrapped = option instanceof z.ZodDefault || option instanceof z.ZodOptional;
    const meta: OptionMeta = { ...(isWrapped && z.globalRegistry.get(option.unwrap())), ...option.meta() };
    const applies = Object.entries(meta.when ?? {}).every(([other, values]) => values.includes(there[other]));
    if (UNCOMPARED.has(key) || !applies || meta.target === 'number' || isSame(here[key], there[key])) return [];
    return `${meta.title ?? key} (${valueText(here[key], meta)} here, ${valueText(there[key], meta)} there)`;
  });
  return unlike.length
    ? [`${unlike.length === 1 ? 'An option differs' : 'Options differ'}: ${listed(unlike, 20)}.`]
    : [];
}

function fromAnalysis(options: Watching, here: Values, { view }: Watched, origin: AnalysisOptions) {
  const there: Values = { ...origin };
  if (origin.kind === 'mixture') there.starts = mixtureStarts(view.rowNumbers.length, origin.starts);
  if (origin.kind === 'kmeans') there.k = origin.centers?.length || origin.k;
  const truth = 'truth' in origin ? origin.truth : undefined;
  const usual = view.table!.measured.filter((name) => name !== truth);
  const columns = Array.isArray(there.columns) ? (there.columns as string[]) : usual;
  const used = MAPS.includes(options.algorithm) ? (options.columns ?? usual) : [view.x.name, view.y.name];
  const centres = [options, origin].map((either) => ('centers' in either && either.centers) || []);
  const hasCentres = origin.kind === 'kmeans' && centres.some(({ length }) => length);
  const startsAtRandom = ['kmeans', 'mixture', ...MAPS].includes(origin.kind) && options.start === 'random';
  return [
    view.isSampled && 'It takes only a sample.',
    !isSameSet(used, columns) && `It measures on ${quotedList(used)}, and the analysis on ${quotedList(columns)}.`,
    hasCentres
      ? !(isSame(...(centres as [unknown, unknown])) && view.startsAsGiven) && 'Its centres start elsewhere.'
      : startsAtRandom && 'It starts from random places of its own.',
    ...unlikeOptions(analysisFor(origin).options.shape, here, there),
  ];
}

function fromModel(
  here: Values,
  { view, rows, outcome }: Watched,
  { formula, learner, validation, cutoff }: Modelling,
) {
  const parsed = parseFormula(formula);
  const { variables, terms } = termsOf(parsed, view.table!.columns, view.table!.skipped);
  const inputs = variables.map((node) => node.type === 'name' && node.name);
  const used = [view.x.name, view.y.name];
  // A network's starting weights go to its inputs in order.
  const orders = learner.kind === 'network' ? [used] : [used, used.toReversed()];
  const hasSameInputs = terms.length === used.length && orders.some((order) => isSame(order, inputs));
  // Folds that prune nothing only fill a table, and a limit that the tree stops short of changes nothing.
  const isUnreached = outcome && 'leaves' in outcome && outcome.leaves < Number(here.maxLeaves);
  const idle = learner.kind === 'cart' && {
    ...(learner.prune === 'none' && { folds: learner.folds }),
    ...(isUnreached && learner.maxLeaves === undefined && { maxLeaves: undefined }),
  };
  return [
    view.classes!.name !== parsed.target && `It learns ${quoted(view.classes!.name)}, not ${quoted(parsed.target)}.`,
    !hasSameInputs && `It sees only ${quotedList(used)}, in place of the model’s inputs.`,
    rows < view.table!.rowCount && `It takes ${whole(rows)} of the ${counted(view.table!.rowCount, 'row')}.`,
    validation.kind !== 'none' && 'It learns from all of its points, where the model holds rows out.',
    cutoff !== 0.5 && 'It gives each point its likeliest class, without the model’s cut-off.',
    ...unlikeOptions({ ...learnerFor(learner).options.shape, ...sharedOptions }, { ...here, ...idle }, learner),
  ];
}

function stepsOf(options: AnalysisOptions, { steps }: Recipe): StepOptions[] {
  const ofLearner = options.kind === 'model' ? options.learner.steps : [];
  const all = [...stepsSeenBy(options.id, switchedOn(steps)), ...switchedOn(options.steps), ...switchedOn(ofLearner)];
  // An added result changes no row and no other column.
  return all.filter(({ kind }) => kind !== 'attach');
}

/** For a watch of the table that came from an analysis: how the two differ as they now stand, or that they do not. */
export function originNote(options: AnalysisOptions, result: AnalysisResult, recipe: Recipe): string | undefined {
  if (options.kind !== 'watch' || options.points !== 'table') return undefined;
  const origin = recipe.analyses.find(({ id }) => id === options.from);
  const here = own<(options: Watching) => Values>(ORDINARY, options.algorithm)?.(options);
  if (!origin || !here || here.kind !== (origin.kind === 'model' ? origin.learner : origin).kind) return undefined;
  const watched = result as Watched;
  if (origin.kind === 'model' && faultIn(origin.formula, watched.view.table!.columns)) return undefined;
  const differences = [
    (options.table !== origin.table || !isSame(stepsOf(options, recipe), stepsOf(origin, recipe))) &&
      'Its table is prepared by other steps.',
    ...(origin.kind === 'model' ? fromModel(here, watched, origin) : fromAnalysis(options, here, watched, origin)),
  ].filter(Boolean);
  const name = quoted(nameOf(origin));
  return differences.length
    ? `This can end elsewhere than ${name}, which it came from. ${differences.join(' ')}`
    : `This has the same rows, columns, options and seed as ${name}, which it came from.`;
}
