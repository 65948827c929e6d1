import { salesWorkload } from '../sales.js';

export default {
  title: 'Exponential smoothing, search and backtest, 357 monthly series',
  target: 10,
  ...salesWorkload('ets', 357),
  peer: { name: 'StatsForecast', script: 'forecast.py' },
};
