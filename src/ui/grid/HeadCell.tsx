import { ArrowDown, ArrowUp } from 'lucide-react';
import { abridged } from '../../core/words';
import type { Sketch } from '../../engine/queries/sketches';
import { TypeIcon } from '../common/TypeIcon';
import { ColumnMenu } from './ColumnMenu';
import { SketchView } from './Sketch';
import type { ColumnInView } from './useColumns';
import { HEAD, type Cursor } from './useCursor';

/** What two lines hold in the widest column. A longer name keeps its end, where a dummy has its level. */
const LONGEST_NAME = 72;

interface Props {
  column: ColumnInView;
  sketch?: Sketch;
  hasMenu: boolean;
  cursor: Cursor;
}

/** The arrow keys reach it. Its buttons are no tab stops, or a wide table would have a thousand. */
export function HeadCell({ column: { name, type, index, header, style }, sketch, hasMenu, cursor }: Props) {
  const sorted = header.column.getIsSorted();
  const Arrow = sorted === 'desc' ? ArrowDown : ArrowUp;
  const resize = header.getResizeHandler();
  const spot = { row: HEAD, column: index };
  const isActive = cursor.spot.row === HEAD && cursor.spot.column === index;
  return (
    <div
      id={isActive ? cursor.id : undefined}
      role="columnheader"
      aria-colindex={index + 2}
      aria-sort={sorted ? `${sorted}ending` : undefined}
      className="grid-head-cell"
      data-active={isActive || undefined}
      style={style}
    >
      <div className="grid-name">
        <button
          type="button"
          className="plain-button"
          tabIndex={-1}
          title={`${name} (${type}). Click to sort.`}
          onClick={() => {
            header.column.toggleSorting();
            cursor.moveTo(spot);
          }}
        >
          <TypeIcon type={type} />
          <span className="wrapped">{abridged(name, LONGEST_NAME)}</span>
          {sorted && <Arrow aria-hidden className="grid-arrow" />}
        </button>
        {hasMenu && (
          <ColumnMenu
            column={{ name, type }}
            isOpen={isActive && cursor.isOpen}
            onToggle={(opens) => (opens ? cursor.open(spot) : cursor.close())}
          />
        )}
      </div>
      {sketch && <SketchView sketch={sketch} />}
      <div className="grid-resizer" aria-hidden onMouseDown={resize} onTouchStart={resize} />
    </div>
  );
}
