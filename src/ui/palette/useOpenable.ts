import { BookOpen, FolderClock } from 'lucide-react';
import { useEffect, useState } from 'react';
import { lastOpenId } from '../keep/autosave';
import { reopen } from '../keep/reopen';
import { listKept, type Listed } from '../keep/shelf';
import { openStudy } from '../start/samples';
import { STUDIES } from '../start/studies';
import type { Section } from '../common/search';
import type { Command } from '../shell/commands';

const STUDY_COMMANDS = STUDIES.flatMap(({ title, question, parts }) =>
  parts.map((part) => ({
    title: part.title ? `${title}: ${part.title}` : title,
    description: question,
    icon: BookOpen,
    run: () => openStudy(part.recipe),
  })),
);

/** The other projects and the studies. */
export function useOpenable(): Section<Command>[] {
  const [kept, setKept] = useState<Listed[]>([]);
  // Storage that is unavailable is reported when there is something to save.
  useEffect(() => void listKept().then(setKept, () => {}), []);
  return [
    {
      title: 'Open a project',
      commands: kept
        .filter(({ id }) => id !== lastOpenId())
        .map(({ id, name, fileNames }) => ({
          title: name,
          description: fileNames,
          icon: FolderClock,
          run: () => reopen(id),
        })),
    },
    { title: 'Open a study', commands: STUDY_COMMANDS },
  ];
}
