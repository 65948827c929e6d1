import { keyed } from '../../../core/records';
import { listed, whole } from '../../../core/words';
import { unmetered, type Work } from '../../../core/work';
import type { LearnerOptions } from '../../../learners/registry';
import { indicesWhere, placesIn, sequence, takeCodes, takeNumbers } from '../../../numeric/indices';
import { sampleIndices } from '../../../numeric/random';
import { indexOfMax, mean, orNull } from '../../../numeric/summary';
import { arrayOf, cellAt, isGap, takeColumn } from '../../../table/column';
import { columnNamed, keptIn } from '../../../table/table';
import type { FittedPipeline } from '../../../validation/predictor';
import { freshTable } from '../../predictor';
import { explainerFor, type Explainer } from './explainer';
import { reasonsAt, type Accounting, type RowReasons } from './row-reasons';

/** The nanoseconds that the overview may take, if its fewest rows allow. */
const OVERVIEW_COST = 1.5e9;
const OVERVIEW_ROWS = { least: 50, most: 400 };
const MOST_WATERFALLS = 12;
const SWARMS = 10;
const USUAL_PLOTS = 6;

export interface Explained {
  pipeline: FittedPipeline;
  learner: LearnerOptions;
  classes: readonly string[];
  /** The class to explain, or 0 for a number. */
  output: number;
}

/** The contributions to those of the rows with these ascending numbers that the model has, and can predict. */
async function explainRows({ pipeline, output }: Explained, explainer: Explainer, wanted: Int32Array, work: Work) {
  const { corrected, base, offered, helpful } = pipeline;
  const places = placesIn(corrected.rowNumbers, wanted).filter((place) => place >= 0);
  explainer.check(places.length);
  const columns = [...new Set([...offered, ...helpful])].map((name) =>
    takeColumn(columnNamed(corrected, name), places),
  );
  const fresh = freshTable(base, columns, places.length);
  const found = await explainer.contributions(fresh, output, work);
  const kept = indicesWhere(places.length, (row) => found.values.every((own) => Number.isFinite(own[row])));
  const cells = columns.map((column) => takeColumn(column, kept));
  return {
    rowNumbers: takeCodes(corrected.rowNumbers, takeCodes(places, kept)),
    fresh: freshTable(base, cells, kept.length),
    base: found.base,
    values: found.values.map((own) => takeNumbers(own, kept)),
  };
}

type ExplainedRows = Awaited<ReturnType<typeof explainRows>>;

const accountingOf = ({ classes, output }: Explained, { method, scale }: Explainer): Accounting => ({
  method,
  scale,
  class: classes.at(output),
});

/** The rows at these places among `rows`, as waterfalls show them. */
async function waterfallsOf(model: Explained, explainer: Explainer, rows: ExplainedRows, at: number[], work: Work) {
  if (at.length === 0) return [];
  const cells = rows.fresh.columns.map((column) => takeColumn(column, Int32Array.from(at)));
  const { prediction } = await model.pipeline.predict(freshTable(model.pipeline.base, cells, at.length), work);
  return at.map((place, i): RowReasons & { row: number } => ({
    ...accountingOf(model, explainer),
    row: rows.rowNumbers[place],
    base: rows.base,
    prediction: prediction[model.output][i],
    reasons: reasonsAt(explainer.columns, rows.fresh, rows, place),
  }));
}

/** The contributions to a sample of the training rows, by column, the weightiest first. */
export async function overviewOf(model: Explained, seed: number, work: Work) {
  const { pipeline, learner } = model;
  const [preparing, explaining] = work.split([1, 3]);
  const explainer = await explainerFor(pipeline, learner, preparing);
  const count = Math.max(OVERVIEW_ROWS.least, Math.min(OVERVIEW_ROWS.most, Math.floor(OVERVIEW_COST / explainer.cost)));
  const { rowNumbers } = pipeline.training;
  const drawn = takeCodes(rowNumbers, sampleIndices(rowNumbers.length, count, seed));
  const rows = await explainRows(model, explainer, drawn, explaining);
  const columns = explainer.columns.map((name, at) => ({
    cells: keptIn(columnNamed(rows.fresh, name), sequence(rows.rowNumbers.length)),
    values: rows.values[at],
    meanSize: mean(rows.values[at].map(Math.abs)),
  }));
  const totals = Array.from(rows.rowNumbers, (_, row) => columns.reduce((sum, { values }) => sum + values[row], 0));
  const highest = totals.length ? [indexOfMax(totals)] : [];
  return {
    accounting: accountingOf(model, explainer),
    base: rows.base,
    rowNumbers: rows.rowNumbers,
    columns: columns.sort((a, b) => b.meanSize - a.meanSize),
    /** The sampled row with the highest prediction, to show until another is chosen. */
    highest: (await waterfallsOf(model, explainer, rows, highest, unmetered(work))).at(0),
  };
}

export type Overview = Awaited<ReturnType<typeof overviewOf>>;

/** The contributions to the rows that were asked for, null for one that has none, and the first rows' waterfalls. */
export async function chosenRowsOf(model: Explained, asked: readonly number[], viewed: boolean, work: Work) {
  if (asked.length === 0) return { rows: {}, waterfalls: [] };
  const explainer = await explainerFor(model.pipeline, model.learner, unmetered(work));
  const wanted = [...new Set(asked)];
  const rows = await explainRows(model, explainer, Int32Array.from(wanted).sort(), work);
  const placeOf = new Map(Array.from(rows.rowNumbers, (row, place) => [row, place]));
  const valuesOf = new Map(explainer.columns.map((name, at) => [name, rows.values[at]]));
  const names = [...new Set([...model.pipeline.offered, ...explainer.columns])];
  const byColumn = (place?: number) =>
    place === undefined ? null : keyed(names, (name) => valuesOf.get(name)?.[place] ?? 0);
  const drawn = viewed ? wanted.flatMap((row) => placeOf.get(row) ?? []).slice(0, MOST_WATERFALLS) : [];
  return {
    rows: keyed(wanted.map(String), (_, at) => byColumn(placeOf.get(wanted[at]))),
    waterfalls: await waterfallsOf(model, explainer, rows, drawn, unmetered(work)),
  };
}

export type ChosenRows = Awaited<ReturnType<typeof chosenRowsOf>>;

/** The result's `contributions`. */
export const contributionsOf = ({ accounting, base, rowNumbers, columns }: Overview, { rows }: ChosenRows) => ({
  ...accounting,
  base: orNull(base),
  rows,
  importance: {
    rows: rowNumbers.length,
    columns: columns.map(({ cells, meanSize }) => ({ column: cells.name, meanSize: orNull(meanSize) })),
  },
});

/** What is drawn: the weightiest columns, and those that are `curved`, which by default are the first of them. */
export function reasonsViewOf(overview: Overview, { waterfalls }: ChosenRows, curved?: string[]) {
  const { accounting, highest, columns } = overview;
  const rowNumbers = Array.from(overview.rowNumbers);
  const drawn = columns.filter(({ cells }, at) => at < SWARMS || curved?.includes(cells.name));
  return {
    accounting,
    highest,
    waterfalls,
    rowNumbers,
    swarmCount: Math.min(SWARMS, columns.length),
    columnCount: columns.length,
    curved: curved ?? drawn.slice(0, USUAL_PLOTS).map(({ cells }) => cells.name),
    columns: drawn.map(({ cells, values, meanSize }) => ({
      column: cells.name,
      type: cells.type,
      cells: rowNumbers.map((_, row) => cellAt(cells, row)),
      /** The number, or the level's code. */
      places: rowNumbers.map((_, row) => (isGap(cells, row) ? null : arrayOf(cells)[row])),
      values: Array.from(values),
      meanSize: orNull(meanSize) ?? 0,
    })),
  };
}

/** Names the rows that were asked for and are not among the table's. */
export function absentRowNotes(asked: readonly number[] | undefined, rowNumbers: Int32Array): string[] {
  const wanted = Int32Array.from(new Set(asked)).sort();
  const places = placesIn(rowNumbers, wanted);
  const absent = [...wanted].filter((_, at) => places[at] < 0).map(whole);
  return absent.length ? [`The table has no row ${listed(absent, 6, 'or')} to explain.`] : [];
}
