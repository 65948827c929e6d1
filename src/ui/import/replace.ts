import { picksIn, withPicks } from '../../recipe/picks';
import type { Data, Recipe } from '../../recipe/recipe';
import { isSameFormat, replaces, type Replacement } from '../../recipe/replacements';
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

/** How the old file was laid out says nothing about the new one unless they are alike. */
function withReplaced(
  given: Project,
  replacement: Replacement<OpenFile>,
  evidenceFor: (data: Data) => Data['evidence'],
): Project {
  const { old, file, only } = replacement;
  const isAlike = isSameFormat(file.name, old);
  const isLeft =
    only && [...dataOf(given.recipe).values()].some((data) => data.file === old && !replaces(replacement, data));
  const { project, name } = withFile(
    { ...given, files: new Map([...given.files].filter(([each]) => isLeft || each !== old)) },
    file,
  );
  const recipe = mapData(project.recipe, (data) => {
    if (!replaces(replacement, data)) return data;
    return { ...(isAlike ? data : { label: data.label, types: data.types }), evidence: evidenceFor(data), file: name };
  });
  return { ...project, recipe };
}

/** Puts each file in its place, and keeps the steps and analyses. */
export const replaceFiles = (replacements: readonly Replacement<File>[]) =>
  changeFiles(async () => {
    await picksRenewed();
    const { recipe, files } = currentProject();
    const evidence = new Map<string, Data['evidence']>();
    for (const data of dataOf(recipe).values()) {
      if (data.evidence || !replacements.some((each) => replaces(each, data))) continue;
      const { options } = await ask('reading', { data: { ...data, file: files.get(data.file)!.key } });
      evidence.set(keyOf(data), options.evidence);
    }
    const taken: Replacement<OpenFile>[] = [];
    for (const each of replacements) taken.push({ ...each, file: await takeIn(each.file) });
    return (project) =>
      taken.reduce(
        (each, replacement) => withReplaced(each, replacement, (data) => data.evidence ?? evidence.get(keyOf(data))),
        { ...project, recipe: withBlindPicksOff(project.recipe) },
      );
  });
