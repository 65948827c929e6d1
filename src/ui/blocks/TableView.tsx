import { Button } from '@mantine/core';
import { useMemo, useState } from 'react';
import { counted, whole } from '../../core/words';
import { paddingOf } from '../../present/alignment';
import { exactly, tableTexts, tableValues } from '../../present/format';
import { headingRuns, labelRuns } from '../../present/table-style';
import type { TableBlock } from '../../present/presentation';
import { Explained } from '../common/Explained';
import { colourOf, usePalette } from '../plot/palette';
import { CellContent } from './CellContent';
import { clipboardTable } from './clipboard';
import { Frame } from './Frame';
import { Runs } from './Runs';
import { SortButton } from './SortButton';
import { sortedTable, sortingAfterClick, type Sorting } from './sorting';
import { TableExports } from './TableExports';
import { widthsOf } from './widths';

const FIRST_ROWS = 40;
const MORE_ROWS = 400;
const FIRST_CELLS = 1500;

export function TableView({ block: given }: { block: TableBlock }) {
  const [sorting, setSorting] = useState<Sorting>();
  const block = useMemo(() => sortedTable(given, given.sortable ? sorting : undefined), [given, sorting]);
  const { title, columns, rows, style } = block;
  const palette = usePalette();
  const [extra, setExtra] = useState(0);
  const texts = useMemo(() => tableTexts(block), [block]);
  const shown = rows.slice(0, Math.min(FIRST_ROWS, Math.ceil(FIRST_CELLS / columns.length)) + extra);
  const more = Math.min(rows.length - shown.length, MORE_ROWS, Math.ceil((5 * FIRST_CELLS) / columns.length));
  const shownTexts = texts.slice(0, shown.length);
  const padding = paddingOf(block, shownTexts);
  const widths = widthsOf(columns, shownTexts);
  const [isWhole, setWhole] = useState(false);
  const details = columns.filter(({ isDetail }) => isDetail).length;
  const folds = (at: number) => (columns[at].isDetail && !isWhole) || undefined;
  const tools = (
    <TableExports title={title} values={() => tableValues(block)} clipboard={() => clipboardTable(block)} />
  );
  return (
    <Frame title={title} tools={tools} caption={block.caption} maxWidth={widths.most}>
      <div className="table-scroll table-block" tabIndex={0} role="group" aria-label={title}>
        <table className="result-table" aria-label={title} data-apa={style?.apa || undefined}>
          <thead>
            <tr>
              {columns.map((column, at) => {
                const Cell = column.title ? 'th' : 'td';
                const order = block.sortable && sorting?.column === at ? sorting.order : undefined;
                return (
                  <Cell
                    key={at}
                    scope={column.title ? 'col' : undefined}
                    data-format={column.format}
                    data-folds={folds(at)}
                    aria-sort={order}
                    style={{
                      minWidth: widths.least[at],
                      paddingRight: padding.head[at] ? `${padding.head[at]}ch` : undefined,
                    }}
                  >
                    {block.sortable ? (
                      <SortButton
                        column={column}
                        style={style}
                        order={order}
                        onClick={() => setSorting(sortingAfterClick(block, at, sorting))}
                      />
                    ) : (
                      <Explained by={column.explain}>
                        <Runs runs={headingRuns(column, style)} />
                      </Explained>
                    )}
                  </Cell>
                );
              })}
            </tr>
          </thead>
          <tbody>
            {shown.map(({ cells, tone, explain, selects, action, colour, stressed }, row) => (
              <tr key={row} data-tone={tone}>
                {cells.map((datum, at) => {
                  const { format } = columns[at];
                  const content = (
                    <CellContent
                      datum={datum}
                      text={texts[row][at] && <Runs runs={labelRuns(texts[row][at], columns[at], style)} />}
                      pad={padding.cells[row][at]}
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
                    <td
                      key={at}
                      data-format={format}
                      data-folds={folds(at)}
                      title={typeof datum === 'number' && format !== 'count' ? exactly(datum) : undefined}
                      data-stressed={at === stressed || undefined}
                    >
                      {content}
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {details > 0 && (
        <Button variant="subtle" className="table-more table-unfold" onClick={() => setWhole(!isWhole)}>
          {isWhole ? 'Show the main columns' : `Show ${counted(details, 'more column')}`}
        </Button>
      )}
      {more > 0 && (
        <Button variant="subtle" className="table-more" onClick={() => setExtra(extra + more)}>
          Show {whole(more)} more of {whole(rows.length)} rows
        </Button>
      )}
    </Frame>
  );
}
