import { Button } from '@mantine/core';
import { Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import './previews.css';

/** Something that a preview found, beside the button that settles it. Without a `label` it is only a remark. */
export function Remedy({ label, onClick, children }: { label?: string; onClick: () => void; children: ReactNode }) {
  return (
    <div className="remedy" data-open={label ? '' : undefined}>
      {label ? <TriangleAlert aria-hidden /> : <Info aria-hidden />}
      <p>{children}</p>
      {label && (
        <Button variant="default" size="compact-sm" onClick={onClick}>
          {label}
        </Button>
      )}
    </div>
  );
}
