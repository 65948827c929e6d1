import { Button, Modal, NativeSelect } from '@mantine/core';
import { useState } from 'react';
import { own } from '../../core/options';
import { quoted } from '../../core/words';
import type { ColumnType } from '../../table/column';
import { Fault } from '../common/Fault';
import { Notes } from '../common/Notes';
import { useQuery } from '../engine/useQuery';
import { sourceOf, type Project } from '../state/project';
import './import.css';
import { openProject } from './open';

const TYPES = { number: 'Number', category: 'Category', date: 'Date' };

export function ImportPanel({ candidate, onClose }: { candidate: Project; onClose: () => void }) {
  const [data, setData] = useState(candidate.recipe.data);
  const project = { ...candidate, recipe: { ...candidate.recipe, data } };
  const { answer: preview, error } = useQuery('preview', { data: sourceOf(project).data });
  const setType = (name: string, type: ColumnType) => setData({ ...data, types: { ...data.types, [name]: type } });
  return (
    <Modal opened onClose={onClose} title={`How to read ${quoted(candidate.file.name)}`} size="1040px">
      <div className="stack">
        {error && <Fault>{error}</Fault>}
        <Notes notes={preview?.notes ?? []} />
        {preview?.columns.map(({ name, type }) => (
          <NativeSelect
            key={name}
            label={name}
            value={own(data.types, name) ?? type}
            data={Object.entries(TYPES).map(([value, label]) => ({ value, label }))}
            onChange={(event) => setType(name, event.currentTarget.value as ColumnType)}
          />
        ))}
        <div className="cluster import-buttons">
          <Button onClick={() => void openProject(async () => project, { isConfirmed: true })}>Apply</Button>
        </div>
      </div>
    </Modal>
  );
}
