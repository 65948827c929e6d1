import { useSnapshot, type Project } from './project';

/**
 * Writes down something that was already true of the project, and of the states that undo and redo lead to. The user
 * did not do it, so it is no step to undo. `amend` returns a state that it does not concern as it is.
 */
export function amendProject(amend: (project: Project) => Project): void {
  const { pastStates, futureStates, isTracking } = useSnapshot.temporal.getState();
  const amended = (states: { project?: Project }[]) =>
    states.map((state) => (state.project ? { ...state, project: amend(state.project) } : state));
  useSnapshot.temporal.setState({
    pastStates: amended(pastStates),
    futureStates: amended(futureStates),
    isTracking: false,
  });
  const { project } = useSnapshot.getState();
  const next = project && amend(project);
  if (next !== project) useSnapshot.setState({ project: next });
  useSnapshot.temporal.setState({ isTracking });
}
