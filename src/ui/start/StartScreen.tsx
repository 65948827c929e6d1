import { Button } from '@mantine/core';
import { FileUp, LockKeyhole } from 'lucide-react';
import { lazy } from 'react';
import { Brand } from '../common/Brand';
import { ThemeButton } from '../common/ThemeButton';
import { FileChooser } from '../import/FileChooser';
import { KeptProjects } from '../keep/KeptProjects';
import { PaletteButton } from '../palette/PaletteButton';
import { openSample } from './samples';
import './start.css';
import { STUDIES } from './studies';
import { StudyCard } from './StudyCard';

const Palette = lazy(() => import('../palette/StartPalette'));

function Screen({ isFileOver, chooseFile }: { isFileOver: boolean; chooseFile: () => void }) {
  return (
    <div className="start">
      <header>
        <Brand />
        <PaletteButton>
          <Palette chooseFile={chooseFile} />
        </PaletteButton>
        <ThemeButton />
      </header>
      <main>
        <div className="start-top">
          <div>
            <h1>From a file to a model you can trust</h1>
            <p className="start-lead">Clean and explore your data, find its groups, and fit and compare models.</p>
            <p className="start-privacy soft">
              <LockKeyhole aria-hidden /> Your data never leaves this device.
            </p>
          </div>
          <div className="drop-zone" data-over={isFileOver || undefined}>
            <FileUp aria-hidden />
            <strong>Drop a file here, or paste a table</strong>
            <div className="cluster">
              <Button size="sm" onClick={chooseFile}>
                Choose a file
              </Button>
              <Button size="sm" variant="default" onClick={() => void openSample('ames-houses.csv')}>
                House prices sample
              </Button>
            </div>
            <span className="soft">
              CSV, Excel, SPSS, Stata, Parquet, ARFF or JSON; an Assay project; or a recipe with its data
            </span>
          </div>
        </div>
        <KeptProjects />
        <h2 className="eyebrow">Learn from a study</h2>
        <ul className="studies plain-list" aria-label="Studies">
          {STUDIES.map((study) => (
            <StudyCard key={study.id} study={study} />
          ))}
        </ul>
        <p className="start-credit soft">House prices: 2,930 sales in Ames, Iowa, from De Cock (2011).</p>
      </main>
    </div>
  );
}

export const StartScreen = (props: { isFileOver: boolean }) => (
  <FileChooser>{(choose) => <Screen {...props} chooseFile={choose} />}</FileChooser>
);
