import { Button, Textarea, TextInput } from '@mantine/core';
import { Plus } from 'lucide-react';
import { useState } from 'react';
import { keyed, own } from '../../core/records';
import { listed, quotedList } from '../../core/words';
import { useClusterNames } from '../state/cluster-names';
import { useScope, type ControlProps } from './scope';
import { useTyping } from './useTyping';

const MOST_OFFERED = 8;

interface NameProps {
  number: number;
  name: string;
  disabled?: boolean;
  onChange: (name: string) => void;
}

function NameInput({ number, name, disabled, onChange }: NameProps) {
  const { text, type, handlers } = useTyping(name, onChange);
  return (
    <TextInput
      {...handlers}
      aria-label={`Name of cluster ${number}`}
      leftSection={number}
      placeholder={`Cluster ${number}`}
      disabled={disabled}
      value={text}
      onChange={(event) => type(event.currentTarget.value)}
    />
  );
}

/** A field for each cluster. Where there are many, or their number is not yet known, more can be asked for. */
export function ClusterNamesControl({ path, siblings: { id, k }, labelled }: ControlProps<string[]>) {
  const { root, setRoot } = useScope();
  const { given, lost, count: found, isStale } = useClusterNames(id);
  const [asked, setAsked] = useState(0);
  const most = found ?? (typeof k === 'number' ? k : Infinity);
  const named = given.findLastIndex(Boolean) + 1;
  const count = Math.min(most, Math.max(asked, named, most === Infinity ? 2 : MOST_OFFERED));
  /** The names are for the clusters as they are now, whose rows are then recorded afresh. */
  function setNames(names: string[]) {
    const kept = names.slice(0, names.findLastIndex(Boolean) + 1);
    setRoot({ ...root, names: kept.length ? kept : undefined, namedRows: undefined }, path);
  }
  const rename = (cluster: number, name: string) =>
    setNames(Array.from({ length: Math.max(named, cluster + 1) }, (_, c) => (c === cluster ? name : (given[c] ?? ''))));
  return (
    <div role="group" aria-label={labelled.label} className="stack" style={{ gap: 4 }}>
      <span className="field-label">{labelled.label}</span>
      {Array.from({ length: count }, (_, c) => (
        <NameInput
          key={c}
          number={c + 1}
          name={given[c] ?? ''}
          disabled={isStale}
          onChange={(name) => rename(c, name)}
        />
      ))}
      {count < most && (
        <Button
          variant="subtle"
          size="compact-sm"
          justify="start"
          leftSection={<Plus aria-hidden />}
          onClick={() => setAsked(count + 1)}
        >
          Name another
        </Button>
      )}
      {lost.length > 0 && (
        <>
          <p className="soft">Switched off until the same rows are a cluster again: {quotedList(lost)}.</p>
          <Button variant="subtle" size="compact-sm" justify="start" disabled={isStale} onClick={() => setNames(given)}>
            Forget {lost.length === 1 ? 'this name' : 'these names'}
          </Button>
        </>
      )}
    </div>
  );
}

/** A line of numbers for each centre, as typed or as pasted from a spreadsheet. */
export function CentresControl({ value = [], onChange, siblings, labelled }: ControlProps<Record<string, number>[]>) {
  const { columns } = useScope();
  const numbers = columns
    .filter(({ type, name }) => type === 'number' && name !== siblings.truth)
    .map(({ name }) => name);
  const names = (siblings.columns as string[] | undefined) ?? numbers;
  const [draft, setDraft] = useState<string>();
  const text = draft ?? value.map((centre) => names.map((name) => own(centre, name) ?? '?').join(', ')).join('\n');
  const lines = text.split('\n').filter((line) => line.trim());
  const centres = lines.map((line) =>
    line
      .trim()
      .replaceAll('−', '-')
      .split(/\s*[,;]\s+|\s+|[,;]/)
      .map(Number),
  );
  const wrong = centres.findIndex((centre) => centre.length !== names.length || !centre.every(Number.isFinite));
  const [isEditing, setEditing] = useState(false);
  function commit() {
    setEditing(false);
    if (wrong >= 0 || draft === undefined) return;
    onChange(centres.length ? centres.map((centre) => keyed(names, (_, j) => centre[j])) : undefined);
    setDraft(undefined);
  }
  return (
    <Textarea
      {...labelled}
      description={`One to a line: ${listed(names, 12)}`}
      error={
        wrong >= 0 && !isEditing
          ? `Line ${wrong + 1} needs one number for each of the ${names.length} columns.`
          : labelled.error
      }
      rows={Math.min(8, lines.length + 2)}
      value={text}
      onChange={(event) => setDraft(event.currentTarget.value)}
      onFocus={() => setEditing(true)}
      onBlur={commit}
    />
  );
}
