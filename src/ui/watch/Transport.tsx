import { Button } from '@mantine/core';
import { ChevronLeft, ChevronRight, Pause, Play, RotateCcw, SkipBack, SkipForward } from 'lucide-react';
import { IconButton } from '../common/IconButton';
import type { Playback } from './usePlayback';

const SPEEDS = [1, 2, 4, 0.5];

export function Transport({ at, last, isPlaying, seek, toggle, speed, setSpeed }: Playback) {
  const [Icon, label] = isPlaying ? [Pause, 'Pause'] : at === last && last > 0 ? [RotateCcw, 'Replay'] : [Play, 'Play'];
  // Never `disabled`, which would drop the keyboard's focus at either end.
  const going = (scene: number, isThere: boolean) => ({ 'aria-disabled': isThere, onClick: () => seek(scene) });
  return (
    <div role="group" aria-label="Player" className="watch-transport">
      <Button className="watch-play" leftSection={<Icon aria-hidden />} disabled={last === 0} onClick={toggle}>
        {label}
      </Button>
      <IconButton label="Rewind (Home)" icon={SkipBack} {...going(0, at === 0)} />
      <IconButton label="Step back (←)" icon={ChevronLeft} {...going(at - 1, at === 0)} />
      <IconButton label="Step forward (→)" icon={ChevronRight} {...going(at + 1, at === last)} />
      <IconButton label="Skip to the end (End)" icon={SkipForward} {...going(last, at === last)} />
      <input
        type="range"
        aria-label="Step"
        min={0}
        max={last}
        value={at}
        onChange={(event) => seek(event.currentTarget.valueAsNumber)}
      />
      <span className="watch-count soft" aria-hidden>
        {at} / {last}
      </span>
      <button
        type="button"
        className="watch-speed plain-button"
        aria-label={`Speed: ${speed}×`}
        title="Speed"
        onClick={() => setSpeed(SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length])}
      >
        {speed}×
      </button>
    </div>
  );
}
