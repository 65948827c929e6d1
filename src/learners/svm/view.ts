import { pick, thin } from '../../numeric/thin';
import type { Training } from '../../table/frame';
import { classHistograms } from '../class-histograms';
import type { Solution } from './solve';
import type { Posed } from './train';

/** Each row's least value among the machines of its class, signed so that more is safer. */
function marginsOf({ problems }: Posed, solutions: Solution[], rowCount: number): Float64Array {
  const margins = new Float64Array(rowCount).fill(Infinity);
  problems.forEach(({ rows, targets }, pair) =>
    rows.forEach((row, at) => (margins[row] = Math.min(margins[row], targets[at] * solutions[pair].decisions[at]))),
  );
  return margins;
}

/** For classes, the training rows' margins. For a number, their errors about the tube, in the target's units. */
export function svmView({ target, rowCount, rowNumbers }: Training, posed: Posed, solutions: Solution[]) {
  if (solutions.length === 0) return undefined;
  if (target.type === 'category') return { margins: classHistograms(marginsOf(posed, solutions, rowCount), target) };
  const [{ decisions, coefficients }] = solutions;
  const { centre, spread } = posed.scale;
  const fitted = decisions.map((decision) => centre + spread * decision);
  const errors = target.values.map((actual, row) => actual - fitted[row]);
  const { shown, total } = thin([fitted, errors]);
  const [inside, support] = [false, true].map((isSupport) => {
    const rows = shown.filter((row) => (coefficients[row] !== 0) === isSupport);
    return { x: pick(fitted, rows), y: pick(errors, rows), rows: pick(rowNumbers, rows) };
  });
  return { tube: { inside, support, total, halfWidth: spread * posed.shared.epsilon } };
}

export type SvmView = NonNullable<ReturnType<typeof svmView>>;
