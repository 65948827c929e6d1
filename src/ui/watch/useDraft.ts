import { clamp } from '@mantine/hooks';
import { useMemo, useState } from 'react';
import { MAPS, type Dab } from '../../analyses/watch/options';
import { CANVAS_RANGES, type Position } from '../../analyses/watch/stage';
import { keyed } from '../../core/records';
import { digitsFor } from '../../present/explore/wording';
import { showsClasses } from '../../present/watch';
import { GREY, type Plane, type Scene, type WatchBlock } from '../../present/watch/scene';
import { useSubject } from '../blocks/subject';

const CANVAS_PLANE: Plane = { titles: ['x', 'y'], ranges: CANVAS_RANGES };

interface Draft {
  /** The film that it was let go over. It is shown until the next one arrives. */
  over?: WatchBlock;
  dabs?: Dab[];
  centres?: Position[];
}

/** The scene `at`, with what the user is dragging or painting, which enters the recipe once it is let go. */
export function useDraft(block: WatchBlock, at: number, hasTool: boolean) {
  const { act } = useSubject();
  const [kept, setDraft] = useState<Draft>();
  const draft = kept && (kept.over ?? block) === block ? kept : undefined;
  // A map's axes are not the canvas's, so painting leaves the map.
  const isBare = hasTool && MAPS.includes(block.algorithm);
  const dabs = draft?.dabs ?? block.dabs;

  const scene = useMemo((): Scene => {
    const own = block.scenes[at];
    if (draft?.centres) return { ...own, centres: draft.centres, hasCells: !draft.over };
    if (!dabs || !(draft?.dabs || isBare)) return own;
    const colours = dabs.map(([, , paint]) => (showsClasses(block.algorithm) ? paint : GREY));
    const dots = { x: dabs.map(([x]) => x), y: dabs.map(([, y]) => y), colours };
    if (isBare)
      return { text: 'Paint some points, then play to see a map rebuild them from their distances alone.', dots };
    return { ...own, dots, ringed: undefined, discs: undefined };
  }, [block, at, draft, dabs, isBare]);

  /** To about a thousandth of the picture, so that a link stays short. */
  function centreOf(place: Position) {
    return keyed(block.titles, (_, j) => {
      const [low, high] = block.ranges[j];
      const value = clamp(place[j], low + (high - low) / 100, high - (high - low) / 100);
      return Number(value.toPrecision(digitsFor(value, (high - low) / 100, 3)));
    });
  }
  return {
    scene,
    dabs,
    plane: isBare ? CANVAS_PLANE : block,
    isBare,
    isDrafting: draft !== undefined,
    drop: () => setDraft(undefined),
    moveCentres(centres: Position[], isDone: boolean) {
      setDraft({ centres, over: isDone ? block : undefined });
      if (isDone) act({ label: 'Move a centre', options: { centers: centres.map(centreOf) } });
    },
    paint(painted: Dab[], isDone: boolean) {
      const isSame = isDone && JSON.stringify(painted) === JSON.stringify(block.dabs) && block.points === 'painted';
      setDraft(isSame ? undefined : { dabs: painted, over: isDone ? block : undefined });
      if (isDone) act({ label: 'Paint', options: { points: 'painted', painted } });
    },
  };
}
