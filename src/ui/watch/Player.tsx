import { useReducedMotion } from '@mantine/hooks';
import { useState, type CSSProperties, type KeyboardEvent } from 'react';
import type { WatchBlock } from '../../present/watch/scene';
import { colourOf, usePalette } from '../plot/palette';
import { Brush, type Tool } from './Brush';
import { Centres } from './Centres';
import { ChartPanel } from './ChartPanel';

import { Axes, Field } from './Field';
import { GrowingDendrogram } from './GrowingDendrogram';
import { GrowingTree } from './GrowingTree';
import { Tools } from './Tools';
import { Transport } from './Transport';
import { useDraft } from './useDraft';
import { usePlayback } from './usePlayback';
import './watch.css';

const MOVE_MS = 550;

export default function Player({ block }: { block: WatchBlock }) {
  const { scenes, charts = [], merges, root, legend, legendTitle, caption, names, algorithm, points, dabs } = block;
  const palette = usePalette();
  const playback = usePlayback(scenes.length);
  const { at, last, isPlaying, stepMs } = playback;
  const [chosenTool, setTool] = useState<Tool | undefined>(dabs?.length === 0 ? 0 : undefined);
  const tool = dabs && chosenTool;
  const draft = useDraft(block, at, tool !== undefined);
  const { scene, plane } = draft;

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
    if (event.altKey || event.ctrlKey || event.metaKey) return;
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
      <Tools block={block} tool={tool} onTool={setTool} />
      <div className="watch-stage">
        <div className="watch-picture">
          <Axes plane={plane}>
            <Field {...{ scene, plane, names, duration }}>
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
        <div className="watch-foot">
          <Transport {...playback} {...{ seek, toggle }} />
          <p className="watch-say" role="status" aria-live={isPlaying ? 'off' : 'polite'}>
            {scene.text}
          </p>
        </div>
        <div className="watch-side">
          {legend.length > 0 && (
            <ul className="watch-legend plain-list" aria-label="Classes">
              {legendTitle && <li className="soft clipped">{legendTitle}</li>}
              {legend.map(({ name, colour }) => (
                <li key={name} className="watch-reading">
                  <i style={{ background: colourOf(palette, colour) }} />
                  <span className="clipped">{name}</span>
                </li>
              ))}
            </ul>
          )}
          {merges && <GrowingDendrogram merges={merges} dots={scenes[at].dots} at={at} />}
          {root && <GrowingTree root={root} at={at} />}
          {scene.inset && (
            <div className="watch-inset">
              <h2>{scene.inset.title}</h2>
              <Field scene={scene.inset.scene} {...{ plane, duration }} />
            </div>
          )}
          {charts.map((chart) => (
            <ChartPanel key={chart.title} chart={chart} at={at} />
          ))}
        </div>
      </div>
      {caption && <p className="block-caption">{caption}</p>}
    </section>
  );
}
