import { ArrowDown, ArrowUp } from 'lucide-react';
import type { CSSProperties } from 'react';
import type { ColumnOutline, Sketch } from '../../engine/queries/outline';
import { TypeIcon } from '../common/TypeIcon';
import { ColumnMenu } from './ColumnMenu';
import type { GridHeader } from './model';
import { SketchView } from './Sketch';

interface Props {
  header: GridHeader;
  column: ColumnOutline;
  sketch?: Sketch;
  hasMenu: boolean;
  style: CSSProperties;
}

export function HeadCell({ header, column, sketch, hasMenu, style }: Props) {
  const sorted = header.column.getIsSorted();
  const Arrow = sorted === 'desc' ? ArrowDown : ArrowUp;
  const resize = header.getResizeHandler();
  return (
    <div
      role="columnheader"
      aria-colindex={header.index + 2}
      aria-sort={sorted ? `${sorted}ending` : undefined}
      className="grid-head-cell"
      style={style}
    >
      <div className="grid-name">
        <button
          type="button"
          className="plain-button"
          title={`${column.name} (${column.type}). Click to sort.`}
          onClick={() => header.column.toggleSorting()}
        >
          <TypeIcon type={column.type} />
          <span className="clipped">{column.name}</span>
          {sorted && <Arrow aria-hidden className="grid-arrow" />}
        </button>
        {hasMenu && <ColumnMenu column={column} />}
      </div>
      {sketch && <SketchView sketch={sketch} />}
      <div className="grid-resizer" aria-hidden onMouseDown={resize} onTouchStart={resize} />
    </div>
  );
}
