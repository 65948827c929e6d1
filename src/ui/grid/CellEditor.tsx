import { useRef } from 'react';
import type { Source } from '../../recipe/recipe';
import type { Cell } from '../../table/column';
import { ask } from '../engine/client';
import { withLeaveGuard } from '../keep/autosave';
import { addPick } from '../state/picks';
import { attempt } from '../state/status';

interface Target {
  source: Source;
  column: string;
  row: number;
}

/** A value that the column cannot hold is refused here, before it enters the recipe. */
const correct = (target: Target, value: string) =>
  attempt('Correcting the cell', async (asking) => {
    const { step, at } = await ask('correction', { ...target, value }, asking);
    await addPick(target.source, step, asking, at);
  });

export function CellEditor({ cell, onClose, ...target }: Target & { cell: Cell; onClose: () => void }) {
  const isClosed = useRef(false);
  function close(typed?: string) {
    if (isClosed.current) return;
    isClosed.current = true;
    if (typed !== undefined && typed !== String(cell ?? '')) void withLeaveGuard(correct(target, typed));
    onClose();
  }
  return (
    <input
      autoFocus
      className="grid-editor"
      aria-label={`${target.column} in row ${target.row}`}
      defaultValue={cell ?? ''}
      onFocus={(event) => event.currentTarget.select()}
      onClick={(event) => event.stopPropagation()}
      onBlur={(event) => close(event.currentTarget.value)}
      onKeyDown={(event) => {
        event.stopPropagation();
        if (event.key === 'Enter' && !event.nativeEvent.isComposing) close(event.currentTarget.value);
        if (event.key === 'Escape') close();
      }}
    />
  );
}
