import { useMemo } from 'react';
import type { Figure } from '../../present/figure';
import { useSubject } from '../blocks/subject';
import { useQuery } from '../engine/useQuery';
import { isSelected, useSelection } from '../state/selection';
import type { Highlight } from './mark';
import { countedConditions, isSelectable } from './picks';

/** The linked selection as this figure must draw it. */
export function useHighlight(figure: Figure): Highlight | undefined {
  const { source } = useSubject();
  const selection = useSelection((state) => (isSelectable(figure) ? state.selection : undefined));
  const conditions = useMemo(() => countedConditions(figure), [figure]);
  const { answer: counts } = useQuery(
    'countMeeting',
    selection && conditions.length ? { source, rows: selection.rows, conditions } : undefined,
  );
  return useMemo(() => {
    if (!selection || (conditions.length && !counts)) return undefined;
    const byCondition = new Map(conditions.map((condition, at) => [condition, counts![at]]));
    return { hasRow: (row) => isSelected(selection, row), countFor: (condition) => byCondition.get(condition) ?? 0 };
  }, [selection, conditions, counts]);
}
