import type { Predictor } from '../analyses/predictor';
import { counted, listed, quoted, quotedList, rounded } from '../core/words';
import { extent } from '../numeric/summary';
import { countGaps, isoDate, type Column } from '../table/column';
import { columnNamed } from '../table/table';
import { unseenLevels, unseenWords } from '../validation/gaps';

/** A value is far outside the training range when it passes an end by this share of the range. */
const FAR = 0.25;

function countOutside(values: Float64Array, low: number, high: number): number {
  let count = 0;
  for (let row = 0; row < values.length; row++) if (values[row] < low || values[row] > high) count++;
  return count;
}

/** What in new rows lies beyond the predictor's experience: gaps, unseen levels and values far outside the range. */
export function noveltyNotes({ base, needed, onUnseen }: Predictor, inputs: readonly Column[]): string[] {
  const isNeeded = new Set(needed);
  const used = inputs.filter(({ name }) => isNeeded.has(name));
  const unseen = used.flatMap((column) => {
    if (column.type !== 'category') return [];
    return unseenLevels(column, columnNamed(base, column.name, 'category')).map(unseenWords);
  });
  const far = used.flatMap((column) => {
    if (column.type === 'category') return [];
    const [least, greatest] = extent(columnNamed(base, column.name, column.type).values);
    const slack = FAR * (greatest - least);
    const count = countOutside(column.values, least - slack, greatest + slack);
    const range = count
      ? [least, greatest].map((end) => (column.type === 'date' ? isoDate(end) : rounded(end))).join(' to ')
      : '';
    return count ? [`${quoted(column.name)} (${range}) in ${counted(count, 'row')}`] : [];
  });
  return [
    ...(unseen.length
      ? [
          `Training had no ${listed(unseen, 6, 'or')}. Unless a step recodes them or makes dummies, such rows ${onUnseen}.`,
        ]
      : []),
    ...(far.length
      ? [`Values lie far outside the training range of ${listed(far)}. Trust those predictions less.`]
      : []),
  ];
}

export function unpredictedNotes([prediction]: readonly Column[], inputs: readonly Column[]): string[] {
  const count = countGaps(prediction);
  const gapped = inputs.filter((column) => countGaps(column) > 0).map(({ name }) => name);
  const cause = gapped.length
    ? ` There are gaps in ${quotedList(gapped)}: a step that fills them would mend that.`
    : '';
  return count ? [`${counted(count, 'row')} got no prediction.${cause}`] : [];
}
