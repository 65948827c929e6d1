import { useMemo } from 'react';
import type { Scene } from '../../present/watch/scene';
import { isSelected, useSelection } from '../state/selection';

/** The scene with the points of unselected rows faint, while any rows are selected. */
export function useHighlighted(scene: Scene, rows?: Int32Array): Scene {
  const selection = useSelection((state) => rows && state.selection);
  return useMemo(() => {
    if (!selection) return scene;
    const strengths = Array.from(rows!, (row) => Number(isSelected(selection, row)));
    const highlighted = ({ dots, ringed, inset, ...rest }: Scene): Scene => ({
      ...rest,
      dots: { ...dots, strengths },
      ringed: ringed && Array.from(ringed).filter((point) => strengths[point]),
      inset: inset && { ...inset, scene: highlighted(inset.scene) },
    });
    return highlighted(scene);
  }, [scene, rows, selection]);
}
