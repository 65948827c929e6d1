import { Button } from '@mantine/core';
import { ArrowRight, FileUp, House, LockKeyhole } from 'lucide-react';
import { Problem } from '../../core/problem';
import { Brand } from '../common/Brand';
import { ThemeButton } from '../common/ThemeButton';
import { FileChooser } from '../import/FileChooser';
import { receive } from '../import/intake';
import { KeptProjects } from '../keep/KeptProjects';
import { publicUrl } from '../offline/files';
import { attempt } from '../state/status';
import './start.css';

const SAMPLE = 'ames-houses.csv';

async function openSample() {
  const file = await attempt('Loading the sample', async ({ signal }) => {
    const response = await fetch(publicUrl(`samples/${SAMPLE}`), { signal });
    if (!response.ok) throw new Problem('The sample is missing from this copy of Assay. Open a file of your own.');
    return new File([await response.blob()], SAMPLE);
  });
  if (file) await receive([file]);
}

export function StartScreen({ isFileOver }: { isFileOver: boolean }) {
  return (
    <div className="start">
      <header>
        <Brand />
        <ThemeButton />
      </header>
      <main>
        <h1>From a file to a model you can trust</h1>
        <p className="start-lead">Clean and explore your data, find its groups, and fit and compare models.</p>
        <div className="drop-zone" data-over={isFileOver || undefined}>
          <FileUp aria-hidden />
          <strong>Drop a file here, or paste a table</strong>
          <FileChooser>
            {(choose) => (
              <Button size="sm" onClick={choose}>
                Choose a file
              </Button>
            )}
          </FileChooser>
          <span className="soft">
            CSV, Excel, Parquet, ARFF or JSON; an Assay project; or a recipe with its data file
          </span>
        </div>
        <p className="start-privacy soft">
          <LockKeyhole aria-hidden /> Your data never leaves this device.
        </p>
        <KeptProjects />
        <h2 className="eyebrow">Try a sample</h2>
        <button type="button" className="start-card plain-button" onClick={() => void openSample()}>
          <House aria-hidden />
          <span>
            <strong>House prices in Ames, Iowa</strong>
            <span className="soft">
              2,930 sales, some with gaps. What makes a house expensive? From De Cock (2011).
            </span>
          </span>
          <ArrowRight aria-hidden />
        </button>
      </main>
    </div>
  );
}
