import { NativeSelect, TextInput } from '@mantine/core';
import { useState } from 'react';
import { percent, rounded } from '../../core/words';
import type { AnswerOf, InputOf } from '../../engine/queries';
import type { Cell } from '../../table/column';
import { Fault } from '../common/Fault';
import { Notes } from '../common/Notes';
import { useQuery } from '../engine/useQuery';

const TITLES = new Map([
  ['prediction', 'Prediction'],
  ['lower', '95% of rows like it: from'],
  ['upper', 'to'],
]);

function spelt(name: string, cell: Cell): string {
  if (typeof cell !== 'number') return cell ?? 'none';
  return name.endsWith(']') ? percent(cell) : rounded(cell);
}

interface Props {
  request: InputOf<'predictorInputs'>;
  inputs: AnswerOf<'predictorInputs'>['inputs'];
}

/** One typed row, which starts as a typical one, and its prediction. */
export function WhatIf({ request, inputs }: Props) {
  const [typed, setTyped] = useState(inputs.map(({ typical }) => typical));
  const { answer, error, isPending } = useQuery('whatIf', { ...request, typed });
  return (
    <div className="stack">
      <output
        aria-label="Prediction"
        aria-busy={isPending}
        className={error ? 'what-if-answer outdated' : 'what-if-answer'}
      >
        <dl className="stats">
          {(answer?.outputs ?? [{ name: 'prediction', cell: '…' }]).map(({ name, cell }) => (
            <div key={name}>
              <dt>{TITLES.get(name) ?? name}</dt>
              <dd>{spelt(name, cell)}</dd>
            </div>
          ))}
        </dl>
      </output>
      <div className="what-if-fields">
        {inputs.map(({ name, type, levels }, at) => {
          const common = {
            label: name,
            title: name,
            value: typed[at],
            onChange: (event: { currentTarget: { value: string } }) =>
              setTyped(typed.with(at, event.currentTarget.value)),
          };
          return levels ? (
            <NativeSelect
              key={name}
              {...common}
              data={[...levels.map((level) => ({ value: level, label: level })), { value: '', label: '(missing)' }]}
            />
          ) : (
            <TextInput
              key={name}
              {...common}
              placeholder="missing"
              inputMode={type === 'number' ? 'decimal' : undefined}
            />
          );
        })}
      </div>
      {error && <Fault>{error}</Fault>}
      <Notes notes={answer?.notes ?? []} />
    </div>
  );
}
