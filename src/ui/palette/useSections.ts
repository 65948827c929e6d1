import { BookOpen, Download, FolderClock, House, Plus } from 'lucide-react';
import { useEffect, useState } from 'react';
import { useThemeSwitch } from '../common/ThemeButton';
import { TYPE_ICONS } from '../common/TypeIcon';
import { useQuery } from '../engine/useQuery';
import { goHome, lastOpenId } from '../keep/autosave';
import { reopen } from '../keep/reopen';
import { listKept, type Listed } from '../keep/shelf';
import { EXPORTS, type Command } from '../shell/commands';
import { ANALYSIS_CHOICES, entriesOf, GROUP_ICONS, startStep, type Entry } from '../shell/places';
import { openStudy } from '../start/samples';
import { STUDIES } from '../start/studies';
import { addAnalysis } from '../state/edits';
import { DATA, goTo, goToColumn } from '../state/place';
import { sourceOf, useProject } from '../state/project';
import { STEP_CHOICES } from '../steps/making';
import type { Section } from './search';

const visit = ({ place, ...entry }: Entry): Command => ({ ...entry, run: () => goTo(place) });

const STUDY_COMMANDS = STUDIES.flatMap(({ title, question, parts }) =>
  parts.map((part) => ({
    title: part.title ? `${title}: ${part.title}` : title,
    description: question,
    icon: BookOpen,
    run: () => openStudy(part.recipe),
  })),
);

/** By way of the start screen, so that Undo cannot reach an older state of the same project. */
async function switchTo(id: string): Promise<void> {
  await goHome();
  if (lastOpenId() === undefined) await reopen(id, DATA);
}

/** Every command, from the lists that the menus and buttons show. */
export function useSections(barCommands: Command[]): Section[] {
  const project = useProject();
  const { data, steps, analyses } = entriesOf(project);
  const columns = useQuery('outline', { source: sourceOf(project) }).answer?.columns ?? [];
  const theme = useThemeSwitch();
  const [kept, setKept] = useState<Listed[]>([]);
  // Storage that is unavailable is reported when there is something to save.
  useEffect(() => void listKept().then(setKept, () => {}), []);
  return [
    { title: 'Go to', commands: [...analyses, data, ...steps].map(visit) },
    { title: 'Do', commands: [...barCommands, theme, { title: 'All projects', icon: House, run: goHome }] },
    {
      title: 'Add an analysis',
      commands: ANALYSIS_CHOICES.map(({ value, group, ...words }) => ({
        ...words,
        icon: GROUP_ICONS[group],
        run: () => addAnalysis(value),
      })),
    },
    {
      title: 'Add a step',
      commands: STEP_CHOICES.map(({ value, ...words }) => ({
        ...words,
        icon: Plus,
        run: () => startStep(value, columns),
      })),
    },
    { title: 'Export', commands: EXPORTS.map((command) => ({ ...command, icon: Download })) },
    {
      title: 'Go to a column',
      isSearchedOnly: true,
      commands: columns.map(({ name, type }) => ({ title: name, icon: TYPE_ICONS[type], run: () => goToColumn(name) })),
    },
    { title: 'Open a study', commands: STUDY_COMMANDS },
    {
      title: 'Open a project',
      commands: kept
        .filter(({ id }) => id !== lastOpenId())
        .map(({ id, name, fileName }) => ({
          title: name,
          description: fileName,
          icon: FolderClock,
          run: () => switchTo(id),
        })),
    },
  ];
}
