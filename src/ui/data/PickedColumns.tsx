import { Button, CloseButton } from '@mantine/core';
import { chartOptions } from '../../analyses/explore/chart/options';
import { unwrapped } from '../../core/options';
import { abridged, quotedList } from '../../core/words';
import type { Source } from '../../recipe/recipe';
import { useQuery } from '../engine/useQuery';
import { addAnalysis } from '../state/edits';

const ROLES = ['x', 'y', 'colour', 'size', 'panels'] as const;
const LONGEST_NAME = 32;

interface Props {
  source: Source;
  columns: string[];
  onClear: () => void;
}

/** The columns that are picked in the grid, each with the part that it would play in a chart. */
export function PickedColumns({ source, columns, onClear }: Props) {
  const { answer: roles, isPending } = useQuery('chartRoles', { source, columns });
  const parts = ROLES.flatMap((role) =>
    roles?.[role] === undefined
      ? []
      : `${unwrapped(chartOptions.shape[role]).meta.title}: ${abridged(roles[role], LONGEST_NAME)}`,
  );
  const spare = roles && !isPending ? columns.filter((name) => !Object.values(roles).includes(name)) : [];
  return (
    <section className="selection-bar cluster" aria-label="Picked columns">
      <output>{parts.join(' · ')}</output>
      {columns.length === 1 && <span className="soft">Click under other columns’ names to add them.</span>}
      {spare.length > 0 && <span className="soft">No part is left for {quotedList(spare)}.</span>}
      <Button disabled={!roles || isPending} onClick={() => void addAnalysis('chart', roles!.x, roles)}>
        Chart
      </Button>
      <CloseButton aria-label="Clear the picked columns" onClick={onClear} />
    </section>
  );
}
