import { Button, TextInput } from '@mantine/core';
import { memo, useCallback, useState } from 'react';
import { counted, whole } from '../../core/words';
import type { AnswerOf, InputOf } from '../../engine/queries';
import { Fault } from '../common/Fault';
import { Notes } from '../common/Notes';
import { WrappingSelect } from '../common/WrappingSelect';
import { useQuery } from '../engine/useQuery';
import { SEARCH_FROM } from '../forms/Checklist';
import { Answer } from './Answer';

type Input = AnswerOf<'predictorInputs'>['inputs'][number];

/** Hundreds of fields at once would hold the page up. */
const BATCH = 60;

interface FieldProps {
  input: Input;
  at: number;
  value: string;
  onChange: (at: number, value: string) => void;
}

const InputField = memo(function InputField({
  input: { name, type, levels, typical },
  at,
  value,
  onChange,
}: FieldProps) {
  const common = {
    label: name,
    value,
    className: value === typical ? undefined : 'changed',
    onChange: (event: { currentTarget: { value: string } }) => onChange(at, event.currentTarget.value),
  };
  return levels ? (
    <WrappingSelect
      {...common}
      data={[...levels.map((level) => ({ value: level, label: level })), { value: '', label: '(missing)' }]}
    />
  ) : (
    <TextInput {...common} placeholder="missing" inputMode={type === 'number' ? 'decimal' : undefined} />
  );
});

/** One typed row, which starts as a typical one, and its prediction. */
export function WhatIf({ request, inputs }: { request: InputOf<'predictorInputs'>; inputs: Input[] }) {
  const typical = inputs.map((input) => input.typical);
  const [typed, setTyped] = useState(typical);
  const change = useCallback((at: number, value: string) => setTyped((old) => old.with(at, value)), []);
  const [search, setSearch] = useState('');
  const [shown, setShown] = useState(BATCH);
  const { answer, error, isPending } = useQuery('whatIf', { ...request, typed });
  const changes = typed.filter((value, at) => value !== typical[at]).length;
  const found = [...inputs.entries()].filter(([, { name }]) => name.toLowerCase().includes(search.toLowerCase()));
  return (
    <div className="stack">
      <div className="what-if-answer">
        {error ? (
          <Fault>{error}</Fault>
        ) : (
          <output aria-label="Prediction" aria-busy={isPending}>
            <Answer outputs={answer?.outputs ?? [{ name: 'prediction', cell: '…' }]} />
            {answer?.reason && <p className="soft wrapped">{answer.reason}.</p>}
          </output>
        )}
        <div className="cluster">
          {inputs.length >= SEARCH_FROM && (
            <TextInput
              type="search"
              placeholder={`Search ${counted(inputs.length, 'input')}`}
              aria-label="Search the inputs"
              value={search}
              onChange={(event) => setSearch(event.currentTarget.value)}
            />
          )}
          <p className="soft">
            {changes
              ? `${counted(changes, 'value differs', 'values differ')} from the typical row.`
              : 'This is a typical row. Change any value, and the prediction follows.'}
          </p>
          <Button variant="default" onClick={() => setTyped(typical)}>
            Reset
          </Button>
        </div>
      </div>
      <div className="what-if-fields">
        {found.slice(0, shown).map(([at, input]) => (
          <InputField key={input.name} input={input} at={at} value={typed[at]} onChange={change} />
        ))}
      </div>
      {found.length > shown && (
        <Button variant="subtle" onClick={() => setShown(shown + BATCH)}>
          Show {whole(Math.min(BATCH, found.length - shown))} more of {whole(found.length)} inputs
        </Button>
      )}
      {search && found.length === 0 && <p className="soft">No input’s name holds that.</p>}
      <Notes notes={answer?.notes ?? []} />
    </div>
  );
}
