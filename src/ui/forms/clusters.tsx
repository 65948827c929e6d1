import { Button, Textarea, TextInput } from '@mantine/core';
import { Plus } from 'lucide-react';
import { useState } from 'react';
import { keyed, own } from '../../core/records';
import { listed } from '../../core/words';
import { useScope, type ControlProps } from './scope';
import { useTyping } from './useTyping';

const MOST_OFFERED = 8;

function NameInput({ number, name, onChange }: { number: number; name: string; onChange(name: string): void }) {
  const { text, type, handlers } = useTyping(name, onChange);
  return (
    <TextInput
      {...handlers}
      aria-label={`Name of cluster ${number}`}
      leftSection={number}
      placeholder={`Cluster ${number}`}
      value={text}
      onChange={(event) => type(event.currentTarget.value)}
    />
  );
}

/** A field for each cluster. Where the options do not say how many there are, more can be asked for. */
export function ClusterNamesControl({ value = [], onChange, siblings: { k }, labelled }: ControlProps<string[]>) {
  const [asked, setAsked] = useState(0);
  const most = typeof k === 'number' ? k : Infinity;
  const count = Math.min(most, Math.max(asked, value.length, most === Infinity ? 2 : MOST_OFFERED));
  function rename(cluster: number, name: string) {
    const names = Array.from({ length: Math.max(value.length, cluster + 1) }, (_, c) =>
      c === cluster ? name : (value[c] ?? ''),
    );
    onChange(names.some(Boolean) ? names : undefined);
  }
  return (
    <div role="group" aria-label={labelled.label} className="stack" style={{ gap: 4 }}>
      <span className="field-label">{labelled.label}</span>
      {Array.from({ length: count }, (_, c) => (
        <NameInput key={c} number={c + 1} name={value[c] ?? ''} onChange={(name) => rename(c, name)} />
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
