import { Checkbox, NativeSelect } from '@mantine/core';
import type { ReasonsWanted } from '../../engine/main-reasons';

const COUNTS = [1, 2, 3, 4, 5, 10].map(String);

interface Props {
  wanted?: ReasonsWanted;
  hasClasses: boolean;
  onChange: (wanted?: ReasonsWanted) => void;
}

/** How many reasons each row of a predicted file gets. */
export const ReasonsChoice = ({ wanted, hasClasses, onChange }: Props) => (
  <div className="cluster reasons-choice">
    <NativeSelect
      label="Reasons for each row"
      value={String(wanted?.count ?? 0)}
      data={[{ value: '0', label: 'None' }, ...COUNTS]}
      onChange={({ currentTarget: { value } }) =>
        onChange(Number(value) ? { ...wanted, count: Number(value) } : undefined)
      }
    />
    {wanted && hasClasses && (
      <Checkbox
        label="Only those that speak for the predicted class"
        checked={wanted.areSupporting ?? false}
        onChange={(event) => onChange({ ...wanted, areSupporting: event.currentTarget.checked })}
      />
    )}
  </div>
);
