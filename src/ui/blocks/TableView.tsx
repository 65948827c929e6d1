import { Button } from '@mantine/core';
import { Download } from 'lucide-react';
import { useMemo, useState } from 'react';
import { whole } from '../../core/words';
import { fractionOf, isUndefined, longestFractions, tableTexts, tableValues } from '../../present/format';
import type { Action, Datum, TableBlock, TableRow } from '../../present/presentation';
import { csvBlob, delimited } from '../../table/write/csv';
import { download } from '../common/download';
import { Explained } from '../common/Explained';
import { IconButton } from '../common/IconButton';
import { colourOf, usePalette } from '../plot/palette';
import { selectRows, selectWhere } from '../state/selection';
import { clipboardTable } from './clipboard';
import { CopyButton } from './CopyButton';
import { Frame } from './Frame';
import { SortButton } from './SortButton';
import { sortedTable, sortingAfterClick, type Sorting } from './sorting';
import { useSubject } from './subject';

const FIRST_ROWS = 40;
const MORE_ROWS = 400;
const FIRST_CELLS = 1500;

interface CellProps {
  datum: Datum;
  text: string;
  /** The longest fraction in the column, which shorter ones are padded to so that decimal points align. */
  fraction: string;
  isShare: boolean;
  selects: NonNullable<TableRow['selects']>[number];
  action?: Action;
}

function CellContent({ datum, text, fraction, isShare, selects, action }: CellProps) {
  const { source, act } = useSubject();
  if (isUndefined(datum)) {
    return (
      <span className="undefined">
        <Explained by={datum.reason}>{text}</Explained>
      </span>
    );
  }
  const select = (adds: boolean) =>
    typeof selects === 'string' ? void selectWhere(source, selects, adds) : selectRows(selects!, { adds });
  const isNumber = typeof datum === 'number';
  return (
    <>
      {(selects || action) && text ? (
        <button
          type="button"
          className="selects plain-button"
          title={action?.label ?? 'Select these rows'}
          onClick={({ shiftKey }) => (action ? act(action) : select(shiftKey))}
        >
          {text}
        </button>
      ) : (
        text
      )}
      {isNumber && fraction && <span className="pad" data-pad={fraction.slice(fractionOf(text).length)} />}
      {isNumber && isShare && <span className="share-bar" style={{ backgroundSize: `${100 * datum}% 100%` }} />}
    </>
  );
}

export function TableView({ block: given }: { block: TableBlock }) {
  const [sorting, setSorting] = useState<Sorting>();
  const block = useMemo(() => sortedTable(given, given.sortable ? sorting : undefined), [given, sorting]);
  const { title, columns, rows } = block;
  const palette = usePalette();
  const [extra, setExtra] = useState(0);
  const texts = useMemo(() => tableTexts(block), [block]);
  const shown = rows.slice(0, Math.min(FIRST_ROWS, Math.ceil(FIRST_CELLS / columns.length)) + extra);
  const more = Math.min(rows.length - shown.length, MORE_ROWS, Math.ceil((5 * FIRST_CELLS) / columns.length));
  const fractions = longestFractions(block, texts.slice(0, shown.length));
  const tools = (
    <>
      <CopyButton label={`Copy ${title}`} contents={() => clipboardTable(block)} />
      <IconButton
        label={`Save ${title} as CSV`}
        icon={Download}
        onClick={() => download(`${title}.csv`, csvBlob([delimited(tableValues(block))]))}
      />
    </>
  );
  return (
    <Frame title={title} tools={tools} caption={block.caption}>
      <div className="table-scroll" tabIndex={0} role="group" aria-label={title}>
        <table className="result-table" aria-label={title}>
          <thead>
            <tr>
              {columns.map((column, at) => {
                const Cell = column.title ? 'th' : 'td';
                const order = block.sortable && sorting?.column === at ? sorting.order : undefined;
                return (
                  <Cell key={at} scope={column.title ? 'col' : undefined} data-format={column.format} aria-sort={order}>
                    {block.sortable ? (
                      <SortButton
                        column={column}
                        order={order}
                        onClick={() => setSorting(sortingAfterClick(block, at, sorting))}
                      />
                    ) : (
                      <Explained by={column.explain}>{column.title}</Explained>
                    )}
                  </Cell>
                );
              })}
            </tr>
          </thead>
          <tbody>
            {shown.map(({ cells, tone, explain, selects, action, colour }, row) => (
              <tr key={row} data-tone={tone}>
                {cells.map((datum, at) => {
                  const { format } = columns[at];
                  const content = (
                    <CellContent
                      datum={datum}
                      text={texts[row][at]}
                      fraction={fractions[at]}
                      isShare={format === 'share'}
                      selects={selects?.[at]}
                      action={at === 0 ? action : undefined}
                    />
                  );
                  return at === 0 ? (
                    <th key={at} scope="row" data-format={format}>
                      {colour !== undefined && (
                        <span className="swatch" style={{ background: colourOf(palette, colour) }} />
                      )}
                      <Explained by={explain}>{content}</Explained>
                    </th>
                  ) : (
                    <td key={at} data-format={format}>
                      {content}
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {more > 0 && (
        <Button variant="subtle" className="table-more" onClick={() => setExtra(extra + more)}>
          Show {whole(more)} more of {whole(rows.length)} rows
        </Button>
      )}
    </Frame>
  );
}
