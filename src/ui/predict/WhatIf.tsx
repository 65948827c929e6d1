import { NativeSelect, TextInput } from '@mantine/core';
import { useState } from 'react';
import type { AnswerOf, InputOf } from '../../engine/queries';
import { Fault } from '../common/Fault';
import { Notes } from '../common/Notes';
import { useQuery } from '../engine/useQuery';
import { Answer } from './Answer';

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
      <p className="soft">This row starts as a typical one. Change any value, and the prediction follows.</p>
      <div className="what-if-answer">
        {error ? (
          <Fault>{error}</Fault>
        ) : (
          <output aria-label="Prediction" aria-busy={isPending}>
            <Answer outputs={answer?.outputs ?? [{ name: 'prediction', cell: '…' }]} />
          </output>
        )}
      </div>
      <div className="what-if-fields">
        {inputs.map(({ name, type, levels }, at) => {
          const common = {
            label: name,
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
      <Notes notes={answer?.notes ?? []} />
    </div>
  );
}
