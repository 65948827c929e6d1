import { choiceOption } from '../../core/options';

/** What an analysis that can start from a ready-made matrix adds to its options. */
export const matrixOptions = {
  input: choiceOption(
    'The table holds',
    {
      columns: 'Measurements',
      distances: 'A matrix of distances',
      similarities: 'A matrix of similarities',
      rankings: 'Rankings',
    },
    {
      description:
        'Measurements have a row for each item. A matrix has a row and a column for each. Rankings have a row for each respondent and a column for each item.',
    },
  ).default('columns'),
  conversion: choiceOption(
    'Distance from similarity',
    { subtract: 'Largest − s', reciprocal: '1 / s', gram: '√(sᵢᵢ + sⱼⱼ − 2sᵢⱼ)' },
    {
      description: 'The reciprocal needs positive similarities. The root suits correlations and covariances.',
      when: { input: ['similarities'] },
    },
  ).default('subtract'),
};

export type MatrixInput = 'distances' | 'similarities' | 'rankings';
export type Conversion = 'subtract' | 'reciprocal' | 'gram';
