import fc from 'fast-check';
import { expect, test, vi } from 'vitest';

// The page's state on a real coordinator, whose answers the test holds back and delivers in any order.

const engine = await vi.hoisted(async () => {
  Object.assign(globalThis, {
    history: { pushState() {}, replaceState() {} },
    location: { hash: '' },
    addEventListener() {},
  });
  return { held: [], working: new Set(), die: () => {} };
});

vi.mock('../../src/ui/engine/launch', async () => {
  const { createCoordinator } = await import('../../src/engine/coordinator');
  return {
    launch(_, __, onFailure) {
      const coordinator = createCoordinator({ size: 1, isUnstarted: true, warm() {} });
      engine.die = () => {
        engine.die = () => {};
        onFailure('unplugged');
      };
      function ask(...request) {
        const answer = coordinator.ask(...request);
        const done = answer.catch(() => {}).then(() => engine.working.delete(done));
        engine.working.add(done);
        return new Promise((resolve) => engine.held.push(() => resolve(answer)));
      }
      return { endpoint: { ...coordinator, ask } };
    },
  };
});
vi.mock('../../src/ui/engine/worker.ts?worker&url', () => ({ default: '' }));
vi.mock('../../src/ui/common/download', { spy: true });
vi.mock('comlink', () => ({ wrap: (endpoint) => endpoint, proxy: (callback) => callback }));

const { Workspace } = await import('../../src/engine/workspace');
const { recipeSchema } = await import('../../src/recipe/recipe');
const { addFile } = await import('../../src/ui/engine/client');
const { addAnalysis, addSteps, appendAnalysis, removeAnalysis, removeStep, setAnalysis } =
  await import('../../src/ui/state/edits');
const { closeProject, currentProject, redo, setProject, sourceOf, undo } = await import('../../src/ui/state/project');
const { runKey, startRun, useRuns } = await import('../../src/ui/state/runs');
const { selectWhere, useSelection } = await import('../../src/ui/state/selection');
const { saveRScript, saveTable } = await import('../../src/ui/shell/exports');
const { replaceFiles } = await import('../../src/ui/import/replace');
const { download } = await import('../../src/ui/common/download');

/** All have one name, as this month's export and last month's do. */
const FILES = [2, 3, 5].map((step) => ({
  name: 'd.csv',
  bytes: new Blob([['a,b,c', ...Array.from({ length: 12 }, (_, i) => [i * step, (i * i) % 7, i % step])].join('\n')]),
}));
const COLUMNS = ['a', 'b', 'c'];

const at = (list, n) => list[n % list.length];
const analyses = () => currentProject().recipe.analyses;
const withAnalysis = (act) => (n) => analyses().length && act(at(analyses(), n), n);
const tick = () => new Promise(setImmediate);

/** The Cancel of each run that the user stopped. */
const pressed = new Set();

const ACTS = {
  view: withAnalysis((options) => void startRun(currentProject(), options)),
  insist: withAnalysis((options) => void startRun(currentProject(), options, true)),
  cancel: withAnalysis(({ id }) => {
    const { cancel } = useRuns.getState().get(id) ?? {};
    pressed.add(cancel);
    cancel?.();
  }),
  edit: withAnalysis((options, n) => setAnalysis({ ...options, column: at(COLUMNS, n >> 2) }, 'column')),
  remove: withAnalysis(({ id }) => removeAnalysis(id)),
  add: (n) => appendAnalysis({ kind: 'mean-test', column: at(COLUMNS, n) }),
  drop: (n) => addSteps([{ kind: 'drop', columns: [at(COLUMNS, n)] }]),
  shift: (n) => addSteps([{ kind: 'derive', column: at(COLUMNS, n), expression: `${at(COLUMNS, n)} + 1` }]),
  unstep: () => removeStep(0),
  swap: (n) => setProject({ ...currentProject(), files: filesOf(at(FILES, n)) }),
  other: (n) => setProject({ ...currentProject(), id: `p${n}`, files: filesOf(at(FILES, n)) }),
  undo,
  redo,
  die: () => engine.die(),
  async deliver(n) {
    await Promise.all(engine.working);
    engine.held.splice(n % (engine.held.length || 1), 1)[0]?.();
  },
};

function filesOf(file, name = currentProject().recipe.data.file) {
  return new Map([[name, addFile(file)]]);
}

function openAfresh(id = 'p', parts = {}, file = FILES[0]) {
  closeProject();
  setProject({
    id,
    files: filesOf(file, file.name),
    recipe: recipeSchema.parse({ format: 1, data: { file: file.name }, ...parts }),
  });
}

async function deliverAll() {
  while (engine.held.length) await ACTS.deliver(0).then(tick);
}

/** What an engine that has seen nothing else makes of the project. */
function afresh({ recipe, files }, options) {
  const workspace = new Workspace();
  workspace.addFile(recipe.data.file, files.get(recipe.data.file));
  return workspace.analyse(recipe, options, workspace.startJob()).catch(({ message }) => message);
}

/** Checks every result that the page would show as current, and gives the states of those runs. */
async function check() {
  const [project, runs] = [currentProject(), useRuns.getState()];
  const states = [];
  for (const options of project.recipe.analyses) {
    const { key, progress, finished, cancel } = runs.get(options.id) ?? {};
    if (key !== runKey(project, options)) continue;
    if (progress.state === 'done') expect(finished.result).toEqual(await afresh(project, options));
    if (progress.state === 'failed' && !progress.mayPass) expect(progress.error).toBe(await afresh(project, options));
    if (progress.state === 'cancelled') expect(pressed.has(cancel)).toBe(true);
    states.push(progress.state);
  }
  return states;
}

test('no run of edits, undoing, new data, deaths and late answers shows a stale result as current', async () => {
  const name = fc.constantFrom(...Object.keys(ACTS), ...Array(4).fill('view'), ...Array(8).fill('deliver'));
  const seen = [];
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(name, fc.nat(47)), { minLength: 30, maxLength: 60 }), async (acts) => {
      openAfresh();
      ACTS.add(0);
      for (const [act, n] of acts) {
        await ACTS[act](n);
        if (act === 'deliver' || n % 2) await tick();
        seen.push(...(await check()));
      }
      // Nothing is left waiting for ever.
      await tick();
      for (const options of analyses()) void startRun(currentProject(), options);
      await deliverAll();
      const states = await check();
      expect(states).toHaveLength(analyses().length);
      expect(states).not.toContain('running');
    }),
    { seed: 1, numRuns: 60 },
  );
  expect(new Set(seen)).toEqual(new Set(['running', 'done', 'failed', 'cancelled']));
});

test('a selection ends when an attached result changes, since its condition then means other rows', async () => {
  const groups = { id: 'groups', kind: 'kmeans', columns: ['a'], k: 2 };
  openAfresh('p', { steps: [{ kind: 'attach', analysis: 'groups' }], analyses: [groups] });
  await Promise.all([selectWhere(sourceOf(currentProject()), 'cluster == "1"'), deliverAll()]);
  ACTS.add(0);
  setAnalysis({ ...analyses()[0], title: 'Two groups' });
  expect(useSelection.getState().selection).toMatchObject({ condition: 'cluster == "1"' });
  setAnalysis({ ...analyses()[0], k: 3 });
  expect(useSelection.getState().selection).toBeUndefined();
});

test.each([
  ['the start screen', closeProject],
  ['another project', () => openAfresh('other', {}, { ...FILES[1], name: 'other.csv' })],
])('what was asked of a project before leaving for %s stays that project’s', async (_, leave) => {
  vi.mocked(download).mockClear().mockReturnValue();
  openAfresh();
  const asked = [
    addAnalysis('distribution'),
    selectWhere(sourceOf(currentProject()), 'a > 3'),
    saveTable('csv'),
    saveRScript(),
  ];
  leave();
  await Promise.all([...asked, deliverAll()]);
  expect(currentProject()?.recipe.analyses ?? []).toEqual([]);
  expect(useSelection.getState().selection).toBeUndefined();
  expect(vi.mocked(download).mock.calls.map(([name]) => name)).toEqual(['d prepared.csv', 'd.R']);
});

test('what is added while a new data file is being read stays', async () => {
  openAfresh();
  const replacing = replaceFiles([{ old: FILES[0].name, file: new File([FILES[1].bytes], 'next.csv') }]);
  await vi.waitUntil(() => engine.held.length, { timeout: 120_000 });
  ACTS.add(0);
  await Promise.all([replacing, deliverAll()]);
  expect(currentProject().recipe).toMatchObject({ data: { file: 'next.csv' }, analyses: [{ kind: 'mean-test' }] });
  expect([...currentProject().files.keys()]).toEqual(['next.csv']);
});
