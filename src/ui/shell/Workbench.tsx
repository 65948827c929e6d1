import { useDocumentTitle } from '@mantine/hooks';
import { tableNameOf } from '../../recipe/tables';
import { AnalysisView } from '../analysis/AnalysisView';
import { Boundary } from '../common/Boundary';
import { DataView } from '../data/DataView';
import { PresentBar } from '../presenting/PresentBar';
import { usePresenting } from '../presenting/state';
import { ownSteps } from '../state/edits';
import { useFileColumns } from '../state/file-columns';
import { gridOf, usePlace } from '../state/place';
import { fileOf, useProject } from '../state/project';
import { tableAt } from '../state/table';
import { StepView } from '../steps/StepView';
import { Outline } from './Outline';
import './shell.css';
import { TopBar } from './TopBar';
import { useDrawer } from './useDrawer';
// Last, since it overrules the others.
import './phone.css';

export default function Workbench() {
  const project = useProject();
  const [{ recipe }, file] = [project, fileOf(project)];
  const place = usePlace();
  const drawer = useDrawer();
  const { isOn: isPresenting, showsOptions } = usePresenting();
  useFileColumns();
  useDocumentTitle(`${file.name} – Assay`);

  // Back or undo may lead to something that is no longer there.
  const analysis = place.view === 'analysis' ? recipe.analyses.find(({ id }) => id === place.id) : undefined;
  const table = tableAt(recipe, place);
  const isStep = place.view === 'step' && tableNameOf(place) === table && place.index < ownSteps(table).length;
  const stepIndex = isStep ? place.index : undefined;
  return (
    <div
      className="workbench"
      data-outline-open={drawer.isOpen || undefined}
      onKeyDown={drawer.onKeyDown}
      data-presenting={isPresenting ? (showsOptions ? 'options' : 'result') : undefined}
    >
      <TopBar outlineToggle={drawer.toggle} />
      <Boundary resetBy={recipe} className="outline">
        <Outline current={analysis || stepIndex !== undefined ? place : gridOf(table)} onGo={drawer.close} />
      </Boundary>
      <div className="outline-veil" aria-hidden onClick={drawer.close} />
      <Boundary resetBy={place} className="stage">
        {analysis ? (
          <AnalysisView key={analysis.id} options={analysis} />
        ) : stepIndex === undefined ? (
          <DataView key={`${fileOf(project, table).key} ${table}`} />
        ) : (
          <StepView key={table} table={table} index={stepIndex} />
        )}
      </Boundary>
      {isPresenting && <PresentBar />}
    </div>
  );
}
