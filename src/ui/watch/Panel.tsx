import { useElementSize } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { Explained } from '../common/Explained';

interface Props {
  title: string;
  explain: string;
  /** Beside the title. */
  reading?: ReactNode;
  /** Its share of the column's height. */
  weight?: number;
  children: (width: number, height: number) => ReactNode;
}

/** A titled drawing that fills its part of the column beside the picture. */
export function Panel({ title, explain, reading, weight = 1, children }: Props) {
  const { ref, width, height } = useElementSize();
  return (
    <div className="watch-panel" style={{ '--weight': weight } as React.CSSProperties}>
      <div className="watch-panel-head">
        <h2>
          <Explained by={explain}>{title}</Explained>
        </h2>
        <div className="watch-legend">{reading}</div>
      </div>
      <div ref={ref} className="watch-drawing">
        <svg role="img" aria-label={title}>
          {width > 0 && children(width, height)}
        </svg>
      </div>
    </div>
  );
}
