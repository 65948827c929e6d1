import { Button } from '@mantine/core';
import { Brand } from '../common/Brand';
import { closeProject } from '../state/project';
import { rememberOpen, useKeeping } from './autosave';
import { saveProjectFile } from './download';

function goHome() {
  const isSafe = useKeeping.getState().state !== 'unsaved' || confirm('This project is not saved. Leave it anyway?');
  if (!isSafe) return;
  closeProject();
  rememberOpen();
}

/** The way to all projects, the open one's name, and whether it is saved. */
export function KeepingStatus() {
  const { state, name } = useKeeping();
  return (
    <>
      <button
        type="button"
        className="home plain-button"
        aria-label="Assay: all projects"
        title="All projects"
        onClick={goHome}
      >
        <Brand />
      </button>
      <span className="project-name clipped">{name}</span>
      <output className="keeping">
        {state === 'unsaved' ? (
          <Button color="red.9" onClick={() => void saveProjectFile()}>
            Not saved: download
          </Button>
        ) : state === 'saving' ? (
          'Saving'
        ) : (
          'Saved'
        )}
      </output>
    </>
  );
}
