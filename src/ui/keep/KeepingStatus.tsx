import { Button } from '@mantine/core';
import { Brand } from '../common/Brand';
import { currentProject } from '../state/project';
import { save, useKeeping } from './autosave';
import { saveProjectFile } from './download';
import { goHome } from './history';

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
        ) : state === 'deleted' ? (
          <Button color="red.9" title="Another tab has deleted this project." onClick={() => save(currentProject())}>
            Deleted: save again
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
