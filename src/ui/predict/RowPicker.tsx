import { NumberInput } from '@mantine/core';
import { useState } from 'react';
import { useSelection } from '../state/selection';

/** A row's number: the one typed, until another is selected in the grid or a plot. Of several it is the first. */
export function usePickedRow() {
  const selection = useSelection((state) => state.selection);
  const [typed, setTyped] = useState<{ row?: number; despite?: number }>();
  const row = typed && typed.despite === selection?.id ? typed.row : selection?.rows[0];
  return [row, (chosen?: number) => setTyped({ row: chosen, despite: selection?.id })] as const;
}

interface Props {
  label: string;
  row?: number;
  placeholder: string;
  onChange: (row?: number) => void;
}

export const RowPicker = ({ label, row, placeholder, onChange }: Props) => (
  <NumberInput
    className="row-picker"
    {...{ label, placeholder }}
    value={row ?? ''}
    min={1}
    max={1e9}
    clampBehavior="strict"
    allowDecimal={false}
    allowNegative={false}
    onChange={(value) => onChange(Number(value) || undefined)}
  />
);
