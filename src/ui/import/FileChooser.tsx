import { useState, type ReactNode } from 'react';
import { receive } from './intake';

/** The page's file input, behind whatever button the caller draws. */
export function FileChooser({ children }: { children: (choose: () => void) => ReactNode }) {
  const [input, setInput] = useState<HTMLInputElement | null>(null);
  return (
    <>
      {children(() => input?.click())}
      <input
        ref={setInput}
        type="file"
        multiple
        hidden
        aria-label="Data file, or a recipe with its data file"
        onChange={({ currentTarget }) => {
          void receive(currentTarget.files ?? []);
          // Otherwise choosing the same file again would not count as a change.
          currentTarget.value = '';
        }}
      />
    </>
  );
}
