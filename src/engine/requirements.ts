import { fittedStepsOf, type Predictor } from '../analyses/predictor';
import { quoted, quotedList } from '../core/words';
import { unreplayedNotes } from '../steps/replay';

/** How the columns that new rows need differ from those of the table that the user sees. */
export const requirementsOf = (predictor: Predictor) => [
  ...unreplayedNotes(fittedStepsOf(predictor), predictor.needed),
  ...predictor.lookups.joins.map(
    ({ step, keys }) =>
      `Each row is looked up in ${quoted(step.table)} by ${quotedList(keys)}, so new rows need none of the columns that it adds.`,
  ),
];
