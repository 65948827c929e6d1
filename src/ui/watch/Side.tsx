import type { Plane, Scene, WatchBlock } from '../../present/watch/scene';
import { colourOf, usePalette } from '../plot/palette';
import { ChartPanel } from './ChartPanel';
import { Field } from './Field';
import { GrowingDendrogram } from './GrowingDendrogram';
import { GrowingTree } from './GrowingTree';
import './side.css';

interface Props {
  block: WatchBlock;
  at: number;
  inset: Scene['inset'];
  plane: Plane;
  duration: number;
}

/** What goes with the picture: its legend, what has been built so far, and how well that does. */
export function Side({ block, at, inset, plane, duration }: Props) {
  const { scenes, charts = [], merges, root, legend, legendTitle, titles, diagram } = block;
  const palette = usePalette();
  return (
    <div className="watch-side">
      {diagram && (
        <ul className="plain-list" aria-label="Key">
          {diagram.key.map((line) => (
            <li key={line} className="wrapped">
              {line}
            </li>
          ))}
        </ul>
      )}
      {legend.length > 0 && (
        <ul className="watch-legend plain-list" aria-label="Classes">
          {legendTitle && <li className="soft wrapped">{legendTitle}</li>}
          {legend.map(({ name, colour }) => (
            <li key={name} className="watch-reading">
              <i style={{ background: colourOf(palette, colour) }} />
              <span className="wrapped">{name}</span>
            </li>
          ))}
        </ul>
      )}
      <div className="watch-panels">
        {merges && <GrowingDendrogram merges={merges} dots={scenes[at].dots} at={at} />}
        {root && <GrowingTree root={root} columns={titles} at={at} />}
        {inset && (
          <div className="watch-inset">
            <h2>{inset.title}</h2>
            <Field scene={inset.scene} {...{ plane, duration }} />
          </div>
        )}
        {charts.map((chart) => (
          <ChartPanel key={chart.title} chart={chart} at={at} />
        ))}
      </div>
    </div>
  );
}
