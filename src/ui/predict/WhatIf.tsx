import { Button, TextInput } from '@mantine/core';
import { memo, useCallback, useState } from 'react';
import { counted, whole } from '../../core/words';
import type { AnswerOf, InputOf } from '../../engine/queries';
import { Fault } from '../common/Fault';
import { Notes } from '../common/Notes';
import { WrappingSelect } from '../common/WrappingSelect';
import { useQuery } from '../engine/useQuery';
import { SEARCH_FROM } from '../forms/Checklist';
import { useSelection } from '../state/selection';
import { Answer } from './Answer';
import { RowPicker } from './RowPicker';
import { TypedReasons } from './TypedReasons';

type Input = AnswerOf<'predictorInputs'>['inputs'][number];

/** Hundreds of fields at once would hold the page up. */
const BATCH = 60;

interface FieldProps {
  input: Input;
  at: number;
  value: string;
  /** The value in the row that it started from. */
  start: string;
  onChange: (at: number, value: string) => void;
}

const InputField = memo(function InputField({ input: { name, type, levels }, at, value, start, onChange }: FieldProps) {
  const common = {
    label: name,
    value,
    className: value === start ? undefined : 'changed',
    onChange: (event: { currentTarget: { value: string } }) => onChange(at, event.currentTarget.value),
  };
  return levels ? (
    <WrappingSelect
      {...common}
      data={[...new Set([...levels, start, ''])].map((level) => ({ value: level, label: level || '(missing)' }))}
    />
  ) : (
    <TextInput {...common} placeholder="missing" inputMode={type === 'number' ? 'decimal' : undefined} />
  );
});

interface Props {
  request: InputOf<'predictorInputs'>;
  inputs: Input[];
  /** The row to start from. Without it, that is the one selected, if just one is. */
  firstRow?: number;
  hasReasons: boolean;
}

function loneSelectedRow() {
  const rows = useSelection.getState().selection?.rows;
  return rows?.length === 1 ? rows[0] : undefined;
}

/** One typed row, which starts as a typical one or as one of the table's, and its prediction. */
export function WhatIf({ request, inputs, firstRow, hasReasons }: Props) {
  const [row, setRow] = useState(firstRow ?? loneSelectedRow);
  const loaded = useQuery('rowAsTyped', row === undefined ? undefined : { ...request, row });
  const start = loaded.answer ?? inputs.map((input) => input.typical);
  const [edits, setEdits] = useState<Record<number, string>>({});
  const typed = start.map((value, at) => edits[at] ?? value);
  const change = useCallback((at: number, value: string) => setEdits((old) => ({ ...old, [at]: value })), []);
  function load(chosen?: number) {
    setRow(chosen);
    setEdits({});
  }
  const [search, setSearch] = useState('');
  const [shown, setShown] = useState(BATCH);
  const { answer, ...asked } = useQuery('whatIf', { ...request, typed });
  const [error, isPending] = [loaded.error ?? asked.error, loaded.isPending || asked.isPending];
  const origin = loaded.answer && `row ${whole(loaded.answered!.row)}`;
  const changes = typed.filter((value, at) => value !== start[at]).length;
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
              ? `${counted(changes, 'value differs', 'values differ')} from ${origin ?? 'the typical row'}.`
              : `This is ${origin ?? 'a typical row'}. Change any value, and the prediction follows.`}
          </p>
          <RowPicker label="Start from row" row={row} placeholder="Typical" onChange={load} />
          <Button variant="default" onClick={() => setEdits({})}>
            Reset
          </Button>
        </div>
      </div>
      <div className="what-if-fields">
        {found.slice(0, shown).map(([at, input]) => (
          <InputField key={input.name} input={input} at={at} value={typed[at]} start={start[at]} onChange={change} />
        ))}
      </div>
      {found.length > shown && (
        <Button variant="subtle" onClick={() => setShown(shown + BATCH)}>
          Show {whole(Math.min(BATCH, found.length - shown))} more of {whole(found.length)} inputs
        </Button>
      )}
      {search && found.length === 0 && <p className="soft">No input’s name holds that.</p>}
      {hasReasons && <TypedReasons request={error ? undefined : { ...request, typed }} />}
      <Notes notes={answer?.notes ?? []} />
    </div>
  );
}
