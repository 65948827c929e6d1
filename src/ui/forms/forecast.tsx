import { Button, Input, NativeSelect, NumberInput } from '@mantine/core';
import { useState } from 'react';
import { forecastOptions, type ForecastOptions } from '../../analyses/forecast/options';
import { own } from '../../core/records';
import { counted, rounded } from '../../core/words';
import { useQuery } from '../engine/useQuery';
import './forecast.css';
import { useScope, type ControlProps } from './scope';
import { useTyping } from './useTyping';

type Planned = NonNullable<ForecastOptions['future']>;
type Typed = number | string | undefined;

interface CellProps {
  label: string;
  value: Typed;
  /** What holds while the cell is empty. */
  placeholder?: string;
  onChange: (value: Typed) => void;
}

function NumberCell({ label, value, placeholder, onChange, isCount }: CellProps & { isCount?: boolean }) {
  const { text, type, handlers } = useTyping(value ?? '', (typed) =>
    onChange(typed === '' || !Number.isFinite(Number(typed)) ? undefined : Number(typed)),
  );
  return (
    <NumberInput
      {...handlers}
      aria-label={label}
      placeholder={placeholder}
      value={text}
      onChange={type}
      allowDecimal={!isCount}
      allowNegative={!isCount}
      hideControls
    />
  );
}

const LevelCell = ({ label, value, placeholder = '', onChange, levels }: CellProps & { levels: readonly string[] }) => (
  <NativeSelect
    aria-label={label}
    data={[
      { value: '', label: placeholder && `(${placeholder})` },
      ...levels.map((level, at) => ({ value: String(at), label: level })),
    ]}
    value={value !== undefined && levels.includes(String(value)) ? String(levels.indexOf(String(value))) : ''}
    onChange={({ currentTarget }) => onChange(currentTarget.value ? levels[Number(currentTarget.value)] : undefined)}
  />
);

const ORDER_PARTS = ['autoregressive terms', 'differences', 'moving-average terms'];

/** Three counts. With all empty, they are searched for. */
export function OrderControl({ value, onChange, labelled: { label, placeholder, error } }: ControlProps<number[]>) {
  function change(at: number, count: Typed) {
    const order = (value ?? [0, 0, 0]).with(at, Number(count ?? 0));
    onChange(count === undefined && order.every((each) => each === 0) ? undefined : order);
  }
  return (
    <Input.Wrapper label={label} labelElement="div" error={error}>
      <div className="arima-order">
        {ORDER_PARTS.map((part, at) => (
          <NumberCell
            key={part}
            label={`${label}: ${part}`}
            value={value?.[at]}
            placeholder={placeholder}
            onChange={(count) => change(at, count)}
            isCount
          />
        ))}
      </div>
      {value && (
        <Button variant="subtle" size="compact-sm" onClick={() => onChange(undefined)}>
          Clear
        </Button>
      )}
    </Input.Wrapper>
  );
}

function withTyped(planned: Planned, at: string | number, name: string, value: Typed): Planned | undefined {
  const isHere = (period: Planned[number]) => String(period.at) === String(at);
  const others = Object.entries(planned.find(isHere)?.values ?? {}).filter(([key]) => key !== name);
  const values = Object.fromEntries(value === undefined ? others : [...others, [name, value]]);
  const all = [...planned.filter((period) => !isHere(period)), ...(Object.keys(values).length ? [{ at, values }] : [])];
  return all.length ? all : undefined;
}

const FIRST_PERIODS = 31;

/** A row for each period ahead, and a column for each input. */
export function FutureInputsControl({
  value: planned = [],
  onChange,
  labelled: { label, error },
}: ControlProps<Planned>) {
  const { source, root } = useScope();
  const [shown, setShown] = useState(FIRST_PERIODS);
  // Typed values change no period, so they ask for nothing anew.
  const options = forecastOptions.strip().safeParse({ ...root, future: undefined }).data;
  const { answer } = useQuery('futurePeriods', options?.inputs.length ? { source, options } : undefined);
  if (!answer) return null;
  const { inputs, periods } = answer;
  const typed = new Map(planned.map(({ at, values }) => [String(at), values]));
  return (
    <Input.Wrapper label={label} labelElement="div" error={error}>
      <div className="future-inputs">
        <table aria-label={label}>
          <thead>
            <tr>
              <td />
              {inputs.map(({ name }) => (
                <th key={name} scope="col" title={name}>
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {periods.slice(0, shown).map(({ at, label: period, held }) => (
              <tr key={at}>
                <th scope="row">{period}</th>
                {inputs.map(({ name, levels }, place) => {
                  const known = held[place];
                  const cell = {
                    label: `${name} in ${period}`,
                    value: own(typed.get(String(at)), name),
                    placeholder: typeof known === 'number' ? rounded(known) : known,
                    onChange: (value: Typed) => onChange(withTyped(planned, at, name, value)),
                  };
                  return (
                    <td key={name}>{levels ? <LevelCell {...cell} levels={levels} /> : <NumberCell {...cell} />}</td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {periods.length > shown && (
        <Button variant="subtle" size="compact-sm" onClick={() => setShown(periods.length)}>
          Show {counted(periods.length - shown, 'more period')}
        </Button>
      )}
    </Input.Wrapper>
  );
}
