import { percent } from '../../core/words';
import type { Sketch } from '../../engine/queries/sketches';
import './grid.css';

/** A column's distribution as a few bars, over its range and its share of gaps. */
export function SketchView({ sketch: { bars, type, extent, gapShare, levels } }: { sketch: Sketch }) {
  const tallest = Math.max(...bars);
  return (
    <div className="sketch" data-type={type}>
      <div className="sketch-bars" aria-hidden>
        {bars.map((count, at) => (
          <span key={at} title={levels?.[at]} style={{ height: count ? `max(1px, ${(100 * count) / tallest}%)` : 0 }} />
        ))}
      </div>
      <div className="sketch-foot">
        <span className="clipped">{extent}</span>
        {gapShare > 0 && <span className="sketch-gaps">{percent(gapShare, 0)} gaps</span>}
      </div>
    </div>
  );
}
