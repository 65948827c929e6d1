import { useRef } from 'react';
import type { Source } from '../../recipe/recipe';
import { stepFor } from '../../steps/registry';
import type { Cell } from '../../table/column';
import { ask } from '../engine/client';
import { addSteps } from '../state/edits';
import { attempt } from '../state/status';

interface Target {
  source: Source;
  column: string;
  row: number;
}

/**
 * Corrects a cell by a step. It goes above the learned steps, so that they learn from the right value, unless the
 * column does not yet stand there as the user sees it.
 */
const correct = ({ source, column, row }: Target, shown: Cell, value: string) =>
  attempt('Correcting the cell', async (asking) => {
    const cellAfter = async (count: number) => {
      const arrangement = { only: { id: -row, rows: Int32Array.of(row) } };
      const { rows } = await ask(
        'window',
        {
          source: { ...source, steps: source.steps.slice(0, count) },
          arrangement,
          start: 0,
          end: 1,
          columns: [column],
        },
        asking,
      );
      return rows.at(0)?.cells.at(0);
    };
    const lastRegrouping = source.steps.findLastIndex((step) => !step.off && stepFor(step).makesNewRows);
    const firstLearned = source.steps.findIndex((step, at) => at > lastRegrouping && !step.off && stepFor(step).learn);
    const isReshaped = source.steps
      .slice(firstLearned)
      .some(
        (step) =>
          step.kind !== 'impute' && step.kind !== 'outliers' && JSON.stringify(step).includes(JSON.stringify(column)),
      );
    const early = firstLearned < 0 || isReshaped ? undefined : await cellAfter(firstLearned);
    const [at, was] =
      early === undefined ? [source.steps.length, firstLearned < 0 ? shown : undefined] : [firstLearned, early];
    const step = { kind: 'edit' as const, column, row, value, was };
    // A value that the column cannot hold is refused here, before it enters the recipe.
    await ask('outline', { source: { ...source, steps: [...source.steps.slice(0, at), step] } }, asking);
    addSteps([step], { at });
  });

export function CellEditor({ cell, onClose, ...target }: Target & { cell: Cell; onClose: () => void }) {
  const isClosed = useRef(false);
  function close(typed?: string) {
    if (isClosed.current) return;
    isClosed.current = true;
    if (typed !== undefined && typed !== String(cell ?? '')) void correct(target, cell, typed);
    onClose();
  }
  return (
    <input
      autoFocus
      className="grid-editor"
      aria-label={`${target.column} in row ${target.row}`}
      defaultValue={cell ?? ''}
      onFocus={(event) => event.currentTarget.select()}
      onBlur={(event) => close(event.currentTarget.value)}
      onKeyDown={(event) => {
        event.stopPropagation();
        if (event.key === 'Enter') close(event.currentTarget.value);
        if (event.key === 'Escape') close();
      }}
    />
  );
}
