import { ArrowDown, ArrowUp } from 'lucide-react';
import { abridged } from '../../core/words';
import type { Sketch } from '../../engine/queries/sketches';
import { TypeIcon } from '../common/TypeIcon';
import { ColumnMenu } from './ColumnMenu';
import { DESCRIPTION_HEIGHT } from './scrolling';
import { SketchView } from './Sketch';
import type { ColumnInView } from './useColumns';
import { HEAD, type GridCursor } from './useCursor';

/** What two lines hold in the widest column. A longer name keeps its end, where a dummy has its level. */
const LONGEST_NAME = 72;
/** The pixels of a column's width for each letter that two lines of a description hold. Questions often differ only at their ends. */
const WIDTH_A_LETTER = 3.6;

interface Props {
  column: ColumnInView;
  sketch?: Sketch;
  hasMenu: boolean;
  /** Some column of the table has a description, so every header leaves room for one. */
  isDescribed: boolean;
  cursor: GridCursor;
  isPicked?: boolean;
  onPick?: () => void;
}

/** The arrow keys reach it. Its buttons are no tab stops, or a wide table would have a thousand. */
export function HeadCell({ column, sketch, hasMenu, isDescribed, cursor, isPicked, onPick }: Props) {
  const { name, type, description, index, header, style } = column;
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
      aria-selected={isPicked}
      className="grid-head-cell"
      data-active={isActive || undefined}
      style={style}
    >
      <div className="grid-name">
        <button
          type="button"
          className="plain-button"
          tabIndex={-1}
          title={`${name} (${type}). Click to sort${onPick ? ', or with Shift to pick it for a chart' : ''}.`}
          onClick={({ shiftKey, ctrlKey, metaKey }) => {
            if (onPick && (shiftKey || ctrlKey || metaKey)) onPick();
            else header.column.toggleSorting();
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
            isPicked={isPicked}
            onPick={onPick}
            onToggle={(opens) => (opens ? cursor.open(spot) : cursor.close())}
          />
        )}
      </div>
      {isDescribed && (
        <div className="grid-description soft" title={description} style={{ height: DESCRIPTION_HEIGHT }}>
          <span className="wrapped">{abridged(description ?? '', Math.floor(style.width / WIDTH_A_LETTER))}</span>
        </div>
      )}
      {sketch && (
        <div role="presentation" className={onPick && 'grid-pick'} onClick={onPick}>
          <SketchView sketch={sketch} />
        </div>
      )}
      <div className="grid-resizer" aria-hidden onMouseDown={resize} onTouchStart={resize} />
    </div>
  );
}
