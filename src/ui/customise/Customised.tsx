import { createContext, useMemo, type ReactNode } from 'react';
import { customised, editsFor, type Edits } from '../../present/customise';
import type { Block, Identity } from '../../present/presentation';
import { useSubject } from '../blocks/subject';
import { OwnColoursContext } from '../plot/palette';
import { useSnapshot } from '../state/project';

export interface Editable {
  /** The id of its analysis. */
  id: string;
  /** As it is without the edits. */
  block: Block;
  identity: Identity;
  edits: Edits;
}

/** Absent where nothing can be edited, as in the glimpse of a run. */
export const EditableContext = createContext<Editable | undefined>(undefined);

/** Draws a block with the user's edits. They come from the recipe as it is now, since no result depends on them. */
export function Customised({ block, draw }: { block: Block; draw: (block: Block) => ReactNode }) {
  const { id } = useSubject();
  const { identity } = block;
  // As text, so that no other change to the recipe draws the block again.
  const written = useSnapshot(({ project }) => {
    const figures = project?.recipe.analyses.find((options) => options.id === id)?.figures;
    return identity && JSON.stringify(editsFor(identity, figures, project?.recipe.colours));
  });
  const editable = useMemo(
    () => (id && identity && written ? { id, block, identity, edits: JSON.parse(written) as Edits } : undefined),
    [id, block, identity, written],
  );
  const shown = useMemo(() => (editable ? customised(block, editable.edits) : block), [block, editable]);
  return (
    <EditableContext value={editable}>
      <OwnColoursContext value={shown.ownColours}>{draw(shown)}</OwnColoursContext>
    </EditableContext>
  );
}
