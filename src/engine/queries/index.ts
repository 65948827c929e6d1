import { analyse, estimate, suggest } from './analyses';
import { listedRows, window } from './grid';
import { modelling } from './modelling';
import { levels, outline, sketches } from './outline';
import { predictions, predictorInputs, whatIf } from './predicting';
import { preview, reading } from './reading';
import { countMeeting, csv, rowsMeeting } from './selection';
import { effects, expressionFault, lastChange } from './steps';

/** Everything that the page can ask the coordinator. */
export const QUERIES = {
  reading,
  preview,
  outline,
  levels,
  sketches,
  window,
  listedRows,
  rowsMeeting,
  countMeeting,
  csv,
  effects,
  lastChange,
  expressionFault,
  modelling,
  suggest,
  estimate,
  analyse,
  predictorInputs,
  whatIf,
  predictions,
};

export type QueryName = keyof typeof QUERIES;
export type InputOf<Name extends QueryName> = Parameters<(typeof QUERIES)[Name]>[0];
export type AnswerOf<Name extends QueryName> = Awaited<ReturnType<(typeof QUERIES)[Name]>>;
