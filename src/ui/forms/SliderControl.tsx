import { useId } from 'react';
import type * as z from 'zod';
import { startDrag } from '../state/project';
import { NumberControl } from './plain';
import type { ControlProps } from './scope';

/** A bounded number, to drag in a hundred steps or to type exactly. */
export function SliderControl(props: ControlProps<number>) {
  const { field, value, onChange, labelled } = props;
  const id = useId();
  const [min, max] = [(field.core as z.ZodNumber).minValue!, (field.core as z.ZodNumber).maxValue!];
  const exact = { 'aria-label': `${labelled.label}, exactly`, label: '', error: labelled.error };
  return (
    <div className="slider">
      <label htmlFor={id} className="field-label">
        {labelled.label}
      </label>
      <input
        id={id}
        type="range"
        min={min}
        max={max}
        step={(max - min) / 100}
        value={value ?? min}
        onPointerDown={startDrag}
        onChange={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
      <NumberControl {...props} labelled={exact} />
    </div>
  );
}
