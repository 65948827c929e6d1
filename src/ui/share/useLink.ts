import { useEffect, useState } from 'react';
import { messageOf } from '../../core/problem';
import { packLink } from '../../recipe/link';
import { namedRecipe } from '../keep/slots';
import { fileOf, type Project } from '../state/project';
import { checksumIfSample } from './samples';

interface Made {
  /** What follows the mark. */
  text?: string;
  error?: string;
  isSample: boolean;
}

/** The project's link. While `isPending` it is still that of earlier choices, and must not be handed out. */
export function useLink(project: Project, withData: boolean, at?: string) {
  const [made, setMade] = useState<Made & { choices: unknown[] }>();
  useEffect(() => {
    let isWanted = true;
    async function make(): Promise<Made> {
      const file = fileOf(project);
      const recipe = namedRecipe(project);
      const sample = await checksumIfSample(file);
      const isSample = sample !== undefined;
      // A recipe that was opened from a file may name the sender's folders.
      const shared = { ...recipe, $schema: undefined, data: { ...recipe.data, file: file.name } };
      const text = await packLink({ recipe: shared, at, sample, data: withData ? file.bytes : undefined });
      return { text, isSample };
    }
    void make()
      .catch((error: unknown) => ({ error: messageOf(error), isSample: false }))
      .then((link) => isWanted && setMade({ ...link, choices: [project, withData, at] }));
    return () => void (isWanted = false);
  }, [project, withData, at]);
  const isPending = [project, withData, at].some((choice, index) => choice !== made?.choices[index]);
  return { made, isPending };
}
