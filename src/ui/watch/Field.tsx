import { useElementSize } from '@mantine/hooks';
import { useMemo, type ReactNode } from 'react';
import type { Plane, Scene } from '../../present/watch/scene';
import { usePalette } from '../plot/palette';
import './field.css';
import { pixelPlaneOf } from './geometry';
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
  const sheet = useMemo(() => pixelPlaneOf(plane, width, palette), [plane, width, palette]);
  return (
    <div className="watch-field" ref={ref}>
      {width > 0 && <SceneCanvas sheet={sheet} {...drawn} />}
      {children}
    </div>
  );
}
