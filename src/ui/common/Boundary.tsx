import { Button } from '@mantine/core';
import { Component, type ReactNode } from 'react';
import { sayWhy, toldOf } from '../state/status';
import { Fault } from './Fault';

interface Props {
  children: ReactNode;
  /** A new value gives the children another try. */
  resetBy?: unknown;
  /** Of the box that takes their place. */
  className?: string;
  /** For a dialog, which has no panel to fail in: it closes, and the status area says why. */
  onClose?: () => void;
}

interface State {
  failure?: { error: unknown };
  resetBy: unknown;
}

/** Keeps a view that throws inside its own panel. */
export class Boundary extends Component<Props, State> {
  override state: State = { resetBy: this.props.resetBy };

  static getDerivedStateFromError = (error: unknown) => ({ failure: { error } });

  static getDerivedStateFromProps = ({ resetBy }: Props, state: State) =>
    resetBy === state.resetBy ? null : { resetBy, failure: undefined };

  override componentDidCatch(error: unknown) {
    if (!this.props.onClose) return;
    sayWhy(error);
    this.props.onClose();
  }

  override render() {
    const { failure } = this.state;
    if (!failure) return this.props.children;
    if (this.props.onClose) return null;
    return (
      <div className={this.props.className} data-failed>
        <Failure error={failure.error} onRetry={() => this.setState({ failure: undefined })} />
      </div>
    );
  }
}

/** What was thrown, with a way on. */
export function Failure({ error, onRetry }: { error: unknown; onRetry?: () => void }) {
  const { text, action = onRetry && { label: 'Try again', act: onRetry } } = toldOf(error);
  const button = action && (
    <Button size="compact-sm" variant="default" onClick={action.act}>
      {action.label}
    </Button>
  );
  return <Fault actions={button}>{text}</Fault>;
}
