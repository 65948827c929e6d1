import { fittedStepsOf, type Predictor } from '../analyses/predictor';
import { counted, listed, quoted, rounded } from '../core/words';
import type { Work } from '../core/work';
import { extent } from '../numeric/summary';
import { openColumnsOf } from '../steps/open-levels';
import { isoDate, type Column } from '../table/column';
import { unseenLevels, unseenWords } from '../validation/gaps';
import { lookUpRows } from './lookups';

/** A value is far outside the training range when it passes an end by this share of the range. */
const FAR = 0.25;

function countOutside(values: Float64Array, low: number, high: number): number {
  let count = 0;
  for (let row = 0; row < values.length; row++) if (values[row] < low || values[row] > high) count++;
  return count;
}

/** Where a prediction would be an extrapolation: unknown keys, unseen levels and values far outside the range. */
export async function extrapolationNotes(
  predictor: Predictor,
  inputs: readonly Column[],
  work: Work,
): Promise<string[]> {
  const { known, needed, onUnseen, lookups } = predictor;
  const isValue = new Set(needed.filter((name) => !lookups.keysOnly.includes(name)));
  const lookedUp = await lookUpRows(predictor, inputs, work);
  const used = [
    ...inputs.filter(({ name }) => isValue.has(name)).map((column) => [column, known(column.name)]),
    ...lookedUp.columns,
  ];
  const { texts, encoded } = openColumnsOf(fittedStepsOf(predictor));
  const strangers = used.flatMap(([column, old]) =>
    column.type === 'category' && old.type === 'category' && !texts.has(column.name) ? unseenLevels(column, old) : [],
  );
  const [unseen, averaged] = [false, true].map((isEncoded) =>
    strangers.filter(({ input }) => encoded.has(input) === isEncoded).map(unseenWords),
  );
  const far = used.flatMap(([column, old]) => {
    if (column.type === 'category' || old.type === 'category') return [];
    const [least, greatest] = extent(old.values);
    const slack = FAR * (greatest - least);
    const count = countOutside(column.values, least - slack, greatest + slack);
    const range = count
      ? [least, greatest].map((end) => (column.type === 'date' ? isoDate(end) : rounded(end))).join(' to ')
      : '';
    return count ? [`${quoted(column.name)} (${range}) in ${counted(count, 'row')}`] : [];
  });
  return [
    ...lookedUp.notes,
    ...(unseen.length
      ? [
          `Training had no ${listed(unseen, 6, 'or')}. Unless a step recodes them or makes dummies, such rows ${onUnseen}.`,
        ]
      : []),
    ...(averaged.length
      ? [`Training had no ${listed(averaged, 6, 'or')}. Such levels are encoded as the overall mean.`]
      : []),
    ...(far.length
      ? [`Values lie far outside the training range of ${listed(far)}. Trust those predictions less.`]
      : []),
  ];
}
