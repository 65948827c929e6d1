import { useMemo } from 'react';
import type { InputOf } from '../../engine/queries';
import { waterfall } from '../../present/model/reasons/waterfall';
import { SubjectContext } from '../blocks/subject';
import { Notes } from '../common/Notes';
import { useQuery } from '../engine/useQuery';
import { FigureView } from '../plot/FigureView';

/** The waterfall of the row in What if. It is asked for apart, so that the prediction never waits for it. */
export function TypedReasons({ request }: { request?: InputOf<'typedReasons'> }) {
  const { answer, error, isPending } = useQuery('typedReasons', request);
  const figure = useMemo(() => answer && waterfall('Reasons', answer), [answer]);
  const source = request?.source;
  const subject = useMemo(() => source && { source, act() {} }, [source]);
  if (error) return <Notes notes={[error]} />;
  return (
    <div className={isPending ? 'outdated' : undefined} aria-busy={isPending}>
      <SubjectContext value={subject}>{figure && <FigureView figure={figure} />}</SubjectContext>
    </div>
  );
}
