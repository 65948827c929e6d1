import { useState, type ReactNode } from 'react';
import { receive } from './intake';

interface Props {
  children: (choose: () => void) => ReactNode;
  label?: string;
  onChoose?: (files: File[]) => Promise<unknown>;
}

/** A file input, behind whatever button the caller draws. */
export function FileChooser({
  children,
  label = 'Data files, or a recipe with its data files',
  onChoose = receive,
}: Props) {
  const [input, setInput] = useState<HTMLInputElement | null>(null);
  return (
    <>
      {children(() => input?.click())}
      <input
        ref={setInput}
        type="file"
        multiple
        hidden
        aria-label={label}
        onChange={({ currentTarget }) => {
          if (currentTarget.files?.length) void onChoose([...currentTarget.files]);
          // Otherwise choosing the same file again would not count as a change.
          currentTarget.value = '';
        }}
      />
    </>
  );
}
