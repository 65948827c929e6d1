import { Button, FileButton } from '@mantine/core';
import { useRef, useState } from 'react';
import { counted, quoted } from '../../core/words';
import type { ReasonsWanted } from '../../engine/main-reasons';
import type { AnswerOf, InputOf } from '../../engine/queries';
import { csvBlob } from '../../table/write/csv';
import { download, withoutExtension } from '../common/download';
import { Fault } from '../common/Fault';
import { Notes } from '../common/Notes';
import { Waiting } from '../common/Waiting';
import { useQuery } from '../engine/useQuery';
import { FirstRows } from './FirstRows';
import { ReasonsChoice } from './ReasonsChoice';
import { showPredictions } from './state';

interface Props {
  request: InputOf<'predictorInputs'>;
  file?: File;
  /** What to know before choosing one. */
  requirements: string[];
  target: AnswerOf<'predictorInputs'>['target'];
}

/** Predictions for every row of a file. */
export function NewFile({ request, file, requirements, target }: Props) {
  const [reasons, setReasons] = useState<ReasonsWanted>();
  const [share, setShare] = useState(0);
  const { answer, error, isPending } = useQuery(
    'predictions',
    file && { ...request, file: { name: file.name, bytes: file }, reasons },
    setShare,
  );
  const done = isPending ? undefined : answer;
  const reset = useRef<() => void>(null);
  function choose(chosen: File | null) {
    if (chosen) showPredictions(request.options.id, chosen);
    // So that the same file can be chosen again, once it is mended.
    reset.current?.();
  }
  return (
    <div className="stack" aria-busy={isPending}>
      <div className={done || isPending ? 'cluster' : 'cluster predict-drop'}>
        <output className="predict-status">
          {done
            ? `${counted(done.rowCount, 'row')} of ${quoted(file!.name)}, in their order.`
            : isPending
              ? `Reading ${quoted(file!.name)}…`
              : `Drop a file ${requirements.length ? 'of new rows' : 'with the same columns'} here. The target may be absent.`}
        </output>
        <FileButton resetRef={reset} onChange={choose} inputProps={{ 'aria-label': 'New file' }}>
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
      {target && <ReasonsChoice wanted={reasons} hasClasses={target === 'category'} onChange={setReasons} />}
      {!file && <Notes notes={requirements} />}
      {isPending && <Waiting label="Predicting" share={share} onCancel={() => showPredictions(request.options.id)} />}
      {error && <Fault>{error}</Fault>}
      {done && (
        <>
          <FirstRows {...done} />
          <Notes notes={done.notes} />
        </>
      )}
    </div>
  );
}
