import { useRef, type ReactNode } from 'react';
import { Boundary } from '../common/Boundary';
import { SelectionBar } from './SelectionBar';
import { Skip } from './Skip';

interface Props {
  children: ReactNode;
  asideTitle: string;
  asideTools?: ReactNode;
  aside: ReactNode;
}

/** A view's two panes: what it shows, and beside it what can be done about that. */
export function Panes({ children, asideTitle, asideTools, aside }: Props) {
  const body = useRef<HTMLDivElement>(null);
  return (
    <>
      <main className="stage">
        <Skip to="the side panel" onSkip={() => body.current?.focus()} />
        <Boundary resetBy={children} className="stage-pad">
          {children}
        </Boundary>
        <SelectionBar />
      </main>
      <aside className="aside" aria-label={asideTitle}>
        <div className="aside-head">
          <h2 className="eyebrow">{asideTitle}</h2>
          {asideTools}
        </div>
        <div ref={body} className="aside-body" tabIndex={0}>
          <Boundary resetBy={aside}>{aside}</Boundary>
        </div>
      </aside>
    </>
  );
}
