import * as z from 'zod';
import { choiceOption, seedOption } from '../../core/options';
import { stoppingOptions } from '../early-stopping';

/** The kernels know them by their places here. */
export const ACTIVATIONS = {
  relu: 'ReLU',
  tanh: 'Tanh',
  sigmoid: 'Sigmoid',
  hardSigmoid: 'Hard sigmoid',
  softplus: 'Softplus',
  softsign: 'Softsign',
  softmax: 'Softmax',
  linear: 'Linear',
};

export const OPTIMIZERS = {
  adam: 'Adam',
  adamax: 'Adamax',
  nadam: 'Nadam',
  rmsprop: 'RMSprop',
  adagrad: 'Adagrad',
  adadelta: 'Adadelta',
  sgd: 'SGD',
};

const INITIALIZERS = {
  glorotUniform: 'Glorot uniform',
  glorotNormal: 'Glorot normal',
  heUniform: 'He uniform',
  heNormal: 'He normal',
  lecunUniform: 'LeCun uniform',
  lecunNormal: 'LeCun normal',
  uniform: 'Uniform',
  normal: 'Normal',
  zero: 'Zero',
};

export const LEAST_RATE = 1e-6;
export const MOST_LAYERS = 10;
export const MOST_UNITS = 1024;
export const USUAL_UNITS = 32;

const upTo = (most: number, usual: number) => z.number().min(0).max(most).default(usual);

export const networkOptions = z
  .strictObject({
    kind: z.literal('network'),
    hidden: z.array(z.int().min(1).max(MOST_UNITS)).max(MOST_LAYERS).default([USUAL_UNITS]).meta({
      title: 'Hidden layers',
      description: 'The units in each layer, such as 64, 32. With no layer, the network is a linear or logistic model.',
      placeholder: 'None',
      widget: 'layers',
    }),
    activation: choiceOption('Activation', ACTIVATIONS, {
      description: 'The curve that each hidden unit passes its weighted sum through.',
    }).default('relu'),
    epochs: z.int().min(1).max(100_000).default(100).meta({
      title: 'Epochs',
      description: 'Passes over the training rows. Too many fit the noise.',
    }),
    learningRate: z.number().min(LEAST_RATE).max(10).optional().meta({
      title: 'Learning rate',
      description: 'The size of each step. By default one that suits the optimizer and the number of rows.',
      placeholder: 'Automatic',
    }),
    l2: z.number().min(0).max(100).optional().meta({
      title: 'L2 penalty',
      description:
        'Shrinks all the weights, which smooths the predictions. By default 0.01, and less where a class is rare.',
      placeholder: 'Automatic',
    }),
    ...stoppingOptions('epochs', 10),
    l1: upTo(100, 0).meta({ title: 'L1 penalty', description: 'Pulls weak weights to nearly zero.', advanced: true }),
    dropout: upTo(0.95, 0).meta({
      title: 'Dropout',
      description: 'The share of hidden units silenced at random for each training row.',
      advanced: true,
    }),
    batchSize: z.int().min(1).max(1_000_000).default(32).meta({
      title: 'Batch size',
      description: 'The rows that each step learns from.',
      advanced: true,
    }),
    optimizer: choiceOption('Optimizer', OPTIMIZERS, {
      description: 'The rule that turns the gradient into a step.',
      advanced: true,
    }).default('adam'),
    momentum: upTo(0.999, 0.9).meta({
      title: 'Momentum',
      description: 'The share of each step that carries on into the next.',
      when: { optimizer: ['sgd'] },
      advanced: true,
    }),
    decay: upTo(1, 0).meta({
      title: 'Learning rate decay',
      description: 'The rate is divided by 1 + decay × the steps taken so far.',
      advanced: true,
    }),
    initializer: choiceOption('Starting weights', INITIALIZERS, {
      description: 'How the weights are drawn before training.',
      advanced: true,
    }).default('glorotUniform'),
    seed: seedOption,
  })
  .meta({ title: 'Neural network', description: 'Layers of weighted sums, which learn curves and interactions.' });

export type NetworkOptions = z.output<typeof networkOptions>;
/** The options, with the learning rate and the L2 penalty settled. */
export type NetworkSettings = Required<NetworkOptions>;
