import { Button } from '@mantine/core';
import { Brand } from '../common/Brand';
import { goHome, useKeeping } from './autosave';
import { saveProjectFile } from './download';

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
        onClick={() => void goHome()}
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
