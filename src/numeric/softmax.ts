import { exp } from './portable';

/** Turns each row's scores, one from each column, into probabilities, in place. */
export function softmax(columns: readonly Float64Array[], rowCount: number): void {
  for (let row = 0; row < rowCount; row++) {
    let greatest = -Infinity;
    for (let k = 0; k < columns.length; k++) greatest = Math.max(greatest, columns[k][row]);
    let sum = 0;
    for (let k = 0; k < columns.length; k++) {
      const lag = columns[k][row] - greatest;
      sum += columns[k][row] = lag === 0 ? 1 : exp(lag);
    }
    for (let k = 0; k < columns.length; k++) columns[k][row] /= sum;
  }
}
