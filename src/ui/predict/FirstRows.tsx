import { whole } from '../../core/words';
import type { AnswerOf } from '../../engine/queries';
import { exactly, formatterFor } from '../../present/format';

/** The start of a predicted file: its own cells as they are, and the added ones rounded alike. */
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
  const hasBounds = ['lower', 'upper'].every((name) => names.includes(name, firstAdded));
  return (
    <div>
      <div className="table-scroll" tabIndex={0} role="group" aria-label="First rows">
        <table className="result-table predict-table">
          <thead>
            <tr>
              {names.map((name, at) => (
                <th key={name} scope="col" data-added={isAdded(at)}>
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((cells, row) => (
              <tr key={row}>
                {cells.map((cell, at) => (
                  <td key={at} data-added={isAdded(at)}>
                    {typeof cell === 'number' ? formatters[at](cell) : cell}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p className="block-caption">
        {rows.length < rowCount && `The first ${whole(rows.length)} rows. `}
        The saved file has all its own columns, and then the shaded ones.
        {hasBounds && ' 95% of rows like each one should lie between lower and upper.'}
      </p>
    </div>
  );
}
