import { Button, CopyButton, Modal, NativeSelect, Textarea, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useState } from 'react';
import { analysisFor, canPredict, nameOf } from '../../analyses/registry';
import { counted } from '../../core/words';
import { DIALECTS, type DialectName } from '../../export/sql/dialects';
import { asOneTable } from '../../export/sql/names';
import { download, withoutExtension } from '../common/download';
import { Fault } from '../common/Fault';
import { Notes } from '../common/Notes';
import { Waiting } from '../common/Waiting';
import { useQuery } from '../engine/useQuery';
import { usePlace } from '../state/place';
import { fileOf, sourceOf, useProject } from '../state/project';
import './sql.css';

/** A forest's query runs to megabytes, which a text box is slow to lay out. */
const MOST_SHOWN = 20_000;

export function SqlDialog({ onClose }: { onClose: () => void }) {
  const project = useProject();
  const models = project.recipe.analyses.filter(canPredict);
  const names = models.map(nameOf);
  const place = usePlace();
  const shown = models.find((model) => place.view === 'analysis' && model.id === place.id);
  const [id, setId] = useState((shown ?? models.find((it) => analysisFor(it).group === 'Model') ?? models.at(0))?.id);
  const [dialect, setDialect] = useState<DialectName>('duckdb');
  const options = models.find((model) => model.id === id);
  const name = withoutExtension(fileOf(project, options?.table).name);
  const [edited, setTyped] = useState<string>();
  const typed = edited ?? asOneTable(name);
  const [table] = useDebouncedValue(typed, 250);
  const [share, setShare] = useState(0);
  const { answer, error, isPending } = useQuery(
    'sql',
    options && { source: sourceOf(project), options, dialect, table },
    setShare,
  );
  const text = answer?.text ?? '';
  const isReady = Boolean(answer) && !isPending && typed === table;
  const hidden = text.length - MOST_SHOWN;
  return (
    <Modal opened onClose={onClose} size="860px" title="Score a table in SQL">
      {options ? (
        <div className="stack">
          <div className="sql-fields">
            <NativeSelect
              data-autofocus
              label="Model"
              value={id}
              data={models.map((model, at) => ({
                value: model.id,
                label: names.indexOf(names[at]) < at ? `${names[at]} (${model.id})` : names[at],
              }))}
              onChange={(event) => setId(event.target.value)}
            />
            <NativeSelect
              label="Database"
              value={dialect}
              data={Object.entries(DIALECTS).map(([value, { title }]) => ({ value, label: title }))}
              onChange={(event) => setDialect(event.target.value as DialectName)}
            />
            <TextInput
              label="Table"
              description="Put a name with its own dots in quotes."
              inputWrapperOrder={['label', 'input', 'description']}
              value={typed}
              onChange={(event) => setTyped(event.target.value)}
            />
          </div>
          {isPending && <Waiting label="Fitting on all rows" share={share} onCancel={onClose} />}
          {error ? (
            <Fault>{error}</Fault>
          ) : (
            <Textarea
              label="Query"
              description={hidden > 0 && `Copy and Save include ${counted(hidden, 'more character')}.`}
              classNames={{ input: 'sql-text' }}
              readOnly
              rows={14}
              wrap="off"
              aria-busy={isPending}
              value={text.slice(0, MOST_SHOWN)}
            />
          )}
          <Notes notes={answer?.notes ?? []} />
          <div className="cluster sql-buttons">
            <CopyButton value={text}>
              {({ copied, copy }) => (
                <Button variant="default" disabled={!isReady} onClick={copy}>
                  {copied ? 'Copied' : 'Copy'}
                </Button>
              )}
            </CopyButton>
            <Button disabled={!isReady} onClick={() => download(`${name}.sql`, new Blob([text]))}>
              Save
            </Button>
          </div>
        </div>
      ) : (
        <p>There is nothing to score with yet. Add a model or k-means first.</p>
      )}
    </Modal>
  );
}
