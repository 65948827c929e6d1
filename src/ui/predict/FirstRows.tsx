import { whole } from '../../core/words';
import type { AnswerOf } from '../../engine/queries';
import { exactly, formatterFor } from '../../present/format';

/** The start of a predicted file: its own cells as they are, and the added ones rounded alike and put first, in sight. */
export function FirstRows({ names, addedCount, rows, rowCount }: AnswerOf<'predictions'>) {
  const firstAdded = names.length - addedCount;
  const isAdded = (at: number) => at >= firstAdded || undefined;
  const formatters = names.map((_, at) =>
    isAdded(at)
      ? formatterFor(
          'number',
          rows.map((cells) => cells[at]),
        )
      : exactly,
  );
  const order = [...names.keys()].map((at) => (at + firstAdded) % names.length);
  const marksOf = (at: number) => ({
    'data-added': isAdded(at),
    'data-wraps': (isAdded(at) && names[at].startsWith('reason[')) || undefined,
    'data-format': rows.some((cells) => typeof cells[at] === 'number') ? undefined : 'text',
  });
  const hasBounds = ['lower', 'upper'].every((name) => names.includes(name, firstAdded));
  return (
    <div>
      <div className="table-scroll" tabIndex={0} role="group" aria-label="First rows">
        <table className="result-table predict-table">
          <thead>
            <tr>
              {order.map((at) => (
                <th key={at} scope="col" title={names[at]} {...marksOf(at)}>
                  {names[at]}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((cells, row) => (
              <tr key={row}>
                {order.map((at) => (
                  <td key={at} {...marksOf(at)}>
                    {typeof cells[at] === 'number' ? formatters[at](cells[at]) : cells[at]}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p className="block-caption">
        {rows.length < rowCount && `The first ${whole(rows.length)} rows. `}
        The shaded columns are new. In the saved file they follow all of its own.
        {hasBounds && ' 95% of rows like each one should lie between lower and upper.'}
      </p>
    </div>
  );
}
