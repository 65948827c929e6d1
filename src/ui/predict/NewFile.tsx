import { Button, FileButton } from '@mantine/core';
import { counted, quoted, rounded } from '../../core/words';
import type { InputOf } from '../../engine/queries';
import { exactly } from '../../present/format';
import { csvBlob } from '../../table/write/csv';
import { download, withoutExtension } from '../common/download';
import { Fault } from '../common/Fault';
import { Notes } from '../common/Notes';
import { useQuery } from '../engine/useQuery';
import { showPredictions } from './state';

/** Predictions for every row of a file. */
export function NewFile({ request, file }: { request: InputOf<'predictorInputs'>; file?: File }) {
  const { answer, error, isPending } = useQuery(
    'predictions',
    file && { ...request, file: { name: file.name, bytes: file } },
  );
  const done = isPending ? undefined : answer;
  const isAdded = (at: number) => at >= done!.names.length - done!.addedCount;
  return (
    <div className="stack" aria-busy={isPending}>
      <div className="cluster">
        <output className="predict-status">
          {done
            ? `${counted(done.rowCount, 'row')} of ${quoted(file!.name)}, in their order.`
            : isPending
              ? 'Predicting…'
              : 'Drop a file with the same columns here. The target may be absent.'}
        </output>
        <FileButton
          key={file?.name}
          onChange={(chosen) => chosen && showPredictions(request.options.id, chosen)}
          inputProps={{ 'aria-label': 'New file' }}
        >
          {(button) => (
            <Button {...button} variant={done ? 'default' : 'filled'}>
              {file ? 'Choose another' : 'Choose a file'}
            </Button>
          )}
        </FileButton>
        {done && (
          <Button onClick={() => download(`${withoutExtension(file!.name)} predicted.csv`, csvBlob([done.csv]))}>
            Save predictions
          </Button>
        )}
      </div>
      {error && <Fault>{error}</Fault>}
      {done && (
        <>
          <div className="table-scroll" tabIndex={0} role="group" aria-label="First rows">
            <table className="result-table predict-table">
              <thead>
                <tr>
                  {done.names.map((name, at) => (
                    <th key={name} scope="col" data-added={isAdded(at) || undefined}>
                      {name}
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {done.rows.map((cells, row) => (
                  <tr key={row}>
                    {cells.map((cell, at) => (
                      <td key={at} data-added={isAdded(at) || undefined}>
                        {typeof cell === 'number' ? (isAdded(at) ? rounded(cell) : exactly(cell)) : cell}
                      </td>
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
          </div>
          <Notes notes={done.notes} />
        </>
      )}
    </div>
  );
}
