import type { ReactNode } from 'react';
import { Boundary } from '../common/Boundary';
import { SelectionBar } from './SelectionBar';

interface Props {
  children: ReactNode;
  asideTitle: string;
  asideTools?: ReactNode;
  aside: ReactNode;
}

/** A view's two panes: what it shows, and beside it what can be done about that. */
export function Panes({ children, asideTitle, asideTools, aside }: Props) {
  return (
    <>
      <main className="stage">
        <Boundary resetBy={children} className="stage-pad">
          {children}
        </Boundary>
        <SelectionBar />
      </main>
      <aside className="aside" aria-label={asideTitle}>
        <div className="aside-head">
          <h2 className="eyebrow clipped">{asideTitle}</h2>
          {asideTools}
        </div>
        <div className="aside-body" tabIndex={0}>
          <Boundary resetBy={aside}>{aside}</Boundary>
        </div>
      </aside>
    </>
  );
}
