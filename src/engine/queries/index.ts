import { analyse, attempt, chartRoles, suggest } from './analyses';
import { basketItems, rowsOfBaskets } from './baskets';
import { correction } from './correction';
import { pack, unpack } from './bundles';
import { scriptInR, tableFile } from './files';
import { futurePeriods } from './forecasting';
import { listedRows, window } from './grid';
import { appendPreview, joinPreview, proposedKeys } from './joining';
import { distinctValues, levels } from './levels';
import { modelling, targetSpread } from './modelling';
import { predictions, predictorInputs, rowAsTyped, typedReasons, whatIf } from './predicting';
import { outline } from './outline';
import { fingerprinted, renewedPicks, rereadPicks } from './picks';
import { fileColumns, preview, reading } from './reading';
import { countMeeting, rowsMeeting, rowsRelated } from './selection';
import { sketches } from './sketches';
import { sql } from './sql';
import { effects, expressionFault, lastChange } from './steps';

/** Everything that the page can ask the coordinator. */
export const QUERIES = {
  reading,
  preview,
  fileColumns,
  outline,
  levels,
  distinctValues,
  sketches,
  window,
  listedRows,
  rowsMeeting,
  countMeeting,
  rowsRelated,
  rowsOfBaskets,
  basketItems,
  scriptInR,
  tableFile,
  pack,
  unpack,
  effects,
  lastChange,
  proposedKeys,
  joinPreview,
  appendPreview,
  correction,
  fingerprinted,
  renewedPicks,
  rereadPicks,
  expressionFault,
  modelling,
  targetSpread,
  futurePeriods,
  suggest,
  chartRoles,
  attempt,
  analyse,
  predictorInputs,
  rowAsTyped,
  whatIf,
  typedReasons,
  predictions,
  sql,
};

export type QueryName = keyof typeof QUERIES;
export type InputOf<Name extends QueryName> = Parameters<(typeof QUERIES)[Name]>[0];
export type AnswerOf<Name extends QueryName> = Awaited<ReturnType<(typeof QUERIES)[Name]>>;
