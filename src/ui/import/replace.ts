import { picksIn, withPicks } from '../../recipe/picks';
import type { Data, Recipe } from '../../recipe/recipe';
import { dataOf, mapData } from '../../recipe/tables';
import { ask, type OpenFile } from '../engine/client';
import { keyOf } from '../engine/useQuery';
import { picksRenewed } from '../state/picks';
import { currentProject, type Project } from '../state/project';
import { withFile } from './new-tables';
import { changeFiles, takeIn } from './open';

/** A pick that could get no fingerprint has no way to tell that another file has other rows there. */
function withBlindPicksOff(recipe: Recipe): Recipe {
  const blind = picksIn(recipe).filter(({ step }) => !step.fingerprint);
  return withPicks(recipe, new Map(blind.map(({ step }) => [step, { ...step, off: true }])));
}

const extensionOf = (name: string) => name.split('.').at(-1)!.toLowerCase();

/** How the old file was laid out says nothing about the new one unless they are alike. */
function withReplaced(
  given: Project,
  old: string,
  file: OpenFile,
  evidenceFor: (data: Data) => Data['evidence'],
): Project {
  const isAlike = extensionOf(file.name) === extensionOf(old);
  const { project, name } = withFile(
    { ...given, files: new Map([...given.files].filter(([each]) => each !== old)) },
    file,
  );
  const recipe = mapData(project.recipe, (data) => {
    if (data.file !== old) return data;
    return { ...(isAlike ? data : { label: data.label, types: data.types }), evidence: evidenceFor(data), file: name };
  });
  return { ...project, recipe };
}

/** Puts each file in the place of the one that the recipe calls by its key, and keeps the steps and analyses. */
export const replaceFiles = (replacements: ReadonlyMap<string, File>) =>
  changeFiles(async () => {
    await picksRenewed();
    const { recipe, files } = currentProject();
    const evidence = new Map<string, Data['evidence']>();
    for (const data of dataOf(recipe).values()) {
      if (data.evidence || !replacements.has(data.file)) continue;
      const { options } = await ask('reading', { data: { ...data, file: files.get(data.file)!.key } });
      evidence.set(keyOf(data), options.evidence);
    }
    const taken = new Map<string, OpenFile>();
    for (const [old, file] of replacements) taken.set(old, await takeIn(file));
    return (project) =>
      [...taken].reduce(
        (each, [old, file]) => withReplaced(each, old, file, (data) => data.evidence ?? evidence.get(keyOf(data))),
        { ...project, recipe: withBlindPicksOff(project.recipe) },
      );
  });
