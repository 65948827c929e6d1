import { Button } from '@mantine/core';
import { useMemo, type ReactNode } from 'react';
import type { ResultOf } from '../../analyses/analysis';
import type { model } from '../../analyses/model/model';
import { whole } from '../../core/words';
import type { Figure } from '../../present/figure';
import { pickedWaterfall } from '../../present/model/reasons';
import type { Block } from '../../present/presentation';
import { useSubject } from '../blocks/subject';
import { Fault } from '../common/Fault';
import { WrappingSelect } from '../common/WrappingSelect';
import { useQuery } from '../engine/useQuery';
import { useRuns } from '../state/runs';
import './predict.css';
import { RowPicker, usePickedRow } from './RowPicker';
import { showWhatIf } from './state';

type Result = ResultOf<typeof model>;

/** A model's waterfall, which follows the row that is picked. The recipe names only the rows that are kept. */
export function PickedRow({ block, draw }: { block: Block & Figure; draw: (block: Block) => ReactNode }) {
  const { id, act } = useSubject();
  const finished = useRuns((runs) => runs.get(id!)?.finished);
  const options = finished?.options.kind === 'model' ? finished.options : undefined;
  const [picked, pick] = usePickedRow();
  const row = picked ?? block.ofRow!;
  const isOther = row !== block.ofRow;
  const { answer, error, isPending } = useQuery(
    'analyse',
    isOther && options?.explain
      ? {
          source: finished!.source,
          options: { ...options, explain: { ...options.explain, rows: [row] } },
          parts: ['explanation'],
        }
      : undefined,
  );
  const shown = useMemo(() => {
    if (!answer) return block;
    const found = (answer as Result).view.reasons?.waterfalls.at(0);
    return found && { ...block, ...pickedWaterfall(found) };
  }, [answer, block]);

  const kept = options?.explain?.rows ?? [];
  const isKept = kept.includes(row);
  const rows = isKept ? kept.filter((other) => other !== row) : [...kept, row];
  const keeping = isKept ? 'Remove from the report' : 'Keep in the report';
  const { classes = [], positive } = (finished?.result ?? {}) as Partial<Result>;
  return (
    <div className="stack picked-row" aria-busy={isPending}>
      <div className="cluster">
        <RowPicker label="Row" row={picked} placeholder={String(block.ofRow)} onChange={pick} />
        <p className="soft">Or select one in the grid or in any plot.</p>
        {classes.length > 2 && (
          <WrappingSelect
            label="Class"
            value={positive!}
            data={classes.map((name) => ({ value: name, label: name }))}
            onChange={(event) => act({ label: 'Explain a class', options: { positive: event.currentTarget.value } })}
          />
        )}
        <Button
          variant="default"
          disabled={!shown && !isKept}
          onClick={() =>
            act({ label: keeping, options: { explain: { ...options?.explain, rows: rows.length ? rows : undefined } } })
          }
        >
          {keeping}
        </Button>
        <Button variant="default" disabled={!shown} onClick={() => showWhatIf(id!, row)}>
          Try changes
        </Button>
      </div>
      {error ? (
        <Fault>{error}</Fault>
      ) : shown ? (
        <div className={isPending ? 'outdated' : undefined}>{draw(shown)}</div>
      ) : (
        !isPending && <Fault>{`The model has no row ${whole(row)}, or no prediction for it.`}</Fault>
      )}
    </div>
  );
}
