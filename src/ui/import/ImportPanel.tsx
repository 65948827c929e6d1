import { Button, Modal, SegmentedControl, TextInput } from '@mantine/core';
import { useEffect, useState } from 'react';
import { isCancelled, messageOf } from '../../core/problem';
import { counted, quoted } from '../../core/words';
import { sourceFor, withTable } from '../../recipe/tables';
import type { ReadOptions } from '../../table/read/options';
import { Fault } from '../common/Fault';
import { Notes } from '../common/Notes';
import { ask } from '../engine/client';
import { withPicksReread } from '../state/picks';
import { fileOf, setProject, sourceOf, type Project } from '../state/project';
import { attempt } from '../state/status';
import './import.css';
import { Preview, RawRows } from './Preview';
import { Settings } from './Settings';
import { useGlimpse } from './useGlimpse';

const SEARCH_FROM = 13;

/** Types set for columns that other settings have since renamed could never be unset. */
function withKnownTypes({ types = {}, ...options }: ReadOptions, names: readonly string[]): ReadOptions {
  const kept = Object.entries(types).filter(([name]) => names.includes(name));
  return kept.length ? { ...options, types: Object.fromEntries(kept) } : options;
}

export function ImportPanel({ candidate, table, onClose }: { candidate: Project; table: string; onClose: () => void }) {
  const [{ recipe }, file] = [candidate, fileOf(candidate, table)];
  const [changed, setChanged] = useState<ReadOptions>({});
  const [search, setSearch] = useState('');
  const [view, setView] = useState<string>();
  const [refusal, setRefusal] = useState<string>();
  const [isApplying, setApplying] = useState(false);
  const { options, contradictions, glimpse, doubts, error, isCurrent, isPending, isWhole } = useGlimpse(
    sourceOf(candidate, table).data,
    changed,
    search,
  );
  const open = contradictions.filter(({ setting }) => !(setting in changed));
  const [opener] = useState(document.activeElement as HTMLElement | null);
  useEffect(() => () => opener?.focus(), [opener]);
  const hasRawRows = glimpse?.settings.header !== undefined;
  const isRaw = hasRawRows && (view ?? (doubts.includes('header') ? 'raw' : 'table')) === 'raw';

  function change(changes: ReadOptions) {
    setRefusal(undefined);
    setView(isRaw ? 'raw' : 'table');
    setChanged({ ...changed, ...changes });
  }
  async function apply() {
    const data = { ...(isCurrent ? withKnownTypes(options, glimpse!.names) : options), file: file.key };
    setApplying(true);
    await attempt('Reading the file', async (asking) => {
      try {
        const carried = await withPicksReread(candidate, table, data, asking);
        const { evidence } = (await ask('reading', { data }, asking)).options;
        const stored = { ...data, evidence, file: sourceFor(recipe, table).data.file };
        setProject({ ...candidate, recipe: withTable(carried, table, { data: stored }) });
        onClose();
      } catch (failure) {
        if (!isCancelled(failure)) setRefusal(messageOf(failure));
      }
    });
    setApplying(false);
  }

  const fault = refusal ?? error;
  return (
    <Modal
      opened
      onClose={() => isApplying || onClose()}
      title={`How to read ${quoted(file.name)}`}
      size="1040px"
      closeOnClickOutside={false}
    >
      <div className="stack" aria-busy={isPending}>
        {open.length > 0 && (
          <div className="import-contradictions" role="alert">
            <Notes notes={open.map(({ note }) => note)} />
          </div>
        )}
        {glimpse && (
          <Settings
            glimpse={glimpse}
            doubts={doubts}
            contradicted={open.map(({ setting }) => setting)}
            options={options}
            onChange={change}
          />
        )}
        {fault && <Fault>{fault}</Fault>}
        {glimpse && (
          <>
            <div className="cluster import-bar">
              {hasRawRows && (
                <SegmentedControl
                  size="xs"
                  aria-label="Show"
                  data={[
                    { value: 'table', label: 'As read' },
                    { value: 'raw', label: 'Raw rows' },
                  ]}
                  value={isRaw ? 'raw' : 'table'}
                  onChange={setView}
                />
              )}
              <span className="soft">
                {isRaw
                  ? 'Click the row that names the columns.'
                  : `${counted(glimpse.names.length, 'column')}.${isWhole ? '' : ' Later rows may still change a guess.'}`}
              </span>
              {!isRaw && (search || glimpse.names.length >= SEARCH_FROM) && (
                <TextInput
                  type="search"
                  aria-label="Find a column"
                  placeholder="Find a column"
                  value={search}
                  onChange={(event) => setSearch(event.currentTarget.value)}
                />
              )}
            </div>
            <div className="import-scroll" role="group" aria-label="Preview" tabIndex={0}>
              {isRaw ? (
                <RawRows glimpse={glimpse} options={options} onChange={change} />
              ) : isCurrent || isPending ? (
                <Preview glimpse={glimpse} options={options} onChange={change} />
              ) : (
                <p className="soft">These settings give no table.</p>
              )}
            </div>
            {isCurrent && <Notes notes={glimpse.notes.filter((note) => !open.some((shown) => shown.note === note))} />}
          </>
        )}
        <div className="cluster import-buttons">
          <Button variant="default" disabled={isApplying} onClick={onClose}>
            Cancel
          </Button>
          <Button data-autofocus loading={isApplying} onClick={() => void apply()}>
            Apply
          </Button>
        </div>
      </div>
    </Modal>
  );
}
