import { Modal } from '@mantine/core';
import { useId } from 'react';
import { canPredict } from '../../analyses/registry';
import { counted, quoted, quotedList } from '../../core/words';
import { picksIn } from '../../recipe/picks';
import { replacementsBy } from '../../recipe/replacements';
import { rootOf } from '../../recipe/tables';
import { showPredictions } from '../predict/state';
import { usePlace } from '../state/place';
import { useProject } from '../state/project';
import { tableTitle, useTable } from '../state/table';
import './import.css';
import { addTables, appendFiles, startProject } from './new-tables';
import { useOpening } from './open';
import { replaceFiles } from './replace';

const close = () => useOpening.setState({ arrival: undefined });

function Choice({ title, children, onChoose }: { title: string; children: string; onChoose: () => unknown }) {
  const id = useId();
  return (
    <button
      type="button"
      className="arrival-choice plain-button"
      aria-label={title}
      aria-describedby={id}
      onClick={() => {
        close();
        void onChoose();
      }}
    >
      <strong>{title}</strong>
      <span id={id} className="soft">
        {children}
      </span>
    </button>
  );
}

/** Asks what files are for that arrive while a project is open. */
export function Arrival({ files }: { files: readonly File[] }) {
  const [project, place] = [useProject(), usePlace()];
  const { recipe } = project;
  const table = rootOf(recipe, useTable());
  const shown = recipe.analyses.find(({ id }) => place.view === 'analysis' && id === place.id);
  const isOne = files.length === 1;
  const replacements = replacementsBy(files, project, table);
  const picks = picksIn(recipe).length ? ' Corrections and selected rows follow their rows, or are switched off.' : '';
  return (
    <Modal
      opened
      onClose={close}
      title={`Open ${isOne ? quoted(files[0].name) : counted(files.length, 'file')}`}
      size="500px"
    >
      <div className="arrival-choices">
        {isOne && shown && canPredict(shown) && (
          <Choice title="Predict its rows" onChoose={() => showPredictions(shown.id, files[0])}>
            With the analysis on screen. The project stays as it is.
          </Choice>
        )}
        <Choice title={isOne ? 'Add as a table' : 'Add as tables'} onChoose={() => addTables(files)}>
          To join with the others, or to analyse beside them.
        </Choice>
        <Choice title={isOne ? 'Append its rows' : 'Append their rows'} onChoose={() => appendFiles(files, table)}>
          {`Below those of ${quoted(tableTitle(project, table))}, before its steps.`}
        </Choice>
        {replacements && (
          <Choice title="Replace the data" onChoose={() => replaceFiles(replacements)}>
            {`Run your steps and analyses on ${isOne ? 'it' : 'them'} in place of ${quotedList(replacements.map(({ old, only }) => only?.sheet ?? old))}.${picks}`}
          </Choice>
        )}
        <Choice title="Start a new project" onChoose={() => startProject(files)}>
          Back returns to this one.
        </Choice>
      </div>
    </Modal>
  );
}
