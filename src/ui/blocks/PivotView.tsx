import { Button } from '@mantine/core';
import { ArrowDown, ArrowUp, ChevronDown, ChevronRight } from 'lucide-react';
import { memo, useMemo, useState, type CSSProperties } from 'react';
import { whole } from '../../core/words';
import type { PivotBlock } from '../../present/pivot/block';
import { groupRowCount, pivotGrid, pivotValues, withFirstRows, type GridCell } from '../../present/pivot/grid';
import { selectWhere, useSelection } from '../state/selection';
import { clipboardPivot } from './clipboard';
import { Frame } from './Frame';
import './pivot.css';
import { useSubject } from './subject';
import { TableExports } from './TableExports';

const FIRST_CELLS = 1200;
const FIRST_ROWS = 200;

function Label({ cell: { text, fold, sort } }: { cell: GridCell }) {
  const { act } = useSubject();
  const Chevron = fold?.isFolded ? ChevronRight : ChevronDown;
  const Arrow = sort?.order && { ascending: ArrowUp, descending: ArrowDown }[sort.order];
  if (fold) {
    return (
      <button
        type="button"
        className="plain-button"
        title={fold.action.label}
        aria-expanded={!fold.isFolded}
        onClick={() => act(fold.action)}
      >
        <Chevron aria-hidden />
        {text}
      </button>
    );
  }
  if (!sort) return text;
  return (
    <button type="button" className="plain-button" title={sort.action.label} onClick={() => act(sort.action)}>
      {Arrow && <Arrow aria-hidden />}
      {text}
    </button>
  );
}

interface RowProps {
  cells: GridCell[];
  scope: 'row' | 'col';
  /** The condition of the selection, between bars. */
  selected?: string;
}

const isAmong = (selected: string | undefined, { selects }: GridCell) =>
  !!selects && !!selected?.includes(`|| ${selects} ||`);

const Row = memo(function Row({ cells, scope, selected }: RowProps) {
  const { source } = useSubject();
  function draw(cell: GridCell, at: number) {
    const { text, aside, role, selects, shade, indent } = cell;
    const style: CSSProperties & Record<`--${string}`, number | undefined> = { '--shade': shade, '--indent': indent };
    const shared = {
      style,
      colSpan: cell.columnSpan,
      rowSpan: cell.rowSpan,
      'data-role': role,
      'data-total': cell.isTotal || undefined,
    };
    if (role !== 'figure' && text) {
      return (
        <th key={at} {...shared} scope={scope} aria-sort={cell.sort?.order}>
          <Label cell={cell} />
        </th>
      );
    }
    const content = (
      <>
        {text}
        {aside && (
          <>
            {' '}
            <span className="pivot-share">{aside}</span>
          </>
        )}
      </>
    );
    return (
      <td key={at} {...shared}>
        {selects ? (
          <button
            type="button"
            className="plain-button"
            title="Select these rows"
            aria-pressed={isAmong(selected, cell)}
            onClick={({ shiftKey }) => void selectWhere(source, selects, shiftKey)}
          >
            {content}
          </button>
        ) : (
          content
        )}
      </td>
    );
  }
  return <tr>{cells.map(draw)}</tr>;
});

export function PivotView({ block }: { block: PivotBlock }) {
  const { title, caption, columns } = block;
  const selected = useSelection(({ selection }) => selection?.condition && `|| ${selection.condition} ||`);
  const [extra, setExtra] = useState(0);
  const page = Math.min(FIRST_ROWS, Math.ceil(FIRST_CELLS / columns.length));
  const { head, body, foot } = useMemo(() => pivotGrid(withFirstRows(block, page + extra)), [block, page, extra]);
  const all = groupRowCount(block);
  const more = Math.min(all - body.length, 4 * page);
  // A new selection draws again only the rows that it touches.
  const rowsOf = (rows: GridCell[][], scope: RowProps['scope']) =>
    rows.map((cells, at) => (
      <Row
        key={at}
        cells={cells}
        scope={scope}
        selected={cells.some((cell) => isAmong(selected, cell)) ? selected : undefined}
      />
    ));
  const tools = (
    <TableExports title={title} values={() => pivotValues(block)} clipboard={() => clipboardPivot(block)} />
  );
  return (
    <Frame title={title} tools={tools} caption={caption}>
      <div className="table-scroll pivot-scroll" tabIndex={0} role="group" aria-label={title}>
        <table className="pivot-table" data-apa={block.style?.apa || undefined} aria-label={title}>
          <thead>{rowsOf(head, 'col')}</thead>
          <tbody>{rowsOf(body, 'row')}</tbody>
          {foot.length > 0 && <tbody className="totals">{rowsOf(foot, 'row')}</tbody>}
        </table>
      </div>
      {more > 0 && (
        <Button variant="subtle" className="table-more" onClick={() => setExtra(extra + more)}>
          Show {whole(more)} more of {whole(all)} rows
        </Button>
      )}
    </Frame>
  );
}
