import { Component, type ReactNode } from 'react';
import { messageOf } from '../../core/problem';
import { Fault } from './Fault';

interface Props {
  children: ReactNode;
  /** A new value gives the children another try. */
  resetBy?: unknown;
}

interface State {
  message?: string;
  resetBy: unknown;
}

/** Keeps a view that throws inside its own panel. */
export class Boundary extends Component<Props, State> {
  override state: State = { resetBy: this.props.resetBy };

  static getDerivedStateFromError = (error: unknown) => ({ message: messageOf(error) });

  static getDerivedStateFromProps = ({ resetBy }: Props, state: State) =>
    resetBy === state.resetBy ? null : { resetBy, message: undefined };

  override render() {
    return this.state.message ? <Fault>{this.state.message}</Fault> : this.props.children;
  }
}
