import { createContext, useContext, useEffect, useState } from 'react';
import type { Part } from '../../analyses/context';
import { isCancelled, messageOf } from '../../core/problem';
import { Fault } from '../common/Fault';
import { Held } from '../common/Held';
import { Waiting } from '../common/Waiting';
import type { Asking } from '../engine/client';

export type AddPart = (part: Part, asking: Asking) => Promise<void>;

/** Absent while the result on screen is outdated. */
export const AddPartContext = createContext<AddPart | undefined>(undefined);

function Attempt({ part, add, onCancel }: { part: Part; add: AddPart; onCancel: () => void }) {
  const [share, onProgress] = useState(0);
  const [failure, setFailure] = useState<string>();
  useEffect(() => {
    const controller = new AbortController();
    add(part, { signal: controller.signal, onProgress }).catch(
      (error: unknown) => isCancelled(error) || setFailure(messageOf(error)),
    );
    return () => controller.abort();
  }, [add, part]);
  if (failure) return <Fault>{failure}</Fault>;
  return (
    <div aria-busy>
      <Waiting label="Working" share={share} onCancel={onCancel} />
    </div>
  );
}

function Cancellable({ part, add }: { part: Part; add: AddPart }) {
  const [isStopped, setStopped] = useState(false);
  if (!isStopped) return <Attempt {...{ part, add }} onCancel={() => setStopped(true)} />;
  return <Held onRun={() => setStopped(false)} />;
}

/** Has a postponed part computed, for as long as it is on screen. */
export function PostponedView({ part }: { part: Part }) {
  const add = useContext(AddPartContext);
  return <div className="postponed">{add && <Cancellable {...{ part, add }} />}</div>;
}
