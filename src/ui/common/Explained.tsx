import { Tooltip } from '@mantine/core';
import type { ReactNode } from 'react';
import './common.css';

/** A term that explains itself on hover, focus or touch. */
export function Explained({ by, children }: { by?: string; children: ReactNode }) {
  if (!by) return children;
  return (
    <Tooltip label={by}>
      <button type="button" className="explained plain-button">
        {children}
      </button>
    </Tooltip>
  );
}
