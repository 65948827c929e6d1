import { WATCH_CHOICES } from '../../analyses/watch/options';
import { Download, FilePlus, GitBranch, House, Plus, Settings2 } from 'lucide-react';
import { rootOf } from '../../recipe/tables';
import { useThemeSwitch } from '../common/ThemeButton';
import { TYPE_ICONS } from '../common/TypeIcon';
import { useQuery } from '../engine/useQuery';
import { showImportPanel } from '../import/open';
import { goHome } from '../keep/history';
import { EXPORTS, TABLE_STYLE, type Command } from '../shell/commands';
import { ANALYSIS_CHOICES, GROUPS } from '../shell/choices';
import { useIsPaletteOpen } from '../shell/dialogs';
import { entriesOf, startAnalysis, startStep, type Entry } from '../shell/places';
import { addAnalysis } from '../state/edits';
import { goTo, goToColumn } from '../state/place';
import { sourceOf, useProject } from '../state/project';
import { useTable } from '../state/table';
import { branchTable } from '../state/table-edits';
import { STEP_CHOICES } from '../steps/making';
import { Palette } from './Palette';
import type { Section } from '../common/search';
import { useOpenable } from './useOpenable';

interface Props {
  barCommands: Command[];
}

const visit = ({ place, title, icon }: Entry): Command => ({ title, icon, run: () => goTo(place) });

/** Every command, from the lists that the menus and buttons show. */
function useSections(barCommands: Command[]): Section<Command>[] {
  const project = useProject();
  const table = useTable();
  const { tables, analyses } = entriesOf(project);
  const columns = useQuery('outline', { source: sourceOf(project, table) }).answer?.columns ?? [];
  const theme = useThemeSwitch();
  const openable = useOpenable();
  return [
    { title: 'Go to', commands: [...analyses, ...tables.flatMap((entry) => [entry, ...entry.steps])].map(visit) },
    {
      title: 'Do',
      commands: [
        ...barCommands,
        {
          title: 'Import settings',
          icon: Settings2,
          run: () => showImportPanel(project, [rootOf(project.recipe, table)]),
        },
        { title: 'Branch a new table', keywords: 'copy duplicate', icon: GitBranch, run: () => branchTable(table) },
        theme,
        {
          title: 'New project',
          description: 'From the start screen. This one stays saved.',
          icon: FilePlus,
          run: goHome,
        },
        { title: 'All projects', icon: House, run: goHome },
      ],
    },
    {
      title: 'Add an analysis',
      commands: ANALYSIS_CHOICES.map(({ value, group: _group, icon, ...words }) => ({
        ...words,
        icon,
        run: (search) => startAnalysis(value, search),
      })),
    },
    {
      title: 'Watch an algorithm',
      isSearchedOnly: true,
      commands: WATCH_CHOICES.map(({ algorithm, ...words }) => ({
        ...words,
        description: 'Step by step',
        icon: GROUPS.Learn.icon,
        run: () => addAnalysis('watch', undefined, { algorithm }),
      })),
    },
    {
      title: 'Add a step',
      commands: STEP_CHOICES.map(({ value, group: _group, ...words }) => ({
        ...words,
        icon: Plus,
        run: () => startStep(value, columns),
      })),
    },
    { title: 'Tables', isSearchedOnly: true, commands: [TABLE_STYLE] },
    { title: 'Export', commands: EXPORTS.map((command) => ({ ...command, icon: Download })) },
    {
      title: 'Go to a column',
      isSearchedOnly: true,
      commands: columns.map(({ name, type }) => ({
        title: name,
        icon: TYPE_ICONS[type],
        run: () => goToColumn(table, name),
      })),
    },
    ...openable,
  ];
}

function OpenPalette({ barCommands }: Props) {
  return <Palette sections={useSections(barCommands)} placeholder="Search analyses, steps, columns and commands" />;
}

export default function ProjectPalette(props: Props) {
  return useIsPaletteOpen() && <OpenPalette {...props} />;
}
