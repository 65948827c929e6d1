import { Button, Select, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { Search, Settings2 } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { counted, whole } from '../../core/words';
import { ownerOfStep, rootOf } from '../../recipe/tables';
import { Boundary } from '../common/Boundary';
import { describedName } from '../../table/appearance';
import { Fault } from '../common/Fault';
import { IconButton } from '../common/IconButton';
import { useQuery } from '../engine/useQuery';
import { Grid, type GridHandle } from '../grid/Grid';
import { showImportPanel } from '../import/open';
import { Panes } from '../shell/Panes';
import { addAnalysis } from '../state/edits';
import { goTo, stepOf, useSought } from '../state/place';
import { useProject } from '../state/project';
import { tableTitle, useSource, useTable } from '../state/table';
import { TableTools } from '../tables/TableTools';
import { Findings } from './Findings';
import { PickedColumns } from './PickedColumns';

const SEARCH_PAUSE_MS = 150;
const MANY_COLUMNS = 20;

function Sheet() {
  const [project, table, source] = [useProject(), useTable(), useSource()];
  const { answer: outline, error, isPending } = useQuery('outline', { source });
  const failed =
    useQuery('effects', error ? { source } : undefined).answer?.findIndex(
      ({ status }) => status === 'failed' || status === 'unfinished',
    ) ?? -1;
  const [typed, setTyped] = useState('');
  const [search] = useDebouncedValue(typed.trim(), SEARCH_PAUSE_MS);
  const [listed, setListed] = useState<number>();
  const grid = useRef<GridHandle>(null);
  const names = outline?.columns.map(({ name }) => name) ?? [];
  const [everPicked, setPicked] = useState<string[]>([]);
  // A step may have dropped or renamed one since.
  const picked = everPicked.filter((name) => names.includes(name));
  const pick = (name: string) =>
    setPicked(picked.includes(name) ? picked.filter((other) => other !== name) : [...picked, name]);
  const sought = useSought(({ column }) => (column === undefined ? -1 : names.indexOf(column)));
  useEffect(() => {
    if (sought < 0) return undefined;
    // A grid that has just appeared does not know its width yet.
    const frame = requestAnimationFrame(() => {
      grid.current?.goToColumn(sought);
      useSought.setState({ column: undefined });
    });
    return () => cancelAnimationFrame(frame);
  }, [sought]);

  const toStep = failed >= 0 && (
    <Button variant="default" onClick={() => goTo(stepOf(ownerOfStep(source, failed)))}>
      Go to the step
    </Button>
  );
  const isWide = names.length >= MANY_COLUMNS;
  const isPart = outline && listed !== undefined && listed < outline.rowCount;
  return (
    <>
      <div className="stage-head">
        <h1>{project.recipe.tables ? tableTitle(project, table) : 'Data'}</h1>
        <output className={isPending ? 'soft outdated' : 'soft'}>
          {outline && `${isPart ? `${whole(listed)} of ` : ''}${counted(outline.rowCount, 'row')}`}
        </output>
        <TableTools table={table} />
        <div className="finders" data-both={isWide || undefined}>
          {isWide && (
            <Select
              searchable
              selectFirstOptionOnChange
              w={150}
              aria-label="Go to a column"
              placeholder="Go to a column"
              limit={MANY_COLUMNS}
              comboboxProps={{ keepMounted: false, width: 380 }}
              data={outline?.columns.map(({ name, description }, at) => ({
                value: String(at),
                label: describedName(name, description),
              }))}
              value={null}
              onChange={(at) => grid.current?.goToColumn(Number(at))}
            />
          )}
          <TextInput
            type="search"
            w={180}
            aria-label="Search the data"
            placeholder="Search"
            leftSection={<Search aria-hidden />}
            value={typed}
            onChange={(event) => setTyped(event.currentTarget.value)}
          />
        </div>
        <Button onClick={() => void addAnalysis('compare')}>Compare models</Button>
      </div>
      {error && (
        <div className="stage-pad">
          <Fault actions={toStep}>{error}</Fault>
        </div>
      )}
      {outline && (
        <Boundary resetBy={outline} className="stage-pad">
          <Grid
            ref={grid}
            source={source}
            outline={outline}
            search={search}
            isEditable
            picked={picked}
            onPick={pick}
            onCount={setListed}
          />
        </Boundary>
      )}
      {picked.length > 0 && <PickedColumns source={source} columns={picked} onClear={() => setPicked([])} />}
    </>
  );
}

export function DataView() {
  const [project, table] = [useProject(), useTable()];
  const showSettings = () => showImportPanel(project, [rootOf(project.recipe, table)]);
  const tools = <IconButton label="Import settings" icon={Settings2} onClick={showSettings} />;
  return (
    <Panes asideTitle="Findings" asideTools={tools} aside={<Findings />}>
      <Sheet />
    </Panes>
  );
}
