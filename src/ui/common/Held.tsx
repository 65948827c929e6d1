import { Button } from '@mantine/core';
import { roughDuration } from '../../core/words';
import './common.css';

const LONG_SECONDS = 600;

const estimateWords = (seconds: number) =>
  `This will take ${roughDuration(seconds)}.${seconds > LONG_SECONDS ? ' Fewer rows or lighter options would shorten it.' : ''}`;

/** Work that waits for Run: because it would take `seconds`, or else because it was cancelled. */
export function Held({ seconds, onRun }: { seconds?: number; onRun: () => void }) {
  return (
    <div className="held">
      <output>{seconds === undefined ? 'Cancelled.' : estimateWords(seconds)}</output>
      <Button onClick={onRun}>Run</Button>
    </div>
  );
}
