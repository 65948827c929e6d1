import { Brush, Eraser } from 'lucide-react';
import type { ReactNode } from 'react';
import { MOST_PAINTED, PAINTS, SHAPES } from '../../analyses/watch/options';
import { showsClasses } from '../../present/watch';
import type { WatchBlock } from '../../present/watch/scene';
import { useSubject } from '../blocks/subject';
import { IconButton } from '../common/IconButton';
import { colourOf, usePalette } from '../plot/palette';
import type { Tool } from './Brush';

const SOURCES = { table: 'Table', ...SHAPES, painted: 'Blank' };

interface Props {
  block: WatchBlock;
  tool?: Tool;
  onTool: (tool?: Tool) => void;
  /** Further tools, at the row's end. */
  children: ReactNode;
}

/** Which points to start from, and what to paint on them with. */
export function Tools({ block: { points, dabs, algorithm, diagram }, tool, onTool, children }: Props) {
  const { act } = useSubject();
  const palette = usePalette();
  const toggle = (own: Tool) => ({
    'aria-pressed': tool === own,
    onClick: () => onTool(tool === own ? undefined : own),
  });
  function start(source: string, label: string) {
    act({ label, options: { points: source, painted: undefined, centers: undefined, eps: undefined } });
    onTool(source === 'painted' ? 0 : undefined);
  }
  return (
    <div className="watch-tools">
      {!diagram && (
        <div role="group" aria-label="Points" className="watch-sources">
          {Object.entries(SOURCES).map(([source, label]) => (
            <button
              key={source}
              type="button"
              className="plain-button"
              aria-pressed={source === points && !(source === 'painted' && dabs!.length > 0)}
              onClick={() => start(source, label)}
            >
              {label}
            </button>
          ))}
        </div>
      )}
      {dabs && (
        <div role="group" aria-label="Paint" className="watch-paints">
          {showsClasses(algorithm) ? (
            PAINTS.map((name, paint) => (
              <span key={name} className="watch-paint" style={{ color: colourOf(palette, paint) }}>
                <IconButton label={`Paint class ${name}`} icon={Brush} {...toggle(paint)} />
              </span>
            ))
          ) : (
            <IconButton label="Paint points" icon={Brush} {...toggle(typeof tool === 'number' ? tool : 0)} />
          )}
          <IconButton label="Erase points" icon={Eraser} {...toggle('eraser')} />
          <output className="soft">{dabs.length >= MOST_PAINTED && `Full at ${MOST_PAINTED} points`}</output>
        </div>
      )}
      <div className="watch-more">{children}</div>
    </div>
  );
}
