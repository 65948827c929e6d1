/** Seen only while it has the focus. */
export const Skip = ({ to, onSkip }: { to: string; onSkip: () => void }) => (
  <button type="button" className="skip plain-button" onClick={onSkip}>
    Skip to {to}
  </button>
);
