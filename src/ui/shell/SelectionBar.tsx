import { Button, CloseButton, Tooltip } from '@mantine/core';
import { counted } from '../../core/words';
import { addSteps } from '../state/edits';
import { DATA, goTo, usePlace } from '../state/place';
import { clearSelection, useSelection } from '../state/selection';
import { saveCsv } from './exports';

export function SelectionBar() {
  const { selection, isShownAlone } = useSelection();
  const isInGrid = usePlace(({ view }) => view === 'data');
  if (!selection) return null;
  const { rows, condition } = selection;

  function show() {
    useSelection.setState({ isShownAlone: !(isShownAlone && isInGrid) });
    goTo(DATA);
  }
  // A row whose condition is unknown was not selected, so it must stay when the selected are removed.
  const filter = (keep: boolean) =>
    addSteps([
      condition
        ? { kind: 'filter', where: keep ? condition : `!(${condition}) || isMissing(${condition})` }
        : { kind: 'keep-rows', rows: Array.from(rows), keep },
    ]);
  const actions: [string, string, () => void][] = [
    isShownAlone && isInGrid
      ? ['Show all', 'List every row again.', show]
      : ['Show', 'List only these rows in the grid.', show],
    ['Keep', 'Add a step that keeps only these rows.', () => filter(true)],
    ['Remove', 'Add a step that removes these rows.', () => filter(false)],
    ['Export', 'Save these rows as CSV.', () => void saveCsv(rows)],
  ];
  return (
    <section className="selection-bar cluster" aria-label="Selection">
      <output>{counted(rows.length, 'row')} selected</output>
      {actions.map(([label, description, act], at) => (
        <Tooltip key={at} label={description} withinPortal={false} events={{ hover: true, focus: true, touch: false }}>
          <Button variant="default" onClick={act}>
            {label}
          </Button>
        </Tooltip>
      ))}
      <CloseButton aria-label="Clear the selection" onClick={clearSelection} />
    </section>
  );
}
