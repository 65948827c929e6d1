import { Button } from '@mantine/core';
import { ArrowLeft, ArrowRight } from 'lucide-react';
import { flushSync } from 'react-dom';
import { nameOf, type AnalysisOptions } from '../../analyses/registry';
import { goTo } from '../state/place';
import { useProject } from '../state/project';

function turnTo({ id }: AnalysisOptions): void {
  flushSync(() => goTo({ view: 'analysis', id }));
  // The pressed button has gone with its sheet, and the keyboard would start again from the top bar.
  document.querySelector<HTMLElement>('.sheet-scroll')?.focus();
}

/** The way through a project that is written to be read in order, as one with an introduction is. */
export function Pager({ id }: { id: string }) {
  const { analyses, remarks } = useProject().recipe;
  if (!remarks?.trim() || analyses.length < 2) return null;
  const at = analyses.findIndex((analysis) => analysis.id === id);
  const next = analyses.at(at + 1);
  return (
    <nav className="pager" aria-label="Results in order">
      <Button
        variant="default"
        leftSection={<ArrowLeft aria-hidden />}
        disabled={at === 0}
        onClick={() => turnTo(analyses[at - 1])}
      >
        Previous
      </Button>
      <span className="soft">
        {at + 1} of {analyses.length}
      </span>
      {next && (
        <Button rightSection={<ArrowRight aria-hidden />} onClick={() => turnTo(next)}>
          <span className="clipped">Next: {nameOf(next)}</span>
        </Button>
      )}
    </nav>
  );
}
