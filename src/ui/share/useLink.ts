import { useEffect, useState } from 'react';
import { messageOf } from '../../core/problem';
import { withPlainNames } from '../../recipe/files';
import { packLink, type LinkedFile } from '../../recipe/link';
import type { DataFile } from '../../table/read';
import { namedRecipe } from '../keep/slots';
import type { Project } from '../state/project';
import { checksumIfSample } from './samples';

interface Made {
  /** What follows the mark. */
  text?: string;
  error?: string;
  /** The files that are not samples, by their names in the link. */
  ownFiles: ReadonlyMap<string, DataFile>;
}

/** The project's link. While `isPending` it is still that of earlier choices, and must not be handed out. */
export function useLink(project: Project, withData: boolean, at?: string) {
  const [made, setMade] = useState<Made & { choices: unknown[] }>();
  useEffect(() => {
    let isWanted = true;
    async function make(): Promise<Made> {
      // A recipe that was opened from a file may name the sender's folders.
      const shared = withPlainNames({ ...project, recipe: { ...namedRecipe(project), $schema: undefined } });
      const [files, ownFiles] = [new Map<string, LinkedFile>(), new Map<string, DataFile>()];
      for (const [name, file] of shared.files) {
        const sample = await checksumIfSample({ name, bytes: file.bytes });
        if (sample === undefined) ownFiles.set(name, file);
        files.set(name, { sample, data: withData && sample === undefined ? file.bytes : undefined });
      }
      return packLink({ recipe: shared.recipe, at, files }).then(
        (text) => ({ text, ownFiles }),
        (error: unknown) => ({ error: messageOf(error), ownFiles }),
      );
    }
    void make()
      .catch((error: unknown) => ({ error: messageOf(error), ownFiles: project.files }))
      .then((link) => isWanted && setMade({ ...link, choices: [project, withData, at] }));
    return () => void (isWanted = false);
  }, [project, withData, at]);
  const isPending = [project, withData, at].some((choice, index) => choice !== made?.choices[index]);
  return { made, isPending };
}
