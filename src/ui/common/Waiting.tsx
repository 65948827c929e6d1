import { Button, Progress } from '@mantine/core';
import { useTimeout } from '@mantine/hooks';
import { useState } from 'react';
import './common.css';

const GRACE_MS = 500;

/** Progress and Cancel, which appear only once the work has taken half a second. */
export function Waiting({ label, share, onCancel }: { label: string; share: number; onCancel: () => void }) {
  const [isShown, setShown] = useState(false);
  useTimeout(() => setShown(true), GRACE_MS, { autoInvoke: true });
  if (!isShown) return null;
  return (
    <div className="waiting">
      <output>{label}</output>
      <Progress value={Math.max(1, Math.round(100 * share))} size="sm" aria-label={label} transitionDuration={0} />
      <Button variant="default" onClick={onCancel}>
        Cancel
      </Button>
    </div>
  );
}
