import { NativeSelect, type NativeSelectProps } from '@mantine/core';
import './wrapping-select.css';

type Props = Omit<NativeSelectProps, 'data' | 'value'> & {
  data: { value: string; label: string; disabled?: boolean }[];
  value: string;
};

/** A native select that grows to show a long choice whole, as long names often differ only at their ends. */
export function WrappingSelect(props: Props) {
  const chosen = props.data.find(({ value }) => value === props.value)?.label;
  return (
    <NativeSelect
      {...props}
      inputContainer={(select) => (
        <div className="wrapping-select" data-chosen={chosen}>
          {select}
        </div>
      )}
    />
  );
}
