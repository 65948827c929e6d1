import { useReducedMotion } from '@mantine/hooks';
import { SquareDashedMousePointer } from 'lucide-react';
import { useState, type CSSProperties, type KeyboardEvent } from 'react';
import type { WatchBlock } from '../../present/watch/scene';
import { IconButton } from '../common/IconButton';
import { Axes } from './Axes';
import { Brush, type Tool } from './Brush';
import { Centres } from './Centres';
import { Field } from './Field';
import { SaveStep } from './SaveStep';
import { Selector } from './Selector';
import { Side } from './Side';
import { Tools } from './Tools';
import { Transport } from './Transport';
import { useDraft } from './useDraft';
import { useHighlighted } from './useHighlighted';
import { usePlayback } from './usePlayback';
import { useSelecting } from './useSelecting';
import './watch.css';
import './slide.css';

const MOVE_MS = 550;

export default function Player({ block }: { block: WatchBlock }) {
  const { scenes, caption, names, algorithm, points, dabs, rows } = block;
  const playback = usePlayback(scenes.length);
  const { at, last, isPlaying, stepMs } = playback;
  const [chosenTool, setTool] = useState<Tool | undefined>(dabs?.length === 0 ? 0 : undefined);
  const tool = dabs && chosenTool;
  const draft = useDraft(block, at, tool !== undefined);
  const { plane } = draft;
  const scene = useHighlighted(draft.scene, rows);
  const selecting = useSelecting();

  // Another algorithm or shape is another film. Painting only changes this one.
  const [subject, setSubject] = useState({ algorithm, points });
  if (subject.algorithm !== algorithm || subject.points !== points) {
    setSubject({ algorithm, points });
    if (subject.algorithm !== algorithm || points !== 'painted') playback.seek(0);
  }

  const isStill = useReducedMotion(undefined, { getInitialValueInEffect: false });
  const duration = isStill || draft.isDrafting || draft.isBare ? 0 : isPlaying ? Math.min(MOVE_MS, stepMs) : MOVE_MS;
  function leaveDraft() {
    draft.drop();
    if (draft.isBare) setTool(undefined);
  }
  const seek = (to: number) => (leaveDraft(), playback.seek(to));
  const toggle = () => (leaveDraft(), playback.toggle());

  function onKeyDown(event: KeyboardEvent) {
    // A menu lies elsewhere in the page, and has its own use for these keys.
    if (event.altKey || event.ctrlKey || event.metaKey || !event.currentTarget.contains(event.target as Node)) return;
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: last }[event.key];
    if (to !== undefined) seek(to);
    else if (event.key === ' ' && !(event.target instanceof HTMLButtonElement)) toggle();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <section
      className="watch"
      aria-label="Step by step"
      tabIndex={-1}
      style={{ '--move': `${duration}ms` } as CSSProperties}
      onKeyDown={onKeyDown}
    >
      <Tools block={block} tool={tool} onTool={setTool}>
        {rows && <IconButton label="Select rows in a box" icon={SquareDashedMousePointer} {...selecting.button} />}
        <SaveStep block={block} at={at} />
      </Tools>
      <div className="watch-stage">
        <div className="watch-picture">
          <Axes plane={plane} isHidden={block.diagram !== undefined}>
            <Field {...{ scene, plane, names, duration }}>
              {rows && <Selector dots={scene.dots} {...{ rows, plane }} {...selecting.selector} />}
              {tool !== undefined && <Brush dabs={draft.dabs!} {...{ tool, plane }} onPaint={draft.paint} />}
              {scene.centres && (
                <Centres
                  centres={scene.centres}
                  plane={plane}
                  onMove={(centres, isDone) => {
                    playback.seek(0);
                    draft.moveCentres(centres, isDone);
                  }}
                />
              )}
            </Field>
          </Axes>
        </div>
        <Side inset={scene.inset} {...{ block, at, plane, duration }} />
        <div className="watch-foot">
          <Transport {...playback} {...{ seek, toggle }} />
          <p className="watch-say" role="status" aria-live={isPlaying ? 'off' : 'polite'}>
            {scene.text}
          </p>
        </div>
      </div>
      {caption && <p className="block-caption">{caption}</p>}
    </section>
  );
}
