import { Button, CloseButton } from '@mantine/core';
import { Fault } from '../common/Fault';
import { Notice } from '../common/Notice';
import { Waiting } from '../common/Waiting';
import { UpdateOffer } from '../offline/UpdateOffer';
import { say, useStatus } from '../state/status';

/** Messages and waits that belong to no panel. */
export function StatusArea() {
  const { message, task } = useStatus();
  const act = () => {
    say();
    message?.action?.act();
  };
  const actions = (
    <>
      {message?.action && (
        <Button variant="default" onClick={act}>
          {message.action.label}
        </Button>
      )}
      <CloseButton aria-label="Dismiss" onClick={() => say()} />
    </>
  );
  const Shown = message?.isNotice ? Notice : Fault;
  return (
    <section className="status-area" aria-label="Status">
      <UpdateOffer />
      {task && <Waiting label={task.label} share={task.share} onCancel={task.cancel} />}
      {message && <Shown actions={actions}>{message.text}</Shown>}
    </section>
  );
}
