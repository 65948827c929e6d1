import { Button, CloseButton } from '@mantine/core';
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
  return (
    <section className="selection-bar cluster" aria-label="Selection">
      <output>{counted(rows.length, 'row')} selected</output>
      <Button variant="default" onClick={show}>
        {isShownAlone && isInGrid ? 'Show all' : 'Show'}
      </Button>
      <Button variant="default" onClick={() => filter(true)}>
        Keep
      </Button>
      <Button variant="default" onClick={() => filter(false)}>
        Remove
      </Button>
      <Button variant="default" onClick={() => void saveCsv(rows)}>
        Export
      </Button>
      <CloseButton aria-label="Clear the selection" onClick={clearSelection} />
    </section>
  );
}
