import { useElementSize } from '@mantine/hooks';
import { ticks } from 'd3-array';
import { useMemo, type ReactNode } from 'react';
import type { Range } from '../../analyses/watch/stage';
import { rounded } from '../../core/words';
import { digitsFor } from '../../present/explore/wording';
import type { Plane, Scene } from '../../present/watch/scene';
import { usePalette } from '../plot/palette';
import { scaleOf, sheetOf } from './geometry';
import { SceneCanvas } from './SceneCanvas';

interface Props {
  scene: Scene;
  plane: Plane;
  names?: string[];
  duration: number;
  /** Laid over the picture. */
  children?: ReactNode;
}

/** A scene on a square as wide as there is room for. */
export function Field({ plane, children, ...drawn }: Props) {
  const { ref, width } = useElementSize();
  const palette = usePalette();
  const sheet = useMemo(() => sheetOf(plane, width, palette), [plane, width, palette]);
  return (
    <div className="watch-field" ref={ref}>
      {width > 0 && <SceneCanvas sheet={sheet} {...drawn} />}
      {children}
    </div>
  );
}

/** Round values in a range, with their texts. */
export function ticksIn([low, high]: Range, count: number) {
  const values = ticks(low, high, count);
  const isLarge = Math.max(-low, high) >= 1e4 && values.every((value) => value % 1000 === 0);
  const spell = (value: number) => rounded(value, digitsFor(value, (high - low) / count));
  return values.map((value) => ({ value, text: isLarge && value ? `${spell(value / 1000)}k` : spell(value) }));
}

function Ticks({ range, side }: { range: Range; side: 'left' | 'bottom' }) {
  return (
    <div className="watch-ticks" data-side={side} aria-hidden>
      {ticksIn(range, 5).map(({ value, text }) => (
        <span key={value} style={{ [side]: `${scaleOf(range, [0, 100])(value)}%` }}>
          {text}
        </span>
      ))}
    </div>
  );
}

export function Axes({ plane: { titles, ranges }, children }: { plane: Plane; children: ReactNode }) {
  return (
    <div className="watch-axes">
      <div className="watch-up clipped">{titles[1]}</div>
      <Ticks range={ranges[1]} side="bottom" />
      {children}
      <Ticks range={ranges[0]} side="left" />
      <div className="watch-across clipped">{titles[0]}</div>
    </div>
  );
}
