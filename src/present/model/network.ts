import { counted, percent, whole } from '../../core/words';
import type { SummaryOf } from '../../learners/learner';
import type { network } from '../../learners/network';
import { ACTIVATIONS, OPTIMIZERS, type NetworkOptions } from '../../learners/network/options';
import type { NetworkView } from '../../learners/network/view';
import { extent } from '../../numeric/summary';
import { figure, type Axis, type Figure } from '../figure';
import type { Block, Presentation } from '../presentation';
import { LINES } from './error-by-trees';
import type { FitPresenter } from './fit';
import { DIAGRAM_HEIGHT, hasLongOutputs, layersFigure } from './layers';
import { progressMarks, stoppingWords } from './progress';

function lossFigure(
  view: NetworkView,
  reading: string,
  { kept, range }: { kept?: number; range?: Axis['range'] },
): Figure {
  const lines = view.curves.map(({ rows, epochs, losses }) => ({ ...LINES[rows], x: epochs, y: losses }));
  const marks = progressMarks(lines, kept);
  const caption = [
    reading,
    view.isWeighted && 'Rows count by their class’s weight.',
    view.sampled && `The test curve scores a random ${counted(view.sampled, 'row')}.`,
  ];
  return figure(
    'Loss by epoch',
    { x: { title: 'Epochs', whole: true, range }, y: { title: view.isNumber ? 'RMSE' : 'Log loss' }, marks },
    { caption: caption.filter(Boolean).join(' '), height: DIAGRAM_HEIGHT },
  );
}

/** The diagram of a deep network, or of one whose outputs have long names, needs the whole width. */
function withDiagram(loss: Figure, view: NetworkView): Block[] {
  const blocks = [loss, layersFigure(view)];
  return view.layers.length > 4 || hasLongOutputs(view) ? blocks : [{ type: 'row', blocks }];
}

/** Unseen rows' loss may end this much above its lowest before that is worth a word. */
const OVERFIT = 1.05;

function stoppingOffer({ curves }: NetworkView, options: NetworkOptions & { tune?: unknown }): Block[] {
  const test = curves.find(({ rows }) => rows === 'test');
  if (!test || options.earlyStopping || options.tune) return [];
  const [lowest] = extent(test.losses);
  const rise = test.losses.at(-1)! / lowest;
  if (!(rise > OVERFIT)) return [];
  const text = `The test loss was lowest after ${counted(test.epochs[test.losses.indexOf(lowest)], 'epoch')}, and ended ${percent(rise - 1, 0)} higher. Stop early, or raise the L2 penalty.`;
  const actions = [{ label: 'Stop early', options: { learner: { ...options, earlyStopping: true } } }];
  return [
    {
      type: 'findings',
      title: 'It trained for too long',
      findings: [{ tag: 'Overfit', level: 'advice', text, actions }],
    },
  ];
}

export function presentLearning(view: NetworkView): Presentation {
  const done = view.curves[0]?.epochs.at(-1) ?? 0;
  // The axis doubles as it fills, because a run that will stop early may plan for far more epochs than it takes.
  const end = Math.min(view.planned, 100 * 2 ** Math.max(0, Math.ceil(Math.log2(done / 100))));
  const reading = `${whole(done)} of ${counted(view.planned, 'epoch')} so far.`;
  return { summary: [], blocks: withDiagram(lossFigure(view, reading, { range: [0, end] }), view) };
}

export const presentNetwork: FitPresenter<SummaryOf<typeof network>, NetworkOptions, NetworkView> = (
  { layers, parameters, learningRate, epochs, earlyStopping },
  { target, options, view },
) => {
  const units = layers.length > 2 ? `with ${ACTIVATIONS[options.activation]} units` : 'with no hidden layer';
  const summary = [
    `The ${layers.join('–')} network ${units} learned ${counted(parameters, 'weight')} in ${counted(epochs, 'epoch')} of ${OPTIMIZERS[options.optimizer]} at a rate of ${learningRate}.`,
  ];
  if (earlyStopping) summary.push(stoppingWords(earlyStopping, earlyStopping.run - epochs, 'epochs'));
  if (!view) return { summary, blocks: [] };
  const reading =
    view.curves.length > 1
      ? 'Where the loss on unseen rows turns up, further epochs fit noise.'
      : 'Training loss flatters the model. Stop early, or test on a holdout, to see where further epochs fit noise.';
  const scale = view.isNumber ? ` Errors are in the units of ${target}.` : '';
  const loss = lossFigure(view, reading + scale, { kept: earlyStopping && epochs });
  return { summary, blocks: [...withDiagram(loss, view), ...stoppingOffer(view, options)] };
};
