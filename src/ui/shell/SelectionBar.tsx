import { Button, CloseButton, Tooltip } from '@mantine/core';
import { counted, quoted, whole } from '../../core/words';
import { withLeaveGuard } from '../keep/autosave';
import { addSteps } from '../state/edits';
import { addPick } from '../state/picks';
import { goTo, gridOf, usePlace } from '../state/place';
import { currentProject } from '../state/project';
import { clearSelection, useSelection } from '../state/selection';
import { attempt } from '../state/status';
import { currentSource, currentTable, tableTitle } from '../state/table';
import { saveTable } from './exports';

export function SelectionBar() {
  const { selection, isShownAlone } = useSelection();
  const view = usePlace((place) => place.view);
  const isInGrid = view === 'data';
  if (!selection) return null;
  const { rows, condition, says, isLocal, linkedTo } = selection;

  function show() {
    useSelection.setState({ isShownAlone: !(isShownAlone && isInGrid) });
    goTo(gridOf(currentTable()));
  }
  function filter(keep: boolean) {
    if (condition) return addSteps([{ kind: 'filter', where: condition, remove: keep ? undefined : true }]);
    const step = { kind: 'keep-rows' as const, rows: Array.from(rows), keep };
    clearSelection();
    void withLeaveGuard(attempt('Adding the step', (asking) => addPick(currentSource(), step, asking)));
  }
  const actions: [string, string, () => void][] = [
    isShownAlone && isInGrid
      ? ['Show all', 'List every row again.', show]
      : ['Show', 'List only these rows in the grid.', show],
    ['Keep', 'Add a step that keeps only these rows.', () => filter(true)],
    ['Remove', 'Add a step that removes these rows.', () => filter(false)],
    ['Export', 'Save these rows as CSV.', () => void saveTable('csv', rows)],
  ];
  return (
    <section className="selection-bar cluster" aria-label="Selection">
      <output>{counted(rows.length, 'row')} selected</output>
      {says && <p className="selection-says wrapped">{says}</p>}
      {isLocal && <span className="soft">Only this {view === 'step' ? 'step' : 'analysis'} has these rows.</span>}
      {linkedTo && (
        <span className="soft">
          through {whole(linkedTo.count)} in {quoted(tableTitle(currentProject(), linkedTo.table))}
        </span>
      )}
      {!isLocal &&
        actions.map(([label, description, act], at) => (
          <Tooltip
            key={at}
            label={description}
            withinPortal={false}
            events={{ hover: true, focus: true, touch: false }}
          >
            <Button variant="default" onClick={act}>
              {label}
            </Button>
          </Tooltip>
        ))}
      <CloseButton aria-label="Clear the selection" onClick={clearSelection} />
    </section>
  );
}
