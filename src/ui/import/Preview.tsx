import { NativeSelect } from '@mantine/core';
import { own } from '../../core/records';
import { counted } from '../../core/words';
import { TYPE_TITLES, type ColumnType } from '../../table/column';
import { TypeIcon } from '../common/TypeIcon';
import { CellText } from '../grid/CellText';
import { LongText } from '../grid/LongText';
import type { PartProps } from './part';

const TYPE_CHOICES = Object.entries(TYPE_TITLES).map(([value, label]) => ({ value, label }));

/** The first rows as they are read, under a choice of type for each column. */
export function Preview({ glimpse: { columns, more }, options: { types = {} }, onChange }: PartProps) {
  function setType(name: string, type: string) {
    const others = Object.entries(types).filter(([other]) => other !== name);
    onChange({ types: Object.fromEntries(type ? [...others, [name, type as ColumnType]] : others) });
  }
  if (columns.length === 0) return <p className="soft">No column has such a name.</p>;
  const isDescribed = columns.some(({ description }) => description);
  return (
    <table>
      <thead>
        <tr>
          {columns.map(({ name, type, description }) => (
            <th key={name} scope="col">
              <div className="clipped" title={name}>
                <LongText text={name} />
              </div>
              {isDescribed && (
                <div className="clipped soft" title={description}>
                  <LongText text={description ?? '\u00a0'} />
                </div>
              )}
              <NativeSelect
                aria-label={`Type of ${name}`}
                leftSection={<TypeIcon type={type} />}
                data={[
                  { value: '', label: own(types, name) ? 'Guess' : `Guess: ${TYPE_TITLES[type]}` },
                  ...TYPE_CHOICES,
                ]}
                value={own(types, name) ?? ''}
                onChange={(event) => setType(name, event.currentTarget.value)}
              />
            </th>
          ))}
          {more > 0 && <td className="soft">Search for the other {counted(more, 'column')}.</td>}
        </tr>
      </thead>
      <tbody>
        {columns[0].cells.map((_, row) => (
          <tr key={row}>
            {columns.map(({ name, type, isDuration, cells }) => (
              <td key={name} className="clipped" data-type={type} title={String(cells[row] ?? '')}>
                <CellText cell={cells[row]} isDuration={isDuration} />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** The top of the file as it is written. A click makes a row the header. */
export function RawRows({ glimpse: { rawRows, settings }, options, onChange }: PartProps) {
  const header = options.header ?? settings.header!;
  const width = { length: Math.max(...rawRows.map(({ length }) => length)) };
  return (
    <table className="import-raw">
      <tbody>
        {rawRows.map((cells, at) => (
          <tr key={at} data-above={at + 1 < header || undefined} onClick={() => onChange({ header: at + 1 })}>
            <th scope="row">
              <label>
                <input
                  type="radio"
                  name="header"
                  aria-label={`Row ${at + 1} is the header`}
                  checked={at + 1 === header}
                  readOnly
                />
                {at + 1}
              </label>
            </th>
            {Array.from(width, (_, column) => (
              <td key={column} className="clipped" title={cells[column]}>
                {cells[column]}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
