import { filled } from '../../forecasting/gaps';
import { outliers } from '../../forecasting/outliers';
import { orNull } from '../../numeric/summary';
import { gapsIn, type Histories, type History } from './histories';
import { stampAt } from './spacing';

/** A series' gaps and outliers, each with the value that its trend and season suggest. `index` is its period's. */
export function odditiesOf({ start, values }: History, { spacing, period }: Histories) {
  const whole = filled(values, period);
  const oddity = (at: number, expected: number) => ({
    index: start + at,
    time: stampAt(spacing, start + at),
    value: orNull(values[at]),
    expected,
  });
  return {
    gaps: Array.from(gapsIn(values), (at) => oddity(at, whole[at])),
    outliers: outliers(whole, period).flatMap(({ at, expected }) =>
      Number.isNaN(values[at]) ? [] : [oddity(at, expected)],
    ),
  };
}

export type Oddities = ReturnType<typeof odditiesOf>;
