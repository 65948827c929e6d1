import { Button, CloseButton, Tooltip } from '@mantine/core';
import { analysisFor, canPredict, nameOf, type AnalysisOptions } from '../../analyses/registry';
import { counted, quoted, whole } from '../../core/words';
import { tableNameOf } from '../../recipe/tables';
import { renumbersRows, switchedOn } from '../../steps/registry';
import { withLeaveGuard } from '../keep/autosave';
import { showWhatIf } from '../predict/state';
import { addSteps } from '../state/edits';
import { addPick } from '../state/picks';
import { goTo, gridOf, usePlace, type Place } from '../state/place';
import { currentProject } from '../state/project';
import { clearSelection, useSelection } from '../state/selection';
import { attempt } from '../state/status';
import { currentSource, currentTable, tableTitle } from '../state/table';
import { saveTable } from './exports';

/** The model on screen, or else the last one of this table that numbers its rows as the table does. */
function modelAtHand(place: Place) {
  const models = currentProject().recipe.analyses.filter(
    (options) =>
      analysisFor(options).group === 'Model' && canPredict(options) && tableNameOf(options) === currentTable(),
  );
  const keepsRows = ({ steps = [] }: AnalysisOptions) => !switchedOn(steps).some(renumbersRows);
  return models.find(({ id }) => place.view === 'analysis' && place.id === id) ?? models.findLast(keepsRows);
}

export function SelectionBar() {
  const { selection, isShownAlone } = useSelection();
  const place = usePlace();
  const { view } = place;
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
  const model = rows.length === 1 && modelAtHand(place);
  if (model) {
    const explain = () => {
      goTo({ view: 'analysis', id: model.id });
      showWhatIf(model.id, rows[0]);
    };
    actions.push(['Reasons', `See what ${quoted(nameOf(model))} predicts for this row, and why.`, explain]);
  }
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
