import type { RowReasons } from '../../../analyses/model/shapley/row-reasons';
import { cellText, isShare, quantityTitle, quantityWords } from '../../../analyses/model/shapley/words';
import { abridged, counted, decimalsFor, percent, quoted, rounded } from '../../../core/words';
import { extent, sumBy } from '../../../numeric/summary';
import { figure, type Axis, type Bars, type Figure } from '../../figure';

const MOST_BARS = 10;
const MOST_DECIMALS = 6;
/** Of the bars' span. Their texts are on the right. */
const MARGINS = { left: 0.05, right: 0.3 };

/** The largest contributions, and then all the others as one. */
function stepsOf({ reasons }: RowReasons) {
  const shown = reasons.length > MOST_BARS ? reasons.slice(0, MOST_BARS - 1) : reasons;
  const rest = reasons.slice(shown.length);
  const steps = shown.map(({ column, cell, contribution }) => ({
    name: cell === null ? `${column} missing` : `${column} = ${abridged(cellText(cell), 24)}`,
    length: contribution,
  }));
  const others = {
    name: counted(rest.length, 'other column'),
    length: sumBy(rest, ({ contribution }) => contribution),
  };
  return rest.length ? [...steps, others] : steps;
}

function captionOf(row: RowReasons, total: number): string {
  const { base, prediction, reasons, scale } = row;
  const spell = isShare(row) ? percent : (value: number) => rounded(value);
  const outcome =
    row.class === undefined
      ? `a prediction of ${rounded(prediction)}`
      : `a probability of ${percent(prediction)} for ${quoted(row.class)}`;
  if (reasons.length === 0) return `No column moves this row from the average: ${outcome}.`;
  const meaning = scale === 'prediction' || scale === 'probability' ? '' : `, which means ${outcome}`;
  return `From the top, each bar moves the ${quantityWords(row)}, from ${spell(base)} for the average training row to ${spell(total)} for this one${meaning}.`;
}

/** How one row's columns take its prediction from the average to what it is. */
export function waterfall(title: string, row: RowReasons, key?: string[]): Figure {
  const steps = stepsOf(row);
  const ends = steps.reduce((reached, { length }) => [...reached, reached.at(-1)! + length], [row.base]);
  const total = ends.at(-1)!;
  const unit = isShare(row) ? 100 : 1;
  const decimals = decimalsFor(unit * Math.max(0, ...steps.map(({ length }) => Math.abs(length))), 3);
  const sizeText = (length: number) =>
    rounded(unit * Math.abs(length), 3, decimals > MOST_DECIMALS ? undefined : decimals) + (isShare(row) ? '%' : '');
  const barsOf = (colour: Bars['colour'], sign: 1 | -1): Bars => {
    const at = [...steps.keys()].filter((place) => steps[place].length > 0 === sign > 0);
    return {
      type: 'bars',
      horizontal: true,
      colour,
      at,
      bases: at.map((place) => ends[place]),
      lengths: at.map((place) => steps[place].length),
      labels: at.map((place) => steps[place].name),
      texts: at.map((place) => (sign > 0 ? '+' : '−') + sizeText(steps[place].length)),
    };
  };
  const [least, greatest] = extent(ends);
  const span = greatest - least || Math.abs(total) || 1;
  const x: Axis = {
    title: quantityTitle(row),
    format: isShare(row) ? 'percent' : undefined,
    range: [least - MARGINS.left * span, greatest + MARGINS.right * span],
  };
  return figure(
    title,
    {
      x,
      y: { title: '', names: [...steps.map(({ name }) => name), 'This row'], range: [steps.length + 0.5, -1.4] },
      marks: [
        ...[barsOf('contrast', 1), barsOf('accent', -1)].filter(({ at }) => at.length > 0),
        { type: 'rule', axis: 'x', at: row.base, label: 'Average' },
        { type: 'points', x: [total], y: [steps.length], colour: 'muted', symbol: 'centre', labels: ['This row'] },
      ],
    },
    { caption: captionOf(row, total), height: 120 + 26 * steps.length, key },
  );
}
