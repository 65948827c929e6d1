import { counted, whole } from '../../core/words';
import type { SummaryOf } from '../../learners/learner';
import type { network } from '../../learners/network';
import { ACTIVATIONS, OPTIMIZERS, type NetworkOptions } from '../../learners/network/options';
import type { NetworkView } from '../../learners/network/view';
import { figure, type Axis, type Figure, type Mark } from '../figure';
import type { Block, Presentation } from '../presentation';
import { LINES } from './error-by-trees';
import type { FitPresenter } from './fit';
import { DIAGRAM_HEIGHT, layersFigure } from './layers';

function lossFigure(
  view: NetworkView,
  reading: string,
  { kept, range }: { kept?: number; range?: Axis['range'] },
): Figure {
  const marks = view.curves.map(({ rows, epochs, losses }): Mark => ({
    type: 'line',
    ...LINES[rows],
    x: epochs,
    y: losses,
    dotted: epochs.length === 1,
  }));
  if (kept) marks.push({ type: 'rule', axis: 'x', at: kept, label: `${whole(kept)} kept` });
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

const beside = (loss: Figure, view: NetworkView): Block[] => [{ type: 'row', blocks: [loss, layersFigure(view)] }];

export function presentLearning(view: NetworkView): Presentation {
  const reading = `${whole(view.curves[0]?.epochs.at(-1) ?? 0)} of ${counted(view.planned, 'epoch')} so far.`;
  return { summary: [], blocks: beside(lossFigure(view, reading, { range: [0, view.planned] }), view) };
}

export const presentNetwork: FitPresenter<SummaryOf<typeof network>, NetworkOptions, NetworkView> = (
  { layers, parameters, epochs, earlyStopping },
  { target, options, view },
) => {
  const units = layers.length > 2 ? `with ${ACTIVATIONS[options.activation]} units` : 'with no hidden layer';
  const summary = [
    `A ${layers.join('–')} network ${units} learned ${counted(parameters, 'weight')} in ${counted(epochs, 'epoch')} of ${OPTIMIZERS[options.optimizer]}.`,
  ];
  if (earlyStopping) {
    const aside = `the ${counted(earlyStopping.rows, 'training row')} set aside`;
    summary.push(
      earlyStopping.stopped
        ? `It stopped early: the next ${whole(earlyStopping.run - epochs)} did no better on ${aside}.`
        : `It had not stopped gaining on ${aside}, so more epochs may help.`,
    );
  }
  if (!view) return { summary, blocks: [] };
  const reading =
    view.curves.length > 1
      ? 'Where the loss on unseen rows turns up, further epochs fit noise.'
      : 'Training loss flatters the model. Stop early, or test on a holdout, to see where further epochs fit noise.';
  const scale = view.isNumber ? ` Errors are in the units of ${target}.` : '';
  return { summary, blocks: beside(lossFigure(view, reading + scale, { kept: earlyStopping && epochs }), view) };
};
