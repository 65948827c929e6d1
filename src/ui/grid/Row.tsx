import { whole } from '../../core/words';
import type { Source } from '../../recipe/recipe';
import { durationText } from '../../table/duration-text';
import { isSelected, useSelection } from '../state/selection';
import { CellEditor } from './CellEditor';
import { CellText } from './CellText';
import type { ColumnInView } from './useColumns';
import type { GridCursor } from './useCursor';
import type { RowInView } from './useRows';

const LONG_TEXT = 16;
const EDITED_DECIMALS = 6;

interface Props {
  source: Source;
  row: RowInView;
  columns: readonly ColumnInView[];
  gutter: number;
  cursor: GridCursor;
}

export function Row({ source, row: { place, number, cellOf, style }, columns, gutter, cursor }: Props) {
  const isChosen = useSelection(({ selection }) =>
    Boolean(cursor.isSelectable && selection && number && isSelected(selection, number)),
  );
  return (
    <div role="row" aria-rowindex={place + 2} aria-selected={isChosen} className="grid-row" style={style}>
      <div
        role="rowheader"
        aria-colindex={1}
        className="grid-gutter"
        style={{ width: gutter }}
        onClick={({ shiftKey }) => void cursor.pickRow(place, shiftKey)}
      >
        {number ? whole(number) : '…'}
      </div>
      {columns.map(({ name, type, isDuration, index, style: cellStyle }) => {
        const cell = cellOf(name);
        const isActive = cursor.spot.row === place && cursor.spot.column === index;
        return (
          <div
            key={name}
            id={isActive ? cursor.id : undefined}
            role="gridcell"
            aria-colindex={index + 2}
            className="grid-cell"
            data-type={type}
            data-active={isActive || undefined}
            title={typeof cell === 'string' && cell.length > LONG_TEXT ? cell : undefined}
            style={cellStyle}
            onClick={() => cursor.press({ row: place, column: index })}
          >
            {isActive && cursor.isOpen && number && cell !== undefined ? (
              <CellEditor
                source={source}
                column={name}
                row={number}
                cell={isDuration && typeof cell === 'number' ? durationText(cell, EDITED_DECIMALS) : cell}
                onClose={cursor.close}
              />
            ) : (
              <CellText cell={cell} isDuration={isDuration} />
            )}
          </div>
        );
      })}
    </div>
  );
}
