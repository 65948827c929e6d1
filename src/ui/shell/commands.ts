import { DecimalsArrowRight, FolderOpen, Link2, Presentation, Redo2, Undo2, type LucideIcon } from 'lucide-react';
import type { Searchable } from '../common/search';
import { saveProjectFile } from '../keep/download';
import { startPresenting } from '../presenting/state';
import { redo, undo, useCanRedo, useCanUndo, useProject } from '../state/project';
import { showDialog } from './dialogs';
import { saveRecipe, saveRScript, saveTable } from './exports';

/** Something that the user can do, declared once for its button or menu and for the palette. */
export interface Command extends Searchable {
  icon?: LucideIcon;
  /** From the palette, it is given what was typed. */
  run: (search?: string) => unknown;
}

export const EXPORTS: Command[] = [
  { title: 'Report (HTML or Word)…', keywords: 'print PDF docx save', run: () => showDialog('report') },
  { title: 'Project, with its data', keywords: 'save download backup', run: () => saveProjectFile() },
  { title: 'Recipe (JSON)', run: saveRecipe },
  { title: 'Prepared data (CSV)', run: () => saveTable('csv') },
  { title: 'Prepared data (Excel)', run: () => saveTable('xlsx') },
  { title: 'Prepared data (Parquet)', run: () => saveTable('parquet') },
  { title: 'R script', run: saveRScript },
  { title: 'Model as SQL…', run: () => showDialog('sql') },
];

export const TABLE_STYLE = {
  title: 'Decimals and APA style…',
  keywords: 'table style digits rounding precision number format',
  icon: DecimalsArrowRight,
  run: () => showDialog('table-style'),
} satisfies Command;

/** Those of the top bar's buttons. */
export function useBarCommands(chooseFile: () => void) {
  const [canUndo, canRedo] = [useCanUndo(), useCanRedo()];
  const hasResults = useProject().recipe.analyses.length > 0;
  return {
    present: {
      title: 'Present',
      description: 'One result at a time, in large type.',
      icon: Presentation,
      isDisabled: !hasResults,
      run: startPresenting,
    },
    share: {
      title: 'Share',
      description: 'A link that carries this project.',
      icon: Link2,
      run: () => showDialog('share'),
    },
    open: { title: 'Open', description: 'A data file, a recipe or a project file.', icon: FolderOpen, run: chooseFile },
    undo: { title: 'Undo', icon: Undo2, isDisabled: !canUndo, run: undo },
    redo: { title: 'Redo', icon: Redo2, isDisabled: !canRedo, run: redo },
  } satisfies Record<string, Command>;
}
