import { Tooltip } from '@mantine/core';
import type { ReactNode } from 'react';
import './common.css';

interface Props {
  by?: string;
  /** For a sign that says nothing when read aloud. */
  label?: string;
  children: ReactNode;
}

/** A term that explains itself on hover, focus or touch. */
export function Explained({ by, label, children }: Props) {
  if (!by) return children;
  return (
    <Tooltip label={by}>
      <button type="button" className="explained plain-button" aria-label={label}>
        {children}
      </button>
    </Tooltip>
  );
}
